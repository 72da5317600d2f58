"""A task: its files, its settings, and the documents of each split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from taskkit.choices import Metric
from taskkit.doc import UNTYPED, Doc, without_labels
from taskkit.errors import TaskkitError, unknown_name
from taskkit.features.lexicon import Lexicon
from taskkit.formats import unaligned_words
from taskkit.formats.entity_types import with_one_spelling
from taskkit.formats.outputs import check_output
from taskkit.formats.samples import Sample
from taskkit.gazetteer.sources import SOURCES_FILE, Recipe, default_recipe
from taskkit.members.base import Training
from taskkit.members.plugins import load_plugins, module_file
from taskkit.paths import shipped
from taskkit.progress import log
from taskkit.storage.digests import digest
from taskkit.tasks.corpora import corpus_file, known_tasks
from taskkit.tasks.layout import (
    SAMPLE_SUBMISSION,
    SETTINGS_FILE,
    is_reserved,
    is_task,
    settings_file,
    split_files,
)
from taskkit.tasks.settings import Settings, listed
from taskkit.tasks.splits import Splits, with_text
from taskkit.text.contacts import without_contacts
from taskkit.text.languages import codes_of, languages_of, names_of

SAMPLE = "sample"


@dataclass(frozen=True)
class Task:
    """A task.

    Attributes:
        folder: Holds its own settings and lists. A public corpus has none.
        data: The folder of public corpora, if one was named.
        features: Its own `features/`, if it has one.
    """

    name: str
    files: Mapping[str, Sequence[Path]]
    settings: Settings = Settings()
    folder: Path | None = None
    data: Path | None = None
    features: Path | None = None

    @classmethod
    def open(cls, name: str | Path, data: str | Path | None = None, **settings: Any) -> Task:
        """The task in the folder `name`, or the known task of that name, read from `data`.

        Any `settings` that are set replace the task's own.
        """
        folder, known, root = Path(name), known_tasks(), Path(data) if data else None
        if name in known and not is_task(folder):
            splits = known[str(name)].items()
            found = {s: [corpus_file(f, root) for f in files] for s, files in splits}
            return cls(str(name), found, data=root).with_settings(**settings)
        if name == SAMPLE and not folder.is_dir():
            folder = shipped(SAMPLE)
        if not folder.is_dir():
            raise unknown_name("task or folder", str(name), [SAMPLE, *known])
        own = Settings.read(toml) if (toml := settings_file(folder)) else Settings()
        features = folder / "features" if (folder / "features").exists() else None
        files = split_files(folder, own.files)
        task = cls(folder.resolve().name, files, own, folder, root, features)
        if task.sample:
            metric: Metric = "wer" if task.sample.format == "zindi" else "mean-f"
            defaults = Settings(format=task.sample.format, metric=metric)
            task = replace(task, settings=Settings.read(toml, defaults) if toml else defaults)
        return task.with_settings(**settings)

    def with_settings(self, **settings: Any) -> Task:
        """This task with other top-level settings. One that is None or empty is left as it is."""
        given = {name: value for name, value in settings.items() if value}
        return replace(self, settings=replace(self.settings, **given))

    @property
    def is_named(self) -> bool:
        """Whether it is one of the tasks that taskkit knows by name."""
        return self.folder is None or self.folder.resolve() == shipped(SAMPLE).resolve()

    def describe(self) -> list[str]:
        """What each file of a task folder was taken for."""
        named = [split for split, files in self.files.items() if files and self.folder]
        return [f"{split.replace('_', ' ')}: {self._splits.names(split)}" for split in named]

    @cached_property
    def sample(self) -> Sample | None:
        """The competition's sample submission."""
        return next(map(Sample.read, self.files.get(SAMPLE_SUBMISSION, ())), None)

    @cached_property
    def train(self) -> list[Doc]:
        """The training rows that have a text."""
        rows, files = (
            self._splits.rows("train", "are left out of training"),
            self._splits.names("train"),
        )
        docs = with_text(rows)
        if not any(doc.locations for doc in docs):
            lack = "no location in it" if docs else "no rows"
            raise TaskkitError(
                f"{files} has {lack}. Training needs tweets with labelled places; "
                "if it has entities, check `location_types` in task.toml."
            )
        if lost := sum(len(unaligned_words(doc)) for doc in docs):
            log.info("%s: %d words are not in their tweets; see `taskkit unaligned`", files, lost)
        return docs

    @cached_property
    def dev(self) -> list[Doc]:
        """Every row of the dev split, if there is one, with its labels."""
        return self._splits.rows("dev", "get the empty answer") if self.files.get("dev") else []

    @cached_property
    def test(self) -> list[Doc]:
        """Every row of the test split, without any labels that its file has."""
        if not (docs := self._splits.rows("test", "get the empty answer")):
            raise TaskkitError(f"{self._splits.names('test')} has no rows to tag.")
        return without_labels(docs)

    @cached_property
    def unlabelled(self) -> list[Doc]:
        """The unlabelled rows that have a text."""
        docs = (
            self._splits.rows("unlabelled", "are left out") if self.files.get("unlabelled") else []
        )
        return without_labels(with_text(docs))

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The codes of its languages, the main one first: as set, or else as found in training."""
        if self.settings.language:
            return codes_of(self.settings.language, SETTINGS_FILE)
        found = languages_of([doc.text for doc in self.train])
        log.info(
            "language: %s (%s), found from the training text", names_of(found), ", ".join(found)
        )
        return found

    def split(self, name: str) -> list[Doc]:
        """The rows of `train`, `dev` or `test`. A split that has no file is refused."""
        if name not in ("train", "dev", "test"):
            raise unknown_name("split", name, ("train", "dev", "test"))
        self._splits.names(name)
        return list(getattr(self, name))

    @cached_property
    def plugins(self) -> tuple[Path, ...]:
        """The competitor's Python files, loaded."""
        classes = (str(own["class"]) for own in self.settings.members.values() if "class" in own)
        modules = [*self.settings.plugins, *(name.rpartition(":")[0] for name in classes)]
        paths = tuple(module_file(name, self.folder or Path()) for name in filter(None, modules))
        load_plugins(paths)
        return paths

    def training(self, with_dev: bool = False, lexicon: Lexicon | None = None) -> Training:
        """What the members learn from, with no phone number or e-mail address in it.

        A model that is to be trained further brings its own `lexicon`, in place of the task's.
        """
        docs = list(map(without_contacts, self.train + with_text(self.dev if with_dev else [])))
        unlabelled = list(map(without_contacts, self.unlabelled))
        docs, labels = with_one_spelling(docs) if self.settings.typed else (docs, (UNTYPED,))
        if lexicon:
            lexicon = replace(
                lexicon, description=lexicon.description.after(labels, self.languages)
            )
        else:
            lists = self.features, self._recipe(), self._normalisation()
            lexicon = Lexicon.build(*lists, labels, self.languages, [doc.text for doc in docs])
        return Training(docs, lexicon, unlabelled, self.features, self.plugins, self.settings.seed)

    def digest(self) -> str:
        """A hash of every file that the task reads."""
        lists = self.features, shipped("features"), self._recipe().key(), self._normalisation()
        names = [path.name for path in chain(*self.files.values())]  # they decide how it is read
        return digest(self.files, names, self.plugins, lists)

    def check_not_input(self, output: Path) -> None:
        """Refuse an `output` that the task reads, or would read if it were there."""
        if self.folder and is_reserved(self.folder, output):
            raise TaskkitError(f"{output} is one of the task's own files. Write somewhere else.")
        named = chain(*(listed(own.get("predictions")) for own in self.settings.members.values()))
        others = [
            *((self.folder or Path()) / name for name in named),
            *self.plugins,
            *self._recipe().files(),
            *((self.folder or Path()) / name for name in self.settings.cllda.dictionaries),
            self._normalisation(),
        ]
        check_output(output, [*chain(*self.files.values()), *filter(None, others)])

    def path(self, name: str) -> Path:
        """A file that the settings name."""
        path = (self.folder or Path()) / Path(name).expanduser()
        if not path.exists():
            raise TaskkitError(f"{SETTINGS_FILE} names {path}, which does not exist.")
        return path

    def _recipe(self) -> Recipe:
        own = self.folder and self.folder / "gazetteer" / SOURCES_FILE
        return Recipe.read(own) if own and own.exists() else default_recipe()

    def _normalisation(self) -> Path | None:
        return self.path(name) if (name := self.settings.normalisation) else None

    @cached_property
    def _splits(self) -> Splits:
        return Splits(self.files, self.settings, self.folder or Path())
