"""Notices labelling that was not finished: rows that were skipped, or a sheet that stops."""

import math
from dataclasses import dataclass

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.progress import log

_SHORTEST_RUN = 10
_SHORTEST_AFTER_NONE = 5
_CHANCE = 1e-4


@dataclass
class Tail:
    """Counts the rows that have a text, the blank ones, and those at the end."""

    rows: int = 0
    blanks: int = 0
    says_none: bool = False
    run: int = 0
    line: int = 0
    skipped: int = 0

    def add(self, doc: Doc, line: int, is_blank: bool) -> None:
        """Count the next row. One with no text says nothing."""
        if doc.text:
            self.rows += 1
            self.blanks += is_blank
            self.says_none |= not (is_blank or doc.spans or doc.word_list)
            self.run = self.run + 1 if is_blank else 0
            self.line = line if self.run == 1 else self.line

    def check(self, name: str, fix: str) -> None:
        """Refuse a run that shuffling the rows would give less than once in 10,000 times.

        Where the rows above say `NONE` and are never blank, a blank can only mean "not done".
        """

        if self.skipped:
            log.info("%s: %s rows were not annotated, and are left out", name, f"{self.skipped:,}")

        def log_ways(count: int) -> float:
            return math.lgamma(count + 1) - math.lgamma(count - self.run + 1)

        is_unlikely = log_ways(self.blanks) - log_ways(self.rows) < math.log(_CHANCE)
        is_undone = self.says_none and self.blanks == self.run >= _SHORTEST_AFTER_NONE
        if is_undone or (is_unlikely and self.run >= _SHORTEST_RUN):
            raise TaskkitError(
                f"{name}:{self.line}: the labels stop here, and the last {self.run:,} of "
                f"{self.rows:,} rows have none. Label those rows, or remove them. If they do name "
                f"no place, {fix}."
            )
