"""The dev tweets that make a dev score mislead, and the score without them."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from taskkit.doc import Doc
from taskkit.pipeline.folds import content_of
from taskkit.scoring import Scores, score
from taskkit.tasks.task import Task

_SHOWN = {"mean_f": "mean F", "wer": "wer", "strict_f": "strict_f", "typed_f": "typed_f"}


class Caveat(NamedTuple):
    """`rows` of the `total` dev tweets have a `fault`. `rest` scores the others, if any."""

    fault: str
    rows: int
    total: int
    rest: Scores | None

    def __str__(self) -> str:
        told = f"{self.rows:,} of the {self.total:,} dev tweets {self.fault}."
        if not self.rest:
            return told
        values = {label: getattr(self.rest, name) for name, label in _SHOWN.items()}
        shown = (f"{label} {100 * x:.2f}" for label, x in values.items() if x is not None)
        return f"{told} Without them: {', '.join(shown)}"


def caveats(task: Task, answers: Sequence[Doc]) -> Iterator[Caveat]:
    """What to say beside the score of `answers`, which are in the order of dev."""
    seen, dev = set(map(content_of, task.train)) - {""}, task.dev
    for fault, is_sound in {
        "repeat a training tweet": [content_of(doc) not in seen for doc in dev],
        "have no text": [bool(doc.text.strip()) for doc in dev],
    }.items():
        if not all(is_sound):
            gold, found = (list(compress(docs, is_sound)) for docs in (dev, answers))
            yield Caveat(
                fault, len(dev) - len(gold), len(dev), score(gold, found) if gold else None
            )
