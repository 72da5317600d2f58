"""The small network as a member."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.features.vocabulary import Vocabulary
from taskkit.members.base import Prediction, Training
from taskkit.members.small.inputs import COLUMNS, Inputs
from taskkit.members.small.lessons import Lessons, Pace, lessons_of
from taskkit.storage.values import read_json, write_array, write_json
from taskkit.text.bio import BEGIN, INSIDE, OUTSIDE, TAG_NAMES, tags_of
from taskkit.text.wordtable import WordTable

#: The folder of the shipped word vectors.
VECTORS = Path(__file__).parent

_LEAST_USES = 3  # of a word or other value, for it to get a vector of its own


@dataclass(frozen=True, eq=False, repr=False)
class Small:
    """Pretrained word `vectors`, and a network: its `vocabulary`, ONNX `graph` and `weights`."""

    vectors: WordTable
    vocabulary: Vocabulary = Vocabulary()
    graph: bytes = b""
    weights: Mapping[str, Array] = field(default_factory=dict)

    @classmethod
    def untrained(cls) -> Small:
        """One that has only the shipped word vectors."""
        return cls(WordTable.read(VECTORS, "vectors"))

    @classmethod
    def fit(cls, training: Training, start: Path | None = None) -> Small:
        """Learn from the labels and the `taught` texts: afresh, or from the network in `start`."""
        lessons = lessons_of(training, with_copies=not start)
        if not start:
            return cls.untrained().taken_through(lessons, training, Pace())
        begun, batch = cls.load(start, VECTORS), training.table.batch
        is_wrong = begun.predict(training.table).tags != tags_of(batch)
        pace = Pace.further(len(set(batch.owners[is_wrong])))
        if training.types:  # it has no weights for them to fall back on
            pace = pace._replace(trust=1.0)
        return begun.taken_through(lessons, training, pace)

    def taken_through(self, lessons: Lessons, training: Training, pace: Pace) -> Small:
        """This network after more training. It gains the words that `training` often uses."""
        from taskkit.members.small.network import Network, export  # tagging needs no torch
        from taskkit.members.small.training import train

        known = Table.of([*training.docs, *training.taught], training.lexicon)
        grown = replace(self, vocabulary=self.vocabulary.grown(known, COLUMNS, _LEAST_USES))
        sizes = len(grown.vocabulary.values), self.vectors.numbers.shape[1], len(training.types)
        network = Network.starting_from(self.weights, *sizes, training.seed)
        train(network, grown._inputs, lessons, training, pace)
        graph = self.graph if self.graph and not training.types else export(network)
        return replace(grown, graph=graph, weights=network.arrays())

    def predict(self, table: Table) -> Prediction:
        """Each token's chances of O, B and I, and of each type if it has learned them."""
        size = len(table.batch)
        probabilities, tags = np.zeros((size, len(TAG_NAMES))), np.zeros(size, np.int8)
        probabilities[:, OUTSIDE] = 1
        if not size:
            return Prediction(probabilities, tags)
        inputs = self._inputs(table)
        passed, logits = self._session.run(None, {**self.weights, **inputs._asdict()})
        of_tags, of_types = map(_softmax, np.split(logits, [len(TAG_NAMES)], axis=1))
        _lead_into_insides(of_tags, inputs.positions[passed])
        probabilities[passed], tags[passed], _ = Prediction.from_probabilities(of_tags)
        types = np.zeros((size, of_types.shape[1]), np.float32)
        types[passed] = of_types
        return Prediction(probabilities, tags, types if of_types.shape[1] else None)

    def _inputs(self, table: Table) -> Inputs:
        return Inputs.of(table, self.vocabulary, self.vectors)

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # several cores are put to use by processes
        return onnxruntime.InferenceSession(self.graph, options, ["CPUExecutionProvider"])

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Small, (self.vectors, self.vocabulary, self.graph, self.weights)  # with no session

    def save(self, folder: Path) -> None:
        """Write it into `folder`. Training left the weights with no more than 16 bits each."""
        self.vectors.write(folder, "vectors")
        (folder / "network.onnx").write_bytes(self.graph)
        about = {"vocabulary": self.vocabulary.values, "weights": list(self.weights)}
        write_json(folder / "network.json", about)
        for number, weight in enumerate(self.weights.values()):
            write_array(folder / f"weights.{number}.npy", weight.astype(np.float16))

    @classmethod
    def load(cls, folder: Path, vectors: Path | None = None) -> Small:
        """What `save` wrote. The word vectors may be in another folder."""
        about = read_json(folder / "network.json")
        weights = {
            name: np.load(folder / f"weights.{number}.npy").astype(np.float32)
            for number, name in enumerate(about["weights"])
        }
        graph, vocabulary = (folder / "network.onnx").read_bytes(), Vocabulary(about["vocabulary"])
        return cls(WordTable.read(vectors or folder, "vectors"), vocabulary, graph, weights)


def _lead_into_insides(chances: Array, positions: Array) -> None:
    """Tokens are decided alone. Make each as likely a place as the next is to be an I, at least."""
    next_inside = np.roll(chances[:, INSIDE], -1) * (np.roll(positions, -1) == positions + 1)
    inside = chances[:, BEGIN:].sum(axis=1)
    wanted = np.maximum(inside, next_inside)
    chances[:, BEGIN:] *= (wanted / inside.clip(1e-20))[:, None]
    chances[:, OUTSIDE] = 1 - wanted


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True, initial=-np.inf))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
