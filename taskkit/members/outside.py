"""Any outside system's predictions, read from files, as a member."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from taskkit.doc import Doc, Span
from taskkit.errors import TaskkitError
from taskkit.features.table import Table
from taskkit.formats import read_docs
from taskkit.formats.fields import with_text_of
from taskkit.formats.ids import bare_id
from taskkit.members.base import Prediction, Training
from taskkit.text.bio import OUTSIDE


@dataclass(frozen=True)
class Outside:
    """Answers by text where the files have texts, and otherwise by id."""

    files: Sequence[tuple[str, bytes]]
    answers: Mapping[tuple[str, str], Doc]

    @classmethod
    def fit(cls, training: Training | None, settings: Sequence[Path]) -> "Outside":
        docs = (doc for path in settings for doc in read_docs(path))
        answers = {("text", d.text) if d.text else ("id", bare_id(d.id)): d for d in docs}
        return cls([("".join(path.suffixes), path.read_bytes()) for path in settings], answers)

    def predict(self, table: Table) -> Prediction:
        batch, spans = table.batch, [self._spans(doc) for doc in table.batch.docs]
        prediction = Prediction.from_spans(batch, spans)
        for share, found in zip(batch.slices(), spans, strict=True):
            for span in found:
                inside = (batch.ends[share] > span.start) & (batch.starts[share] < span.end)
                prediction.probabilities[share][inside] *= span.confidence
                prediction.probabilities[share][inside, OUTSIDE] = 1 - span.confidence
        return prediction

    def _spans(self, doc: Doc) -> tuple[Span, ...]:
        answer = self.answers.get(("text", doc.text)) or self.answers.get(("id", bare_id(doc.id)))
        if answer is None and doc.text:
            raise TaskkitError(
                f"the outside predictions have no row for id {doc.id}. They must cover the "
                "training split and every text that is to be tagged."
            )
        return with_text_of(answer, doc).locations if answer else ()

    def save(self, folder: Path) -> None:
        for number, (suffix, content) in enumerate(self.files):
            (folder / f"answers-{number:04}{suffix}").write_bytes(content)

    @classmethod
    def load(cls, folder: Path) -> "Outside":
        return cls.fit(None, sorted(folder.glob("answers-*")))
