"""The bytes of a file or of stdin, out of any gzip, bzip2, xz or zip around them, within limits."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

from taskkit.errors import TaskkitError

MAX_UNPACKED_BYTES = 8_000_000_000  # GeoNames' allCountries is 1.7 GB
MAX_EXPANSION = 100  # real text packs 3 to 10 times, so more than this is a bomb...
_HARMLESS_BYTES = 200_000_000  # ...unless it is small anyway
BLOCK_BYTES = 1 << 16
_NOT_DATA = ("readme", ".", "iso-languagecodes")  # the last comes with GeoNames' alternate names
_BROKEN = EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError
_STREAMS: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}


def display_name(path: str | Path) -> str:
    """What messages call `path`."""
    return "stdin" if str(path) == "-" else str(path)


def read_blocks(path: str | Path) -> Iterator[bytes]:
    """Stream the bytes of a file, or of stdin for "-", unpacked if they are compressed."""
    name = display_name(path)
    try:
        yield from _unpacked(path, name)
    except _BROKEN as error:
        if isinstance(error, OSError) and error.errno:  # without one, it is a decompressor's
            raise TaskkitError(f"{name}: {error.strerror}. Check the path.") from None
        raise TaskkitError(
            f"{name} cannot be unpacked ({error}). Fetch or pack it again."
        ) from None


def _unpacked(path: str | Path, name: str) -> Iterator[bytes]:
    with ExitStack() as stack:
        raw: Any = (
            sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
        )
        if not hasattr(raw, "peek"):  # a stand-in for stdin, as test runners have
            raw = io.BufferedReader(io.BytesIO(raw.read()))
        magic = raw.peek(16)[:16]
        if unpack := next((f for mark, f in _STREAMS.items() if re.match(mark, magic)), None):
            yield from _within_limits(stack.enter_context(unpack(raw)), raw, name)
        elif magic.startswith(b"PK\x03\x04"):
            archive = stack.enter_context(zipfile.ZipFile(raw))
            member = stack.enter_context(archive.open(_data_file(archive, name)))
            yield from _within_limits(member, raw, name)
        else:
            yield from iter(lambda: raw.read1(BLOCK_BYTES), b"")


def check_unpacked_size(path: Path) -> None:
    """Refuse a zip, such as a workbook, that a library would unpack past the limit."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        _check_size(size, path.stat().st_size, str(path))


def _check_size(size: int, packed: int, name: str) -> None:
    if size > (limit := min(MAX_UNPACKED_BYTES, max(_HARMLESS_BYTES, MAX_EXPANSION * packed))):
        raise TaskkitError(f"{name} unpacks to more than {limit:,} bytes. Unpack it first.")


def _within_limits(unpacked: IO[bytes], raw: IO[bytes], name: str) -> Iterator[bytes]:
    def check(size: int) -> None:
        _check_size(size, raw.tell() if raw.seekable() else 0, name)

    if raw.seekable():  # a bomb is quick to unpack but slow to parse, so look ahead
        check(unpacked.seek(_HARMLESS_BYTES + 1))
        unpacked.seek(0)
    while block := unpacked.read(BLOCK_BYTES):
        check(unpacked.tell())
        yield block


def _data_file(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    files = [
        entry
        for entry in archive.infolist()
        if not entry.is_dir() and not Path(entry.filename).name.lower().startswith(_NOT_DATA)
    ]
    if len(files) != 1 or files[0].flag_bits & 1:  # the bit marks a password
        raise TaskkitError(
            f"{name} is not a zip of one readable data file. Unpack it or, if it is a spreadsheet, "
            "end its name in .xlsx or save it as CSV."
        )
    return files[0]
