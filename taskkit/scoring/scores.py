"""Every score of one submission, from documents or from files."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from taskkit import __version__
from taskkit.collector import collector_paused
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats import read_docs, texts_for
from taskkit.formats.fields import look_up_text
from taskkit.scoring.metrics import edit_counts, ratio, span_counts, word_scores
from taskkit.scoring.pairing import have_offsets, in_gold_order, is_alta
from taskkit.scoring.usage import IGNORED, usage_column

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True)
class Scores:
    """Scores from 0 to 1; `wer` passes 1 when a submission adds enough words.

    Attributes:
        mean_f: Kaggle's metric: F1 over each row's location words, averaged over rows.
        precision, recall, f: The ALTA paper's: row means of P and R, and their harmonic mean.
        wer: Zindi's metric: all word edits over all gold words.
        strict_*: Spans with the same offsets. None unless both sides have offsets.
        partial_*: Spans that overlap. None likewise.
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
        del known["rows"]
        return pd.Series(known, name="score").rename_axis("metric").to_frame()


def score(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Scores:
    """Score `predicted`, matching rows by id. Missing, extra and repeated ids are refused."""
    return _score_rows(gold, in_gold_order(gold, predicted))


@collector_paused()
def score_files(gold_path: str | Path, submission_path: str | Path) -> Scores:
    """Score one file against another, each in any corpus format."""
    gold, predicted = read_answers(gold_path), read_answers(submission_path)
    predicted = in_gold_order(gold, predicted, str(gold_path), str(submission_path))
    if is_alta(gold[:1]) != is_alta(predicted[:1]) and not any(doc.text for doc in gold):
        texts = texts_for(gold_path)
        gold = [look_up_text(doc, texts) for doc in gold]
    if Path(gold_path).is_file() and IGNORED in (usage := usage_column(Path(gold_path))):
        counted = [use != IGNORED for use in usage]
        gold, predicted = list(compress(gold, counted)), list(compress(predicted, counted))
    return _score_rows(gold, predicted)


def read_answers(path: str | Path) -> list[Doc]:
    """The rows of a file in which every row has an answer."""
    docs = list(read_docs(path))
    if unlabelled := next((doc for doc in docs if not doc.labelled), None):
        raise TaskkitError(
            f"{path}: id {unlabelled.id} has no answer to score. Give a file with a `locations` "
            "field, or CoNLL tags."
        )
    return docs


def _score_rows(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Scores:
    precision, recall, mean_f = (float(rows.mean()) for rows in word_scores(gold, predicted))
    wer = ratio(*edit_counts(gold, predicted).sum(axis=0))
    spans: tuple[float, ...] = ()
    if have_offsets(gold, predicted):
        expected, found, exact, touched, touching = span_counts(gold, predicted).sum(axis=0)
        strict = _with_f(ratio(exact, found), ratio(exact, expected))
        spans = strict + _with_f(ratio(touching, found), ratio(touched, expected))
    return Scores(len(gold), mean_f, *_with_f(precision, recall), wer, *spans)


def _with_f(precision: float, recall: float) -> tuple[float, float, float]:
    return precision, recall, ratio(2 * precision * recall, precision + recall)
