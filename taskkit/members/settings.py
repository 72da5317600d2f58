"""Settings of the neural members, kept apart so that reading them does not import torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from taskkit.storage.settings import Amount, Count, Names, Positive, Share
from taskkit.text.frequency import ENGLISH

_FOR_ENGLISH, _FOR_ANY = "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"


@dataclass(frozen=True)
class NerSettings:
    """`epochs` of 0 suits the number to the size of the data."""

    epochs: Count = 0
    hidden_size: Positive = 128
    learning_rate: Amount = 4e-3


@dataclass(frozen=True)
class EncoderRun:
    """One fine-tuning: a model's name on the hub, or its folder."""

    model: str | Path
    seed: int
    epochs: int
    learning_rate: float
    frozen: float


@dataclass(frozen=True)
class EncoderSettings:
    """Which encoders to fine-tune and average.

    Attributes:
        models: Names on the Hugging Face hub, or local folders. By default, one that has read
            the task's languages.
        seeds: How many times to fine-tune each.
        epochs: 0 suits the number to the size of the data.
        frozen: The share of the layers, from the bottom, that is left as pretrained.
    """

    models: Names | None = None
    seeds: Positive = 1
    epochs: Count = 0
    learning_rate: Amount = 1e-4
    frozen: Share = 0.34

    def runs(self, folder: Path | None, languages: Sequence[str]) -> list[EncoderRun]:
        """A run for each model and seed. Local models are looked for in `folder`."""
        names = self.models or (_FOR_ENGLISH if tuple(languages) == (ENGLISH,) else _FOR_ANY,)
        paths = ((folder or Path()) / Path(name).expanduser() for name in names)
        models = [path if path.is_dir() else name for path, name in zip(paths, names, strict=True)]
        return [
            EncoderRun(model, seed, self.epochs, self.learning_rate, self.frozen)
            for model in models
            for seed in range(self.seeds)
        ]
