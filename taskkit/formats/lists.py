"""Reads lists of words or names, one to a line."""

from collections.abc import Iterator
from pathlib import Path

from taskkit.formats.decoding import read_lines


def read_list(path: Path) -> Iterator[str]:
    """The entries of a list. Empty lines and comments, which start with `# `, are skipped."""
    for line in read_lines(path):
        entry = line.strip().strip(',;"').strip()  # as a spreadsheet saves a column
        if entry and entry.split()[0] != "#":
            yield entry
