"""Reads lists of words or names, one to a line."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.storage.decoding import read_lines

_INDEX = re.compile(r'"?(\d*)"?[,;\t]')
_HEADER = re.compile(r"(.*[,;\t])?\W*names?\W*([,;\t].*)?", re.IGNORECASE)
_LONGEST_HEADER = 200
_SEPARATOR_LINE = re.compile(r"sep=.?")


def read_rows(path: Path) -> Iterator[str]:
    """The lines, without the row numbers that pandas and R add. Comments come out empty."""
    lines = read_lines(path)
    head = list(islice(lines, 2))
    numbers = [(match := _INDEX.match(line.rstrip(",;\t"))) and match[1] for line in head]
    is_indexed = numbers in (["", "0"], ["", "1"], ["0", "1"])
    for line in chain(head, lines):
        if is_indexed and (index := _INDEX.match(line)):
            line = line[index.end() :]
            if not index[1] and not _HEADER.fullmatch(line[:_LONGEST_HEADER]):
                line = ""
        is_comment = line.strip(' \t",;').split()[:1] == ["#"]
        yield "" if is_comment or _SEPARATOR_LINE.fullmatch(line) else line


def read_list(path: Path) -> Iterator[str]:
    """The entries of a list. Empty lines and comments, which start with `# `, are skipped."""
    return (entry for _, entry in numbered_entries(path))


def numbered_entries(path: Path) -> Iterator[tuple[int, str]]:
    """What `read_list` gives, each with the number of its line."""
    cells = (line.strip().strip(',;"').strip() for line in read_rows(path))
    entries = ((number, cell) for number, cell in enumerate(cells, 1) if cell)
    for number, first in islice(entries, 1):
        if not (header := _HEADER.fullmatch(first[:_LONGEST_HEADER])):
            yield number, first
        elif any(header.groups()):
            raise TaskkitError(
                f"{path} looks like a table: {first[:60]!r}. Keep only the column of names."
            )
    yield from entries
