"""A trained system: text in, locations out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

import msgspec

from taskkit.collector import collector_paused
from taskkit.description import Description
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.features.lexicon import Lexicon
from taskkit.features.migration import migrate_model
from taskkit.features.table import Table
from taskkit.members import ready
from taskkit.members.base import Prediction, Predictor
from taskkit.members.kinds import kind_of
from taskkit.members.plugins import load_plugins
from taskkit.pipeline.agreement import Agreement
from taskkit.pipeline.asking import Reserve, ask
from taskkit.pipeline.corrections import Corrections
from taskkit.pipeline.fitting import OnDisk
from taskkit.pipeline.postprocessing import PostProcessing
from taskkit.pipeline.stacking import Stacker, average
from taskkit.pipeline.streams import stream
from taskkit.pipeline.typer import Typer
from taskkit.storage.cache import up_to_date
from taskkit.storage.sealed import Seal, sealing
from taskkit.storage.values import read_json, write_json

if TYPE_CHECKING:
    import pandas as pd

KIND = "model"


@dataclass(frozen=True, repr=False)
class Tagger:
    """Finds the locations in texts. Get one from `taskkit.load` or `taskkit.train`.

    Attributes:
        members: By name, the models whose probabilities are averaged to make each member.
        stacker: Combines the members, if there are several.
        typer: Gives each location its type, if the model has several.
        agreement, student: What self-training adds; the student's opinion counts for half.
        reopen: Opens the saved model that it is, as a worker process must.
        reserve: The models that are asked only about doubtful texts.
        corrections: The user's own names and limits, which no saved model holds.
    """

    lexicon: Lexicon
    members: Mapping[str, Sequence[Predictor]]
    stacker: Stacker | None = None
    post: PostProcessing = PostProcessing()
    typer: Typer | None = None
    agreement: Agreement | None = None
    student: Predictor | None = None
    reopen: Callable[[], "Tagger"] | None = None
    reserve: Reserve = field(default_factory=dict)
    corrections: Corrections | None = None

    @property
    def description(self) -> Description:
        """Its labels, its language, and what its input is prepared with."""
        return self.lexicon.description

    def __call__(self, text: str | Doc) -> Doc:
        """One text, with its `locations`."""
        if not isinstance(text, str | Doc):
            raise TaskkitError(
                f"a tagger is called with one text, not a {type(text).__name__}. "
                "For several, use tagger.pipe(texts) or tagger.tag(texts)."
            )
        return self.tag([text])[0]

    def pipe(self, texts: Iterable[str | Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """A `Doc` for each text, in order. It reads at most `batch_size` texts ahead."""
        if batch_size < 1:
            raise TaskkitError(f"batch_size must be at least 1, not {batch_size}.")
        return stream(self.tag_batch, texts, batch_size)

    @collector_paused()
    def tag(self, texts: Iterable[str | Doc]) -> list[Doc]:
        """A `Doc` for each text, in order, all at once."""
        return list(stream(self.tag_batch, texts))

    def tag_column(self, texts: "pd.Series[str]") -> "pd.Series[Any]":
        """For each cell, the list of its locations' `Span`s, under the same index."""
        import pandas as pd

        tagged = stream(self.tag_batch, texts.astype("string").fillna(""))
        return pd.Series([list(doc.spans) for doc in tagged], texts.index, object, "locations")

    def tag_batch(self, docs: Sequence[Doc]) -> list[Doc]:
        """Every stage in turn, on as many documents as fit in memory together."""
        table = Table.of(docs, self.lexicon)
        members = self.ask_members(table)
        return self.answer(table, self.combine(table, members), members)

    def ask_members(self, table: Table) -> dict[str, Prediction]:
        """Each member's prediction, by name."""
        return ask(table, self.members, self.reserve)

    def combine(self, table: Table, members: Mapping[str, Prediction]) -> Prediction:
        """The system's probabilities, before post-processing."""
        if self.stacker:
            prediction = self.stacker.predict(table, list(members.values()))
        else:
            (prediction,) = members.values()
        if self.agreement:
            prediction = self.agreement(table, prediction)
        return average([prediction, self.student.predict(table)]) if self.student else prediction

    def answer(
        self, table: Table, final: Prediction, members: Mapping[str, Prediction]
    ) -> list[Doc]:
        """The documents with their locations: `final`, post-processed and typed."""
        typing = partial(self.typer.chances, table, members.values()) if self.typer else None
        least = self.corrections.min_confidence if self.corrections else None
        docs = self.post.answers(table, final, members, typing, least)
        return self.corrections(table, docs) if self.corrections else docs

    def corrected(self, corrections: Corrections) -> "Tagger":
        """This tagger, with the user's own names and limits."""
        reopen = self.reopen and partial(_corrected, self.reopen, corrections)
        return replace(self, corrections=corrections, reopen=reopen)

    def loaded(self) -> "Tagger":
        """This tagger with every member in memory. In training, they stay `OnDisk` till needed."""

        def load(model: Predictor) -> Predictor:
            return model.load() if isinstance(model, OnDisk) else model

        members = {name: list(map(load, models)) for name, models in self.members.items()}
        return replace(self, members=members, student=self.student and load(self.student))

    def save(self, folder: str | Path) -> None:
        """Save as data only, with all that tagging needs."""
        if self.corrections:
            raise TaskkitError(
                "a saved model holds no `gazetteer`, `stop` or `min_confidence`. "
                "Load the tagger without them to save it."
            )
        whole = self.loaded()
        kinds = {name: list(map(kind_of, models)) for name, models in whole.members.items()}
        with sealing(Path(folder), KIND) as draft:
            self.lexicon.save(draft)
            system = {"members": kinds, "post": asdict(self.post), "reserve": dict(self.reserve)}
            write_json(draft / "system.json", system)
            if self.agreement:
                write_json(draft / "agreement.json", asdict(self.agreement))
            parts: dict[Path, Any] = {
                _member_folder(draft, number, copy): model
                for number, models in enumerate(whole.members.values())
                for copy, model in enumerate(models)
            } | {draft / name: getattr(whole, name) for name in ("stacker", "typer", "student")}
            for path, part in parts.items():
                if part is not None:
                    path.mkdir(parents=True)
                    part.save(path)

    @classmethod
    def load(cls, folder: str | Path, plugins: Iterable[str | Path] = ()) -> "Tagger":
        """Open a model that any release saved. `plugins` define its own columns and members."""
        return _open(up_to_date(Path(folder), KIND, migrate_model), tuple(map(Path, plugins)))

    @classmethod
    def ready_made(cls) -> "Tagger":
        """The tagger that comes with taskkit."""
        return cls(Lexicon.load(ready.FOLDER), {"ready": [ready.shipped()]}, reopen=cls.ready_made)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return (self.reopen, ()) if self.reopen else super().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        labels, language = list(self.description.labels), "+".join(self.description.languages)
        return f"Tagger(members={list(self.members)}, {labels=}, {language=})"


