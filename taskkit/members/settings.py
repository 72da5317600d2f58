"""Settings of the neural members, kept apart so that reading them does not import torch."""

from dataclasses import dataclass
from pathlib import Path

from taskkit.storage.settings import at_least


@dataclass(frozen=True)
class NerSettings:
    """`epochs` of 0 suits the number to the size of the data."""

    epochs: int = 0
    hidden_size: int = 128
    learning_rate: float = 4e-3

    def __post_init__(self) -> None:
        at_least(self, epochs=0, hidden_size=1, learning_rate=0)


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

    models: tuple[str, ...] = ("FacebookAI/roberta-base",)
    seeds: int = 1
    epochs: int = 0
    learning_rate: float = 1e-4
    frozen: float = 0.34

    def __post_init__(self) -> None:
        at_least(self, seeds=1, epochs=0, learning_rate=0, frozen=0)
        if self.frozen > 1:
            raise ValueError(f"frozen must be at most 1, not {self.frozen}.")
        if not self.models:
            raise ValueError("models must name at least one encoder.")

    def runs(self, folder: Path | None) -> list[EncoderRun]:
        """A run for each model and seed. Local models are looked for in `folder`."""
        paths = ((folder or Path()) / Path(model).expanduser() for model in self.models)
        models = [p if p.is_dir() else model for p, model in zip(paths, self.models, strict=True)]
        return [
            EncoderRun(model, seed, self.epochs, self.learning_rate, self.frozen)
            for model in models
            for seed in range(self.seeds)
        ]
