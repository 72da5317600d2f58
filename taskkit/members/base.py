"""What every member is given, and what it gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc, Span
from taskkit.features.files import feature_file
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.features.templates import Templates, read_templates
from taskkit.text.batch import Batch
from taskkit.text.bio import OUTSIDE, TAG_NAMES, segments_of, tags_of, with_spans


class Prediction(NamedTuple):
    """For each token of a batch: the probabilities of O, B and I, and the tag on the best path."""

    probabilities: Array
    tags: Array

    @classmethod
    def from_probabilities(cls, probabilities: Array) -> "Prediction":
        """A token is in a location if that is likelier than not."""
        inner = probabilities[:, 1:].argmax(axis=1) + 1
        return cls(probabilities, (inner * (probabilities[:, OUTSIDE] < 0.5)).astype(np.int8))

    @classmethod
    def from_tags(cls, tags: Array) -> "Prediction":
        return cls(np.eye(len(TAG_NAMES))[tags], tags)

    @classmethod
    def from_spans(cls, batch: Batch, spans: Iterable[Iterable[Span]]) -> "Prediction":
        """From each document's spans, for a member that has no probabilities."""
        return cls.from_tags(tags_of(batch, spans))

    @property
    def in_location(self) -> Array:
        """Each token's probability of being part of a location."""
        return 1 - self.probabilities[:, OUTSIDE]

    def take(self, tokens: Array) -> "Prediction":
        return Prediction(self.probabilities[tokens], self.tags[tokens])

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
    """

    docs: Sequence[Doc]
    lexicon: Lexicon
    unlabelled: Sequence[Doc] = ()
    features: Path | None = None
    plugins: tuple[Path, ...] = ()
    seed: int = 0
    threads: int = 1

    @cached_property
    def table(self) -> Table:
        """The tokens and feature columns of `docs`."""
        return Table(Batch.of(self.docs), self.lexicon)

    def templates(self, names: Iterable[str]) -> Templates:
        """The named template files, with column numbers read as the corpus lays them out."""
        width = next((1 + len(doc.tokens[0].columns) for doc in self.docs if doc.tokens), None)
        files = (f"{name.removesuffix('.template')}.template" for name in names)
        return read_templates([feature_file(file, self.features) for file in files], width)


class Member(Protocol):
    """A tagger that can be trained, saved as data, and stacked."""

    @classmethod
    def fit(cls, training: Training, settings: Any) -> Self: ...

    def predict(self, table: Table) -> Prediction: ...

    def save(self, folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...
