"""What every member is given, and what it gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc, Span
from taskkit.features.files import feature_file, feature_files
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.features.templates import Templates, read_templates
from taskkit.text.batch import Batch
from taskkit.text.bio import OUTSIDE, TAG_NAMES, segments_of, tags_of, with_spans
from taskkit.text.frequency import ENGLISH


class Prediction(NamedTuple):
    """For each token of a batch: the probabilities of O, B and I, and the tag on the best path.

    Attributes:
        types: From a member that has learned them: each token's probability of each of the
            model's types, if it is in a location.
    """

    probabilities: Array
    tags: Array
    types: Array | None = None

    @classmethod
    def from_probabilities(cls, probabilities: Array, types: Array | None = None) -> Prediction:
        """A token is in a location if that is likelier than not."""
        inner = probabilities[:, 1:].argmax(axis=1) + 1
        tags = (inner * (probabilities[:, OUTSIDE] < 0.5)).astype(np.int8)
        return cls(probabilities, tags, types)

    @classmethod
    def from_tags(cls, tags: Array) -> Prediction:
        """From tags that are certain."""
        return cls(np.eye(len(TAG_NAMES))[tags], tags)

    @classmethod
    def from_spans(cls, batch: Batch, spans: Iterable[Iterable[Span]]) -> Prediction:
        """From each document's spans, for a member that has no probabilities."""
        return cls.from_tags(tags_of(batch, spans))

    @property
    def in_location(self) -> Array:
        """Each token's probability of being part of a location."""
        return 1 - self.probabilities[:, OUTSIDE]

    def take(self, tokens: Array) -> Prediction:
        """The prediction for some of the tokens."""
        return Prediction._make(part if part is None else part[tokens] for part in self)

    def docs(self, batch: Batch) -> list[Doc]:
        """The batch's documents with the predicted spans."""
        return with_spans(batch, segments_of(batch, self.tags), self.in_location)


@dataclass(frozen=True)
class Training:
    """What a member may learn from.

    Attributes:
        docs: The labelled documents.
        features: The task's own `features/` folder, if it has one.
        plugins: The competitor's Python files, which define columns and members.
        threads: How many cores one fit may use.
        taught: Texts that a teacher has labelled. A span's confidence is its chance of being right.
    """

    docs: Sequence[Doc]
    lexicon: Lexicon
    unlabelled: Sequence[Doc] = ()
    features: Path | None = None
    plugins: tuple[Path, ...] = ()
    seed: int = 0
    threads: int = 1
    taught: Sequence[Doc] = ()

    @property
    def types(self) -> tuple[str, ...]:
        """The types of location that the model is to tell apart, if there are several."""
        return self.lexicon.description.types

    @property
    def letters(self) -> int:
        """The size of `docs`, for guessing how long a fit will take."""
        return sum(len(doc.text) for doc in self.docs)

    @cached_property
    def table(self) -> Table:
        """The tokens and feature columns of `docs`."""
        return Table.of(self.docs, self.lexicon)

    def templates(self, names: Iterable[str]) -> Templates:
        """The named template files, with column numbers read as the corpus lays them out.

        Unless the text is all English, each brings its `<name>.multilingual.template`, if any.
        """
        width = next((1 + len(doc.tokens[0].columns) for doc in self.docs if doc.tokens), None)
        stems = [name.removesuffix(".template") for name in names]
        files = [feature_file(f"{stem}.template", self.features) for stem in stems]
        if self.lexicon.description.languages != (ENGLISH,):
            others = feature_files("*.multilingual.template", self.features)
            files += filter(None, (others.get(f"{stem}.multilingual.template") for stem in stems))
        return read_templates(files, width)


class Predictor(Protocol):
    """A member, or what stands for one while a system is trained."""

    def predict(self, table: Table) -> Prediction:
        """A row for each token of `table.batch`. A text's rows must not depend on other texts."""


class Member(Predictor, Protocol):
    """A tagger that can be trained, saved as data, and stacked."""

    @classmethod
    def fit(cls, training: Training, settings: Any) -> Self:
        """Learn from `training` and nothing else. The same input gives the same member."""

    def save(self, folder: Path) -> None:
        """Write all that `load` needs into an empty folder, as data and never as a pickle."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        """What `save` wrote. It must not read `folder` again later."""


class Resumable(Member, Protocol):
    """A member that can learn from more text after it has been fitted."""

    def resume(self, training: Training, settings: Any, seen: Sequence[Doc]) -> Self:
        """Learn from `training` too. `seen` are the texts that it was fitted on."""
