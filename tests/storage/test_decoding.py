import bz2
import gzip
import io
import lzma
import zipfile

import pytest

from taskkit import TaskkitError
from taskkit.storage import decoding, unpacking
from taskkit.storage.decoding import read_lines, read_text

TEXT = "São Paulo – “wet”\n\nCafé Road\n"


def zipped(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{name}.txt", content)
    return buffer.getvalue()


SAVED_AS = {
    "utf-8": TEXT.encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be": ("\ufeff" + TEXT).encode("utf-16-be"),
    "windows-1252": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "gzip": gzip.compress(TEXT.encode("utf-16")),
    "bzip2": bz2.compress(TEXT.encode()),
    "xz": lzma.compress(TEXT.encode()),
    "zip": zipped(readme="About this dump", GB=TEXT),
}


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("block_bytes", [3, 1 << 16])
def test_every_way_of_saving_gives_the_same_text(save, monkeypatch, form, block_bytes):
    monkeypatch.setattr(unpacking, "BLOCK_BYTES", block_bytes)
    path = save("file", SAVED_AS[form])
    assert list(read_lines(path)) == ["São Paulo – “wet”", "", "Café Road"]
    assert read_text(path) == TEXT


def test_only_real_line_ends_end_a_line(save):
    assert list(read_lines(save("a", "a\u2028b\x0cc\x85d\x00 and the rest of it\ne"))) == [
        "a\u2028b\x0cc\x85d\x00 and the rest of it",
        "e",
    ]


def test_windows_1252_is_recognised_however_late_it_shows(save):
    path = save("late", b"plain\n" * 100_000 + b"S\xe3o Paulo\n")
    assert list(read_lines(path))[-1] == "São Paulo"


def test_utf_8_that_looks_like_noise_is_still_utf_8(save):
    assert read_text(save("a", "‰ÛÏ Ã¥Ã¥ 🔥🔥 ¯\\_(ツ)_/¯")) == "‰ÛÏ Ã¥Ã¥ 🔥🔥 ¯\\_(ツ)_/¯"


def test_a_dash_is_stdin(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"caf\xe9\n"))))
    assert list(read_lines("-")) == ["café"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("é\nok\n".encode() + b"caf\xe9 \n", "file:3: the file mixes encodings"),
        (gzip.compress(b"Perth\n" * 99)[:-9], "cannot be unpacked"),
        (zipped(sheet="a", styles="b"), "save it as CSV"),
        ("id,text".encode("utf-16-le"), "not a text file"),
    ],
    ids=["mixed", "truncated", "spreadsheet", "binary"],
)
def test_unreadable_files_are_refused_with_the_cause(save, content, message):
    with pytest.raises(TaskkitError, match=message):
        read_text(save("file", content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TaskkitError, match="gone: No such file"):
        read_text(tmp_path / "gone")


def test_an_endless_line_is_refused(save, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_LINE_LENGTH", 100_000)
    with pytest.raises(TaskkitError, match="long:2: the line is longer than 100,000"):
        read_text(save("long", "short\n" + "a" * 200_000))


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped(data=data)])
def test_a_bomb_is_refused_before_its_first_line(save, monkeypatch, pack):
    monkeypatch.setattr(unpacking, "_HARMLESS_BYTES", 2_000_000)
    with pytest.raises(TaskkitError, match="unpacks to more than"):
        next(read_lines(save("bomb", pack(b"\n" * 3_000_000))))


@pytest.mark.parametrize("row", ["São Paulo", "Kraków", "Niš", "it’s 🔥", "عمان"])
@pytest.mark.parametrize("between", [0, 100_000])
def test_utf_8_after_windows_1252_is_refused_and_never_garbled(save, row, between):
    with pytest.raises(TaskkitError, match="mixes encodings"):
        read_text(save("a", b"caf\xe9\n" + b"ok\n" * between + row.encode() + b"\n"))


@pytest.mark.parametrize("opening", ["", "a", "ab", "abc"])
def test_a_long_run_of_emoji_is_utf_8_wherever_the_blocks_end(save, opening):
    assert read_text(save("a", opening + "🔥" * 300_000)) == opening + "🔥" * 300_000


@pytest.mark.parametrize("pack", [bz2.compress, lzma.compress])
def test_a_damaged_stream_is_refused(save, pack):
    packed = pack(TEXT.encode() * 99)
    with pytest.raises(TaskkitError, match="cannot be unpacked"):
        read_text(save("a", packed[:20] + bytes(9) + packed[29:]))


def test_windows_1252_with_a_pair_that_could_be_utf_8_is_still_read(save):
    assert read_text(save("a", "Zürich, PERÚ…".encode("cp1252"))) == "Zürich, PERÚ…"
