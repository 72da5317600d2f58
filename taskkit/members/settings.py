"""Settings of the neural members, kept apart so that reading them does not import torch."""

from dataclasses import dataclass
from pathlib import Path

from taskkit.storage.settings import Amount, Count, Names, Positive, Share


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
        models: Names on the Hugging Face hub, or local folders.
        seeds: How many times to fine-tune each.
        epochs: 0 suits the number to the size of the data.
        frozen: The share of the layers, from the bottom, that is left as pretrained.
    """

    models: Names = ("FacebookAI/roberta-base",)
    seeds: Positive = 1
    epochs: Count = 0
    learning_rate: Amount = 1e-4
    frozen: Share = 0.34

    def runs(self, folder: Path | None) -> list[EncoderRun]:
        """A run for each model and seed. Local models are looked for in `folder`."""
        paths = ((folder or Path()) / Path(model).expanduser() for model in self.models)
        models = [p if p.is_dir() else model for p, model in zip(paths, self.models, strict=True)]
        return [
            EncoderRun(model, seed, self.epochs, self.learning_rate, self.frozen)
            for model in models
            for seed in range(self.seeds)
        ]
