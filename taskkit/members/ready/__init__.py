"""The ready-made tagger: a small CRF distilled from slower teachers. See `docs/ready-made.md`."""

from dataclasses import dataclass
from pathlib import Path

from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.crf import Crf

FOLDER = Path(__file__).with_name("model")


@dataclass(frozen=True)
class Ready:
    """As a member, it learns nothing from the task, and keeps to its own lexicon."""

    crf: Crf
    lexicon: Lexicon

    @classmethod
    def fit(cls, training: Training, settings: None = None) -> Ready:
        """The shipped tagger, whatever the training."""
        return cls.load(FOLDER)

    def predict(self, table: Table) -> Prediction:
        """Its CRF's prediction, on the task's tokens and its own columns."""
        return self.crf.predict(Table(table.batch, self.lexicon))

    def save(self, folder: Path) -> None:
        """Write it whole, so that a later release's tagger does not take its place."""
        self.crf.save(folder)
        self.lexicon.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Ready:
        """What `save` wrote, or the shipped one from `FOLDER`."""
        return cls(Crf.load(folder), Lexicon.load(folder))
