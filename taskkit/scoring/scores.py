"""Every score of one submission, from documents or from files."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from taskkit import __version__
from taskkit.collector import collector_paused
from taskkit.doc import Doc
from taskkit.formats import LOCATION_TYPES
from taskkit.scoring.answers import read_answers, read_gold, with_texts
from taskkit.scoring.metrics import (
    edit_counts,
    gold_has_types,
    ratio,
    span_counts,
    type_counts,
    word_scores,
)
from taskkit.scoring.pairing import WORD_LISTS, convention_of, have_offsets, in_gold_order
from taskkit.scoring.usage import IGNORED, usage_column

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True)
class TypeScores:
    """The scores of one type's spans, of which the gold has `support`."""

    precision: float
    recall: float
    f: float
    support: int


@dataclass(frozen=True, slots=True)
class Scores:
    """Scores from 0 to 1; `wer` passes 1 when a submission adds enough words.

    Attributes:
        mean_f: Kaggle's metric: F1 over each row's location words, averaged over rows.
        precision, recall, f: The ALTA paper's: row means of P and R, and their harmonic mean.
        wer: Zindi's metric: all word edits over all gold words.
        strict_*: Spans with the same offsets. None unless both sides have offsets.
        partial_*: Spans that overlap. None likewise.
        typed_*: Spans with the same offsets and type. None also if the gold has no types, or the
            answers are word lists.
        types: The same for each type, by its name.
    """

    rows: int
    mean_f: float
    precision: float
    recall: float
    f: float
    wer: float
    strict_precision: float | None = None
    strict_recall: float | None = None
    strict_f: float | None = None
    partial_precision: float | None = None
    partial_recall: float | None = None
    partial_f: float | None = None
    typed_precision: float | None = None
    typed_recall: float | None = None
    typed_f: float | None = None
    types: dict[str, TypeScores] = field(default_factory=dict, hash=False)

    @property
    def signature(self) -> str:
        """How the headline score was made, to quote beside it."""
        return f"mean-f|words:alta|v:{__version__}"

    def as_dict(self) -> dict[str, Any]:
        """Every field and the signature, ready for JSON."""
        return asdict(self) | {"signature": self.signature}

    def frame(self) -> "pd.DataFrame":
        """A `score` column, with a row for each metric that could be computed."""
        import pandas as pd  # slow to import, and scoring itself does not need it

        known = {name: value for name, value in asdict(self).items() if value is not None}
        del known["rows"], known["types"]
        return pd.Series(known, name="score").rename_axis("metric").to_frame()

    def type_frame(self) -> "pd.DataFrame":
        """A row for each of the `types`."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self.types.values()), pd.Index(self.types, name="type"))


def score(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Scores:
    """Score `predicted`, matching rows by id. Missing, extra and repeated ids are refused."""
    return _score_rows(gold, in_gold_order(gold, predicted))


@collector_paused()
def score_files(
    gold_path: str | Path,
    submission_path: str | Path,
    location_types: Collection[str] = LOCATION_TYPES,
) -> Scores:
    """Score one file against another, each in any corpus format."""
    gold: Sequence[Doc] = read_gold(gold_path, location_types)
    predicted = read_answers(submission_path, location_types)
    if convention_of(gold) != convention_of(predicted):
        gold = with_texts(gold, gold_path)
    predicted = in_gold_order(gold, predicted, str(gold_path), str(submission_path))
    if Path(gold_path).is_file() and IGNORED in (usage := usage_column(Path(gold_path))):
        counted = [use != IGNORED for use in usage]
        gold, predicted = list(compress(gold, counted)), list(compress(predicted, counted))
    return _score_rows(gold, predicted)


def _score_rows(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Scores:
    precision, recall, mean_f = (float(rows.mean()) for rows in word_scores(gold, predicted))
    wer = ratio(*edit_counts(gold, predicted).sum(axis=0))
    spans: tuple[Any, ...] = ()
    if have_offsets(gold, predicted):
        expected, found, exact, touched, touching = span_counts(gold, predicted).sum(axis=0)
        strict = _exact(expected, found, exact)
        spans = strict + _with_f(ratio(touching, found), ratio(touched, expected))
        if convention_of(predicted) not in WORD_LISTS and gold_has_types(gold, predicted):
            spans += _typed(type_counts(gold, predicted))
    return Scores(len(gold), mean_f, *_with_f(precision, recall), wer, *spans)


def _typed(counts: dict[str, tuple[int, int, int]]) -> tuple[Any, ...]:
    """P, R and F over all the types' spans together, and then each type's own."""
    each = {name: TypeScores(*_exact(*row), support=row[0]) for name, row in counts.items()}
    return *_exact(*map(sum, zip(*counts.values(), strict=True))), each


def _exact(expected: float, found: float, exact: float) -> tuple[float, float, float]:
    return _with_f(ratio(exact, found), ratio(exact, expected))


def _with_f(precision: float, recall: float) -> tuple[float, float, float]:
    return precision, recall, ratio(2 * precision * recall, precision + recall)