def _open(seal: Seal, plugins: tuple[Path, ...]) -> Tagger:
    """Everything is read now, so that saving another model in the folder changes nothing."""
    folder = seal.folder
    with seal.unbroken():
        load_plugins(plugins)
        lexicon, saved = Lexicon.load(folder), read_json(folder / "system.json")
        members = {
            name: [
                OnDisk(k, _member_folder(folder, number, n), plugins) for n, k in enumerate(kinds)
            ]
            for number, (name, kinds) in enumerate(saved["members"].items())
        }
        tally, student = folder / "agreement.json", folder / "student"
        return Tagger(
            lexicon,
            members,
            Stacker.load(folder / "stacker") if len(members) > 1 else None,
            msgspec.convert(saved["post"], PostProcessing),
            Typer.load(folder / "typer") if lexicon.description.types else None,
            Agreement(**read_json(tally)) if tally.exists() else None,
            OnDisk("crf", student, plugins) if student.exists() else None,
            partial(_open, seal, plugins),
            saved.get("reserve", {}),
        ).loaded()


def _corrected(reopen: Callable[[], Tagger], corrections: Corrections) -> Tagger:
    return reopen().corrected(corrections)


def _member_folder(model: Path, number: int, copy: int) -> Path:
    return model / "members" / f"{number}.{copy}"
