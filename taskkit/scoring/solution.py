"""A competition's gold answers, with each row on the public or the private leaderboard."""

import hashlib
from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from taskkit.doc import Doc
from taskkit.formats import LOCATION_TYPES
from taskkit.formats.ids import bare_id
from taskkit.progress import log
from taskkit.scoring.answers import read_gold, with_texts
from taskkit.scoring.metrics import Counts, row_counts
from taskkit.scoring.pairing import Convention, convention_of, flattened, in_gold_order
from taskkit.scoring.usage import IGNORED, PRIVATE, PUBLIC, usage_column


@dataclass(frozen=True)
class Split:
    """How to divide rows that have no `Usage`: `public` is a share, from 0 to 1."""

    public: float = 0.5
    seed: int = 0

    def usage(self, docs: Sequence[Doc]) -> NDArray[np.str_]:
        """It depends on the ids, and not on the order of the rows."""
        keys = [hashlib.sha256(f"{self.seed} {bare_id(d.id)}".encode()).digest() for d in docs]
        places = np.argsort(np.argsort(keys))
        return np.where(places < round(self.public * len(docs)), PUBLIC, PRIVATE)


@dataclass(frozen=True)
class Solution:
    """Gold rows and the usage of each. `path` is where to look for their texts."""

    name: str
    docs: Sequence[Doc]
    usage: NDArray[np.str_] = field(repr=False)
    path: Path | None = None

    def __post_init__(self) -> None:
        in_gold_order(self.docs, self.docs, self.name)  # or every submission would take the blame

    @classmethod
    def read(
        cls, path: Path, split: Split = Split(), location_types: Collection[str] = LOCATION_TYPES
    ) -> Solution:
        """A solution file. Without a `Usage` column, `split` divides its rows."""
        usage, docs = usage_column(path), read_gold(path, location_types)
        if docs and not usage:
            share = f"{split.public:.0%} of the rows are public (seed {split.seed})"
            log.info("%s has no Usage column, so %s.", path, share)
        return cls(str(path), docs, np.array(usage) if usage else split.usage(docs), path)

    def rows(self, *usages: str) -> NDArray[np.bool_]:
        """Which rows have one of `usages`. A leaderboard with none of its own takes the other's."""
        rows = np.isin(self.usage, usages)
        return rows if rows.any() else np.asarray(self.usage != IGNORED)

    def counts(
        self, answers: Sequence[Doc], metric: str, name: str, flat: Collection[str] = ()
    ) -> tuple[Counts, Counts]:
        """Each row's counts for `metric`, and for mean F.

        The metrics in `flat` are counted on distinct words, which every format can hold.
        """
        gold = self.docs if convention_of(answers) == self.convention else self._with_texts
        whole = gold, in_gold_order(gold, answers, self.name, name)

        def counted(metric: str) -> Counts:
            ours, theirs = map(flattened, whole) if metric in flat else whole
            return row_counts(ours, theirs, metric)

        mean_f = counted("mean-f")
        return mean_f if metric == "mean-f" else counted(metric), mean_f

    def uneven_metrics(self, entries: Set[Convention]) -> set[str]:
        """The metrics that would differ for the same answers in these conventions."""
        lossy = {"mean-f": "zindi", "wer": "alta"}  # no repeats; no casing or mentions
        present = {self.convention, *entries} if len(entries) > 1 else set()
        return {metric for metric, convention in lossy.items() if convention in present}

    @cached_property
    def convention(self) -> Convention:
        """How the gold gives its labels."""
        return convention_of(self.docs)

    @cached_property
    def _with_texts(self) -> Sequence[Doc]:
        return with_texts(self.docs, self.path) if self.path else self.docs
