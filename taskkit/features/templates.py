"""CRF++ template files, compiled to data."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from taskkit.errors import TaskkitError, unknown_name
from taskkit.features.columns import COLUMNS
from taskkit.storage.decoding import read_lines

MAX_ROW = 8  # as in CRF++

_MACRO = re.compile(r"%x\[\s*([+-]?\d{1,9})\s*,\s*(\w{1,99})\s*\]", re.IGNORECASE)
_COMMENT = re.compile(r"\s#")
_PROSE = re.compile(r"[UB]\w*\s[^:%]+", re.IGNORECASE)
_LABEL_NAMES = ("label", "tag")


class Macro(NamedTuple):
    """`%x[row,column]`: the value of `column`, `row` tokens from the current one."""

    row: int
    column: str


@dataclass(frozen=True)
class Templates:
    """The macros that each `U` line joins, and whether there is a `B` line."""

    unigrams: tuple[tuple[Macro, ...], ...]
    transitions: bool

    @property
    def columns(self) -> list[str]:
        """The names of the columns that the macros read, sorted."""
        return sorted({macro.column for unigram in self.unigrams for macro in unigram})

    def numbered(self, columns: Sequence[str]) -> str:
        """The template file as CRF++ itself reads it, for data with these `columns`."""
        lines = [
            f"U{number:02}:" + "/".join(f"%x[{row},{columns.index(name)}]" for row, name in unigram)
            for number, unigram in enumerate(self.unigrams)
        ]
        return "\n".join(lines + ["B"] * self.transitions) + "\n"


def read_templates(paths: Iterable[Path], corpus_columns: int | None = None) -> Templates:
    """The templates in all of `paths`.

    A column number counts the columns of the training file, if it is CoNLL with `corpus_columns`
    before its label. Otherwise it counts those that `make conll` writes.
    """
    numbered = list(COLUMNS)
    if corpus_columns is not None:
        numbered = ["word", *map(str, range(1, corpus_columns))]
    unigrams, transitions, paths = [], False, list(paths)
    for path in paths:
        for number, line in enumerate(read_lines(path), 1):
            line, where = _COMMENT.split(line.strip())[0], f"{path}:{number}"
            if _PROSE.fullmatch(line):
                raise TaskkitError(
                    f"{where}: this is not a template. Put # before a title or note."
                )
            if line[:1] in ("U", "u"):
                unigrams.append(_macros(line, numbered, where))
            elif line[:1] in ("B", "b") and "%" not in line:
                transitions = True
            elif line[:1] in ("B", "b"):
                raise TaskkitError(
                    f"{where}: CRFsuite's transitions cannot depend on the text. "
                    "Use a bare `B` line, and move the macros to a `U` line."
                )
            elif line and not line.startswith("#"):
                raise TaskkitError(f"{where}: a template line starts with U, B or #.")
    if not unigrams:
        raise TaskkitError(f"{', '.join(map(str, paths))}: no `U` line. Add one: `U00:%x[0,word]`.")
    return Templates(tuple(dict.fromkeys(unigrams)), transitions)


def _macros(line: str, numbered: Sequence[str], where: str) -> tuple[Macro, ...]:
    if re.search(r"%|[xX]\[", _MACRO.sub("", line)):
        raise TaskkitError(f"{where}: a macro is malformed. Write it like `%x[-1,lemma]`.")
    macros = []
    for row, column in _MACRO.findall(line):
        name = column if column in COLUMNS else column.lower()
        if abs(int(row)) > MAX_ROW:
            raise TaskkitError(f"{where}: row {row} is too far. Stay within {MAX_ROW} tokens.")
        if name in _LABEL_NAMES or (name.isdecimal() and int(name) >= len(numbered)):
            reads = "is past" if name.isdecimal() and int(name) > len(numbered) else "reads"
            raise TaskkitError(
                f"{where}: column {column} {reads} the label, which a feature may not see. "
                f"Use a column from 0 to {len(numbered) - 1}, or a name such as `pos`."
            )
        if not name.isdecimal() and name not in COLUMNS:
            raise unknown_name("column", column, COLUMNS, where)
        macros.append(Macro(int(row), numbered[int(name)] if name.isdecimal() else name))
    return tuple(macros)
