"""A trained system: text in, locations out."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from taskkit.doc import Doc
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.members.base import Prediction
from taskkit.members.crf import Crf
from taskkit.members.plugins import load_plugin
from taskkit.pipeline.fitting import Fitted
from taskkit.pipeline.postprocessing import PostProcessing
from taskkit.pipeline.stacking import average, stacker_inputs
from taskkit.pipeline.streams import as_docs, stream
from taskkit.storage.sealed import MANIFEST, read_json, sealing, verify, write_json
from taskkit.text.batch import Batch


@dataclass(frozen=True)
class Tagger:
    """Members, the stacker over them if there are several, and post-processing.

    Attributes:
        members: By name, the models whose probabilities are averaged to make each member.
    """

    lexicon: Lexicon
    members: Mapping[str, Sequence[Fitted]]
    stacker: Crf | None = None
    post: PostProcessing = PostProcessing()

    def tag(self, texts: Iterable[str | Doc]) -> list[Doc]:
        """A `Doc` with its `locations` for each text, in order."""
        return list(stream(self, as_docs(texts)))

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
        if self.stacker is None:
            return average(list(members.values()))
        return self.stacker.predict(table, stacker_inputs(members.values()))

    def for_streams(self) -> "Tagger":
        """This tagger with its members kept in memory, and their predictions not cached."""
        members = {
            name: [replace(model, cached=False) for model in models]
            for name, models in self.members.items()
        }
        return replace(self, members=members)

    def save(self, folder: str | Path) -> None:
        """Save as data only, with all that tagging needs."""
        with sealing(Path(folder), "model") as draft:
            self.lexicon.save(draft)
            for number, models in enumerate(self.members.values()):
                for copy, model in enumerate(models):
                    target = _member_folder(draft, number, copy)
                    shutil.copytree(model.folder, target, ignore=shutil.ignore_patterns(MANIFEST))
            if self.stacker:
                (draft / "stacker").mkdir()
                self.stacker.save(draft / "stacker")
            kinds = {
                name: [model.kind for model in models] for name, models in self.members.items()
            }
            write_json(draft / "system.json", {"members": kinds, "post": asdict(self.post)})

    @classmethod
    def load(cls, folder: str | Path, plugins: Iterable[str | Path] = ()) -> "Tagger":
        """Open a saved model. `plugins` are the files that define its own columns and members."""
        folder, files = Path(folder), tuple(map(Path, plugins))
        verify(folder, "model")
        for file in files:
            load_plugin(file)
        saved = read_json(folder / "system.json")
        members = {
            name: [
                Fitted(kind, _member_folder(folder, number, copy), files)
                for copy, kind in enumerate(kinds)
            ]
            for number, (name, kinds) in enumerate(saved["members"].items())
        }
        stacker = Crf.load(folder / "stacker") if len(members) > 1 else None
        post = PostProcessing(**{key: tuple(value) for key, value in saved["post"].items()})
        return cls(Lexicon.load(folder), members, stacker, post)


def _member_folder(model: Path, number: int, copy: int) -> Path:
    return model / "members" / f"{number}.{copy}"
