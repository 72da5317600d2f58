"""Recognises the lines of a CoNLL file: how cells are parted, and which hold token and tag."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import mode

from taskkit.formats.entity_types import LOCATION_TYPES

DOCSTART = "-DOCSTART-"
TOKEN_HEADINGS = ("token", "tokens", "word", "words")

_USUAL_TYPES = {"PER", "PERSON", "ORG", "ORGANIZATION", "MISC", *map(str.upper, LOCATION_TYPES)}
_PREFIXED = re.compile(r"([OBI])|([BIESLU])[-_](.+)", re.IGNORECASE)
_SAVED_AS_A_TABLE = re.compile(r'(?:([,;])"?|(\t)")(?:O|[BIESLU][-_][\w-]+)"?[,;]*\s*$')
_NUMBER = re.compile(r"[0-9]{1,9}")
_MOST = 0.7  # of the first lines; the rest may be faults, which reading then names


def parse_tag(cell: str) -> tuple[str, str] | None:
    """A tag's prefix and type. A bare type, as Stanford's NER writes, is an I."""
    if cell in _USUAL_TYPES:
        return "I", cell
    match = _PREFIXED.fullmatch(cell)
    return match and ((match[1] or match[2]).upper(), match[3] or "LOC")


def is_heading(row: Sequence[str]) -> bool:
    """Whether a row names the columns, and is no token."""
    return any(cell.lower() in TOKEN_HEADINGS for cell in row[:2]) and not any(map(parse_tag, row))


@dataclass(frozen=True)
class Layout:
    """How a file's lines are laid out.

    Attributes:
        delimiter: Of a file that a spreadsheet saved, whose cells may be quoted.
        is_numbered: Whether the token comes after its number.
        tag_column: Counted back from -1.
    """

    delimiter: str = ""
    is_numbered: bool = False
    tag_column: int | None = None

    @classmethod
    def of(cls, head: Sequence[str]) -> Layout:
        """The layout that a file's first lines show."""
        lines = [line for line in head if line.strip(" \t\r\n,;")]
        marks = [m[1] or m[2] for line in lines if (m := _SAVED_AS_A_TABLE.search(line[-80:]))]
        layout = cls(mode(marks) if marks and len(marks) >= _MOST * (len(lines) - 1) else "")
        rows = layout.sample(head)
        return replace(layout, is_numbered=_are_numbered(rows), tag_column=_tag_column(rows))

    def cells(self, line: str) -> list[str]:
        """A line's cells, less any row number. A line that parts documents has none."""
        if self.delimiter:
            cells = next(
                csv.reader([line.rstrip().rstrip(self.delimiter)], delimiter=self.delimiter)
            )
        else:
            cells = line.rstrip().split("\t" if "\t" in line.rstrip() else None)
        cells = [cell.strip() for cell in cells]
        is_number = self.is_numbered and len(cells) > 1 and cells[0].isdigit()
        return cells[is_number:] if any(cells) else []

    def sample(self, head: Sequence[str]) -> list[list[str]]:
        """The cells of the lines in `head` that are tokens, or of all if none is."""
        rows = [row for line in head if (row := self.cells(line))]
        return [
            row for row in rows if not (row[0].startswith(("#", DOCSTART)) or is_heading(row))
        ] or rows


def looks_like_conll(head: Sequence[str]) -> bool:
    """Whether the lines are surely tokens and tags: prose, too, can end in `I-95` or `plan B`."""
    layout = Layout.of(head)
    rows, column = layout.sample(head), layout.tag_column
    if column is None:
        return False
    width = mode(map(len, rows))
    tags = [row[column].upper() for row in rows if len(row) == width > -column]
    telling = (
        tags.count("O") > 1
        or (width == 2 and "O" in tags)
        or any(tag[2:] in _USUAL_TYPES for tag in tags)
    )
    return telling and len(tags) >= _MOST * len(rows)


def _tag_column(rows: Sequence[Sequence[str]]) -> int | None:
    """The last column that holds tags in most rows."""
    for column in range(-1, -max(map(len, rows), default=0), -1):
        tags = [row for row in rows if len(row) > -column and parse_tag(row[column])]
        if len(tags) >= _MOST * len(rows):
            return column
    return None


def _are_numbered(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first of three or more columns counts up, starting again with each text."""
    if len(rows) < 2 or not all(len(row) > 2 and _NUMBER.fullmatch(row[0]) for row in rows):
        return False
    return any(int(after[0]) == int(before[0]) + 1 for before, after in pairwise(rows))
