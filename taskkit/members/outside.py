"""Any outside system's predictions, read from files, as a member."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from taskkit.doc import UNTYPED, Doc, Span
from taskkit.errors import TaskkitError
from taskkit.features.table import Table
from taskkit.formats import LOCATION_TYPES, read_docs
from taskkit.formats.entity_types import checked_types
from taskkit.formats.fields import with_text_of
from taskkit.formats.ids import bare_id
from taskkit.formats.jsonl import write_jsonl
from taskkit.formats.options import Reading
from taskkit.formats.reading import read_labelled
from taskkit.members.base import Prediction, Training
from taskkit.storage.digests import digest
from taskkit.text.bio import OUTSIDE
from taskkit.text.contacts import blank_contacts, without_contacts


@dataclass(frozen=True)
class Outside:
    """Answers by a hash of the text where the files have texts, and otherwise by id."""

    answers: Mapping[str, Doc]

    @classmethod
    def fit(cls, training: Training, settings: Sequence[Path]) -> Outside:
        """Read the answers in the files that `settings` lists. Nothing is learned."""
        taught = {span.type for doc in training.docs for span in doc.locations}
        reading = Reading(location_types={*LOCATION_TYPES, *taught})
        return cls._of(doc for path in settings for doc in _locations(path, reading))

    @classmethod
    def _of(cls, docs: Iterable[Doc]) -> Outside:
        """It keeps the answers alone, and none of the texts."""
        answers = {}
        for doc in map(without_contacts, docs):
            key, words = (_key(doc.text), None) if doc.text else (bare_id(doc.id), doc.word_list)
            spans = (replace(s, text=blank_contacts(s.text), type=UNTYPED) for s in doc.locations)
            answers[key] = Doc(key, "", tuple(spans), labelled=True, word_list=words)
        return cls(answers)

    def predict(self, table: Table) -> Prediction:
        """The answers for these texts, with their confidences. A text with none is refused."""
        batch, spans = table.batch, [self._spans(doc) for doc in table.batch.docs]
        prediction = Prediction.from_spans(batch, spans)
        for share, found in zip(batch.slices(), spans, strict=True):
            for span in found:
                inside = (batch.ends[share] > span.start) & (batch.starts[share] < span.end)
                prediction.probabilities[share][inside] *= span.confidence
                prediction.probabilities[share][inside, OUTSIDE] = 1 - span.confidence
        return prediction

    def _spans(self, doc: Doc) -> tuple[Span, ...]:
        answer = self.answers.get(_key(doc.text)) or self.answers.get(bare_id(doc.id))
        if answer is None and doc.text.strip():
            raise TaskkitError(
                f"the outside predictions have no row for id {doc.id}. They must cover the "
                "training split and every text that is to be tagged."
            )
        return with_text_of(answer, doc).locations if answer else ()

    def save(self, folder: Path) -> None:
        """Write the answers as JSON lines."""
        with (folder / "answers-0000.jsonl").open("w", encoding="utf-8", newline="") as stream:
            write_jsonl(self.answers.values(), stream, with_text=True)

    @classmethod
    def load(cls, folder: Path) -> Outside:
        """What `save` wrote."""
        return cls._of(doc for path in sorted(folder.glob("answers-*")) for doc in read_docs(path))


def _key(text: str) -> str:
    return f"text-{digest(blank_contacts(text))}"  # members train on texts that are blanked so


def _locations(path: Path, reading: Reading) -> Iterator[Doc]:
    """A tagger of all entities may list people under `locations` too, so only types count here."""

    def by_type(doc: Doc) -> Doc:
        spans = (replace(span, is_location=reading.is_location(span.type)) for span in doc.spans)
        return replace(doc, spans=tuple(spans))

    return checked_types(
        map(by_type, read_labelled(path, reading)), str(path), reading.location_types
    )
