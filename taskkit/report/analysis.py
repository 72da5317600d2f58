"""What the report says about one run, worked out from its record and the dev labels."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from taskkit.doc import UNTYPED, Doc
from taskkit.experiments.ablation import oracle
from taskkit.formats import word_key
from taskkit.report.venn import MOST_MEMBERS, Venn, venn
from taskkit.runs.records import Record
from taskkit.scoring import Scores, objective, row_counts, score
from taskkit.scoring.mistakes import Mark, marks
from taskkit.scoring.significance import LEVEL, interval, p_value

_NAMES_SHOWN = 15


class Analysis:
    """A run's dev answers beside the gold. Refuses a run that has none for these tweets."""

    def __init__(self, record: Record, gold: list[Doc]) -> None:
        self.record, self.gold = record, gold
        self.answers = record.dev_answers(gold)
        self.counts = row_counts(gold, self.answers, "mean-f")
        self.interval = interval(self.counts)
        self.names = frozenset(record.evidence["names"])
        # A run from before types, or one that was trained without them, is not marked wrong for it.
        said = {span.type for doc in self.answers for span in doc.spans}
        self.is_typed = bool(said - {UNTYPED}) and bool(self.scores.types)

    @cached_property
    def scores(self) -> Scores:
        """The run's scores against the labels that dev has now."""
        return score(self.gold, self.answers)

    @cached_property
    def members(self) -> dict[str, list[Doc]]:
        """Each member's answers, if the run has several."""
        return self.record.member_answers(self.gold)

    @cached_property
    def marks(self) -> list[list[Mark]]:
        """For each tweet, its gold spans and the system's, judged."""
        return self._marks(self.answers, self.is_typed)

    @cached_property
    def member_scores(self) -> dict[str, float]:
        """Each member's mean F, best first."""
        scores = {name: objective(self.gold, said, "mean-f") for name, said in self.members.items()}
        return dict(sorted(scores.items(), key=lambda item: -item[1]))

    def oracle_score(self) -> float:
        """Mean F, if the best member were chosen for each tweet."""
        return objective(self.gold, oracle(self.gold, list(self.members.values())), "mean-f")

    def venn(self) -> Venn:
        """The diagram of the best members' words."""
        best = list(self.member_scores)[:MOST_MEMBERS]
        return venn(self.gold, {name: self.members[name] for name in best})

    def kinds(self) -> Counter[str]:
        """How many gold spans are of each kind, and how many predicted ones are spurious."""
        return Counter(
            m.kind for row in self.marks for m in row if m.is_gold or m.kind == "spurious"
        )

    def commonest(self, kind: str) -> list[tuple[Mark, int]]:
        """The names most often `missed` or `spurious`, in any spelling, with their counts."""
        wrong = [mark for row in self.marks for mark in row if mark.kind == kind]
        first = {word_key(mark.text): mark for mark in reversed(wrong)}
        counts = Counter(word_key(mark.text) for mark in wrong)
        return [(first[key], count) for key, count in counts.most_common(_NAMES_SHOWN)]

    def tweets(self) -> list[dict[str, Any]]:
        """For the error browser: each tweet's marks, from the system and then from each member."""
        sources = zip(self.marks, *map(self._marks, self.members.values()), strict=True)
        return [
            {"id": doc.id, "text": doc.text, "f": round(f, 2), "marks": list(map(_packed, judged))}
            for doc, f, judged in zip(self.gold, self.counts[:, 0].tolist(), sources, strict=True)
        ]

    def against(self, other: Analysis) -> dict[str, Any]:
        """The tweets whose F differs from the `other` run's, with that run's marks."""
        before, after = other.counts[:, 0], self.counts[:, 0]
        chance = p_value(self.counts, other.counts)
        return {
            "name": other.record.name,
            "score": before.mean(),
            "gain": after.mean() - before.mean(),
            "p": chance,
            "tied": chance > LEVEL,
            "differences": other.record.differences(self.record),
            "rows": [
                {
                    "row": row,
                    "f": round(float(before[row]), 2),
                    "fixed": bool(after[row] > before[row]),
                    "marks": _packed(marks(self.gold[row], other.answers[row], (), other.is_typed)),
                }
                for row in (before != after).nonzero()[0].tolist()
            ],
        }

    def _marks(self, answers: Sequence[Doc], typed: bool = False) -> list[list[Mark]]:
        return [marks(*pair, self.names, typed) for pair in zip(self.gold, answers, strict=True)]


def _packed(row: Sequence[Mark]) -> list[list[object]]:
    """With 0 and 1 for false and true, to keep the page small."""
    return [[int(field) if isinstance(field, bool) else field for field in mark] for mark in row]
