"""The bytes of a file or of stdin, out of any gzip or zip around them, within limits."""

import gzip
import io
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from taskkit.errors import TaskkitError

MAX_UNPACKED_BYTES = 8_000_000_000  # GeoNames' allCountries is 1.7 GB
MAX_EXPANSION = 100  # real text packs 3 to 10 times, so more than this is a bomb...
_HARMLESS_BYTES = 200_000_000  # ...unless it is small anyway
BLOCK_BYTES = 1 << 16
_BROKEN = EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, NotImplementedError


def display_name(path: str | Path) -> str:
    """What messages call `path`."""
    return "stdin" if str(path) == "-" else str(path)


def read_blocks(path: str | Path) -> Iterator[bytes]:
    name = display_name(path)
    try:
        yield from _unpacked(path, name)
    except _BROKEN as error:
        raise TaskkitError(
            f"{name} cannot be unpacked ({error}). Fetch or pack it again."
        ) from None
    except OSError as error:
        raise TaskkitError(f"{name}: {error.strerror or error}. Check the path.") from None


def _unpacked(path: str | Path, name: str) -> Iterator[bytes]:
    with ExitStack() as stack:
        raw: Any = (
            sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
        )
        if not hasattr(raw, "peek"):  # a stand-in for stdin, as test runners have
            raw = io.BufferedReader(io.BytesIO(raw.read()))
        magic = raw.peek(4)[:4]
        if magic.startswith(b"\x1f\x8b"):
            yield from _within_limits(stack.enter_context(gzip.open(raw)), raw, name)
        elif magic == b"PK\x03\x04":
            archive = stack.enter_context(zipfile.ZipFile(raw))
            member = stack.enter_context(archive.open(_data_file(archive, name)))
            yield from _within_limits(member, raw, name)
        else:
            yield from iter(lambda: raw.read1(BLOCK_BYTES), b"")


def _within_limits(
    unpacked: IO[bytes] | gzip.GzipFile, raw: IO[bytes], name: str
) -> Iterator[bytes]:
    def check(size: int) -> None:
        packed = raw.tell() if raw.seekable() else 0
        if size > (limit := min(MAX_UNPACKED_BYTES, max(_HARMLESS_BYTES, MAX_EXPANSION * packed))):
            raise TaskkitError(f"{name} unpacks to more than {limit:,} bytes. Unpack it first.")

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
        if not entry.is_dir() and not Path(entry.filename).name.lower().startswith(("readme", "."))
    ]
    if len(files) != 1 or files[0].flag_bits & 1:  # the bit marks a password
        raise TaskkitError(
            f"{name} is not a zip of one readable data file. Unpack it or, if it is a spreadsheet, "
            "save it as CSV."
        )
    return files[0]
