"""The ready-made tagger: a small network taught by slower taggers. See `docs/ready-made.md`."""

from dataclasses import dataclass, replace
from pathlib import Path

from taskkit.features.lexicon import DESCRIPTION, Lexicon
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.crf import Crf
from taskkit.members.small.model import VECTORS, Small

FOLDER = Path(__file__).with_name("model")

#: In `FOLDER`: the `fingerprints` of the texts that it or a teacher learned from.
SEEN = "seen.npy"


def shipped() -> Small:
    """The network. Its lexicon is in `FOLDER` too."""
    return Small.load(FOLDER, VECTORS)


@dataclass(frozen=True)
class Ready:
    """As a member, it goes on to learn from the task's labels.

    Attributes:
        model: In what release 0.1.0 saved, a CRF.
        lexicon: The one that it was trained with, unless that is the system's too.
    """

    model: Small | Crf
    lexicon: Lexicon | None

    @classmethod
    def fit(cls, training: Training, settings: None = None) -> Ready:
        """The shipped tagger, trained further."""
        own = Lexicon.load(FOLDER)
        is_shared = own.gazetteer.digest == training.lexicon.gazetteer.digest
        return cls(Small.fit(replace(training, lexicon=own), FOLDER), None if is_shared else own)

    def predict(self, table: Table) -> Prediction:
        """Its model's prediction, on the task's tokens and its own columns."""
        return self.model.predict(Table(table.batch, self.lexicon) if self.lexicon else table)

    def save(self, folder: Path) -> None:
        """Write it whole, so that a later release's tagger does not take its place."""
        for part in filter(None, (self.model, self.lexicon)):
            part.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Ready:
        """What `save` wrote."""
        model = (Crf if (folder / "crf.json").exists() else Small).load(folder)
        return cls(model, Lexicon.load(folder) if (folder / DESCRIPTION).exists() else None)
