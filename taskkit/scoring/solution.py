"""A competition's gold answers, with each row on the public or the private leaderboard."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from taskkit.doc import Doc
from taskkit.formats import texts_for
from taskkit.formats.fields import look_up_text
from taskkit.formats.ids import bare_id
from taskkit.progress import log
from taskkit.scoring.metrics import Counts, row_counts
from taskkit.scoring.pairing import in_gold_order, is_alta
from taskkit.scoring.scores import read_answers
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
    def read(cls, path: Path, split: Split = Split()) -> "Solution":
        usage, docs = usage_column(path), read_answers(path)
        if docs and not usage:
            share = f"{split.public:.0%} of the rows are public (seed {split.seed})"
            log.info("%s has no Usage column, so %s.", path, share)
        return cls(str(path), docs, np.array(usage) if usage else split.usage(docs), path)

    def rows(self, *usages: str) -> NDArray[np.bool_]:
        """Which rows have one of `usages`. A leaderboard with none of its own takes the other's."""
        rows = np.isin(self.usage, usages)
        return rows if rows.any() else np.asarray(self.usage != IGNORED)

    def counts(self, answers: Sequence[Doc], metric: str, name: str) -> tuple[Counts, Counts]:
        """Each row's counts for `metric`, and for mean F."""
        answers = in_gold_order(self.docs, answers, self.name, name)
        gold = self.docs if is_alta(self.docs[:1]) == is_alta(answers[:1]) else self._with_texts
        mean_f = row_counts(gold, answers, "mean-f")
        return mean_f if metric == "mean-f" else row_counts(gold, answers, metric), mean_f

    @cached_property
    def _with_texts(self) -> Sequence[Doc]:
        if self.path is None or any(doc.text for doc in self.docs):
            return self.docs
        texts = texts_for(self.path)
        return [look_up_text(doc, texts) for doc in self.docs]
