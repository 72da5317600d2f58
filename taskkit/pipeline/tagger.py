"""A trained system: text in, locations out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from taskkit.doc import Doc
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.members import ready
from taskkit.members.base import Prediction
from taskkit.members.plugins import load_plugins
from taskkit.pipeline.agreement import Agreement
from taskkit.pipeline.fitting import Fitted
from taskkit.pipeline.postprocessing import PostProcessing
from taskkit.pipeline.stacking import Stacker, average
from taskkit.pipeline.streams import as_docs, stream
from taskkit.storage.sealed import Seal, sealing
from taskkit.storage.values import read_json, write_json
from taskkit.text.batch import Batch

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Tagger:
    """Members, the stacker over them if there are several, and post-processing.

    Attributes:
        members: By name, the models whose probabilities are averaged to make each member.
        agreement, student: What self-training adds; the student's opinion counts for half.
        source: The saved model that it was loaded from, and its plugins.
    """

    lexicon: Lexicon
    members: Mapping[str, Sequence[Fitted]]
    stacker: Stacker | None = None
    post: PostProcessing = PostProcessing()
    agreement: Agreement | None = None
    student: Fitted | None = None
    source: tuple[Seal, tuple[Path, ...]] | None = None

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """A worker process loads a saved model for itself, and only if it is still the same."""
        return (_load, self.source) if self.source else super().__reduce_ex__(protocol)

    def tag(self, texts: Iterable[str | Doc]) -> list[Doc]:
        """A `Doc` with its `locations` for each text, in order."""
        return list(stream(self, as_docs(texts)))

    def tag_column(self, texts: "pd.Series[str]") -> "pd.Series[Any]":
        """For each cell, the list of its locations' `Span`s, under the same index."""
        import pandas as pd

        tagged = stream(self, as_docs(texts.astype("string").fillna("")))
        return pd.Series([list(doc.spans) for doc in tagged], texts.index, object, "locations")

    def __call__(self, docs: Sequence[Doc]) -> list[Doc]:
        """Tag one batch."""
        table = self.table(docs)
        members = self.ask_members(table)
        return self.post(table, self.combine(table, members), members).docs(table.batch)

    def table(self, docs: Sequence[Doc]) -> Table:
        return Table(Batch.of(docs), self.lexicon)

    def ask_members(self, table: Table) -> dict[str, Prediction]:
        return {
            name: average([model.predict(table) for model in models])
            for name, models in self.members.items()
        }

    def combine(self, table: Table, members: Mapping[str, Prediction]) -> Prediction:
        """The system's probabilities, before post-processing."""
        if self.stacker:
            prediction = self.stacker.predict(table, list(members.values()))
        else:
            (prediction,) = members.values()
        if self.agreement:
            prediction = self.agreement(table, prediction)
        return average([prediction, self.student.predict(table)]) if self.student else prediction

    def for_streams(self) -> "Tagger":
        """This tagger with its members kept in memory, and their predictions not cached."""
        members = {
            name: [replace(model, cached=False) for model in models]
            for name, models in self.members.items()
        }
        student = self.student and replace(self.student, cached=False)
        return replace(self, members=members, student=student)

    def save(self, folder: str | Path) -> None:
        """Save as data only, with all that tagging needs."""
        with sealing(Path(folder), "model") as draft:
            self.lexicon.save(draft)
            for number, models in enumerate(self.members.values()):
                for copy, model in enumerate(models):
                    model.save(_member_folder(draft, number, copy))
            if self.student:
                self.student.save(draft / "student")
            if self.agreement:
                write_json(draft / "agreement.json", asdict(self.agreement))
            if self.stacker:
                self.stacker.save(draft / "stacker")
            kinds = {
                name: [model.kind for model in models] for name, models in self.members.items()
            }
            write_json(draft / "system.json", {"members": kinds, "post": asdict(self.post)})

    @classmethod
    def ready_made(cls) -> "Tagger":
        return cls(ready.lexicon(), {"ready": [Fitted("crf", ready.FOLDER)]})

    @classmethod
    def load(cls, folder: str | Path, plugins: Iterable[str | Path] = ()) -> "Tagger":
        """Open a saved model. `plugins` are the files that define its own columns and members."""
        return _load(Seal.of(Path(folder), "model"), tuple(map(Path, plugins)))


def _load(seal: Seal, plugins: tuple[Path, ...]) -> Tagger:
    """Everything is read now, so that saving another model in the folder changes nothing."""
    folder = seal.folder

    def loaded(kind: str, path: Path) -> Fitted:
        (model := Fitted(kind, path, plugins)).member  # noqa: B018
        return model

    with seal.unbroken():
        load_plugins(plugins)
        saved = read_json(folder / "system.json")
        members = {
            name: [loaded(kind, _member_folder(folder, number, n)) for n, kind in enumerate(kinds)]
            for number, (name, kinds) in enumerate(saved["members"].items())
        }
        stacker = Stacker.load(folder / "stacker") if len(members) > 1 else None
        post = PostProcessing(**{key: tuple(value) for key, value in saved["post"].items()})
        tally, taught = folder / "agreement.json", folder / "student"
        agreement = Agreement(**read_json(tally)) if tally.exists() else None
        student = loaded("crf", taught) if taught.exists() else None
        lexicon = Lexicon.load(folder)
    return Tagger(lexicon, members, stacker, post, agreement, student, (seal, plugins))


def _member_folder(model: Path, number: int, copy: int) -> Path:
    return model / "members" / f"{number}.{copy}"
