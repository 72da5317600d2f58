"""The CRF as a member."""

from dataclasses import dataclass
from pathlib import Path

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.crf.examples import Examples
from taskkit.members.crf.training import CrfSettings, train
from taskkit.members.crf.weights import Weights
from taskkit.members.lattice import best_paths, marginals, path_probabilities
from taskkit.text.bio import tags_of


@dataclass(frozen=True)
class Crf:
    """A linear-chain CRF over O, B and I."""

    weights: Weights

    @classmethod
    def fit(cls, training: Training, settings: CrfSettings, inputs: Array | None = None) -> Crf:
        """Learn from the templates' features and, for a stacker, each token's real `inputs`."""
        table, templates = training.table, training.templates(settings.templates)
        examples = Examples.of(
            table, tags_of(table.batch), templates, settings.name_dropout, inputs
        )
        return cls(train(examples, settings))

    @classmethod
    def seconds(cls, training: Training, settings: CrfSettings) -> float:
        """About how long `fit` takes on one core of a laptop."""
        return training.letters * settings.iterations * (2.5e-6 if settings.c1 else 5e-7)

    def predict(self, table: Table, inputs: Array | None = None) -> Prediction:
        """Each token's marginal probabilities, and the Viterbi path."""
        lattice = self._lattice(table, inputs)
        return Prediction(marginals(*lattice), best_paths(*lattice))

    def certainty(self, table: Table) -> Array:
        """For each text, the probability that its best path is right as a whole."""
        lattice = self._lattice(table)
        return path_probabilities(*lattice, best_paths(*lattice))

    def _lattice(self, table: Table, inputs: Array | None = None) -> tuple[Array, Array, Array]:
        return self.weights.scores(table, inputs), self.weights.transitions, table.batch.bounds

    def save(self, folder: Path) -> None:
        """Write its templates and weights into `folder`."""
        self.weights.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Crf:
        """What `save` wrote. It needs no template file, and no CRFsuite."""
        return cls(Weights.load(folder))
