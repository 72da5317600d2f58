"""The one place where a file's bytes become text."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain, filterfalse
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.storage.unpacking import display_name, read_blocks

MAX_LINE_LENGTH = 16_000_000  # characters; a page of 500 tweets from the API is about 2 million


def read_lines(path: str | Path, *, keep_ends: bool = False) -> Iterator[str]:
    """Stream the lines of a text file, or of stdin for "-", by default without their ends.

    The file may be UTF-8, UTF-16 or Windows-1252, with any line ends, and may be compressed or be
    the one data file in a zip. Anything else raises a `TaskkitError`.
    """
    return chain.from_iterable(
        io.StringIO(block, newline="") if keep_ends else _unix(block).removesuffix("\n").split("\n")
        for block in _whole_lines(path)
    )


def read_text(path: str | Path) -> str:
    """All the text that `read_lines` would give, with its line ends as `\\n`."""
    return "".join(map(_unix, _whole_lines(path)))


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _whole_lines(path: str | Path) -> Iterator[str]:
    """The text in blocks that stop at line ends, so that no Python code runs per line."""
    name, line, rest = display_name(path), 1, ""
    try:
        for text in _decoded(read_blocks(path)):
            if line == 1 and text.count("\0") > len(text) / 20:  # a stray NUL is still text
                raise TaskkitError(f"{name} is not a text file. Save it as UTF-8 text or CSV.")
            # A final \r waits, because its \n may open the next block.
            cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
            if cut:
                block, rest = rest + text[:cut], ""
                yield block
                line += block.count("\n") or block.count("\r")
            rest += text[cut:]
            if len(rest) > MAX_LINE_LENGTH:
                raise TaskkitError(
                    f"{name}:{line}: the line is longer than {MAX_LINE_LENGTH:,} characters. "
                    "Put each record on a line of its own."
                )
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise TaskkitError(
            f"{name}:{line}: the file mixes encodings, or is cut short. Save it again as UTF-8."
        ) from None
    if rest:
        yield rest


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """ASCII reads alike in both encodings, so the choice waits for the first other byte."""
    for block in blocks:
        if not block.isascii():
            break
        yield block.decode("ascii")
    else:
        return
    block += (more := next(blocks, b""))  # never judge half a character
    decoder = codecs.getincrementaldecoder(encoding := _encoding(block, is_whole=not more))()
    for data in chain([block], blocks):
        if encoding == "cp1252" and any(map(_is_utf_8, data.splitlines())):
            raise UnicodeDecodeError(encoding, data, 0, 0, "it holds UTF-8 too")
        yield decoder.decode(data)
    yield decoder.decode(b"", final=True)


def _encoding(block: bytes, is_whole: bool) -> str:
    if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    text, _ = codecs.utf_8_decode(block, "surrogateescape", is_whole)
    is_escape = "\udc80" <= next(filterfalse(str.isascii, text), "") <= "\udcff"
    return "cp1252" if is_escape else "utf_8_sig"


def _is_utf_8(line: bytes) -> bool:
    return not line.isascii() and line.decode(errors="ignore").encode() == line
