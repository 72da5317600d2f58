"""Notices a sheet that was labelled only down to some row."""

from dataclasses import dataclass
from math import lgamma, log

from taskkit.doc import Doc
from taskkit.errors import TaskkitError

_SHORTEST_RUN = 10
_CHANCE = 1e-6


@dataclass
class Tail:
    """Counts the rows that have a text, those of them with no label, and the last run of blanks."""

    rows: int = 0
    empty: int = 0
    run: int = 0
    line: int = 0

    def add(self, doc: Doc, line: int, is_blank: bool) -> None:
        if doc.text:
            self.rows += 1
            self.empty += not (doc.spans or doc.word_list)
            self.run = self.run + 1 if is_blank else 0
            self.line = line if self.run == 1 else self.line

    def check(self, name: str, fix: str) -> None:
        """Refuse a run that shuffling the rows would give less than once in a million times."""

        def log_ways(count: int) -> float:
            return lgamma(count + 1) - lgamma(count - self.run + 1)

        if self.run >= _SHORTEST_RUN and log_ways(self.empty) - log_ways(self.rows) < log(_CHANCE):
            raise TaskkitError(
                f"{name}:{self.line}: the labels stop here, and the last {self.run:,} of "
                f"{self.rows:,} rows have none. Label those rows, or remove them. If they do name "
                f"no place, {fix}."
            )
