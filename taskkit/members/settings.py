"""Settings of the neural members, kept apart so that reading them does not import torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from taskkit.storage.settings import Amount, Count, Names, Positive, Share
from taskkit.text.frequency import ENGLISH

# MiniLM is small and blind to case, so it errs in other places than RoBERTa does.
_FOR_ENGLISH = ("FacebookAI/roberta-base", "sentence-transformers/all-MiniLM-L6-v2")
_FOR_ANY = ("FacebookAI/xlm-roberta-base",)
_LARGE_FOR_ENGLISH, _LARGE_FOR_ANY = "FacebookAI/roberta-large", "FacebookAI/xlm-roberta-large"
_THOROUGH_SEEDS = 3


@dataclass(frozen=True)
class NerSettings:
    """`epochs` of 0 suits the number to the size of the data."""

    epochs: Count = 0
    hidden_size: Positive = 128
    learning_rate: Amount = 4e-3


@dataclass(frozen=True)
class EncoderRun:
    """One fine-tuning of a model, by its name on the hub or its folder.

    Attributes:
        thorough: Whether to spare no time on a large task, as the `max` system does.
    """

    model: str | Path
    seed: int
    epochs: int
    learning_rate: float | None
    frozen: float | None
    layers: float | None
    thorough: bool


@dataclass(frozen=True)
class EncoderSettings:
    """Which encoders to fine-tune and average. What is left unset is suited to model and task.

    Attributes:
        models: Names on the Hugging Face hub, or local folders. By default, ones that have read
            the task's languages.
        seeds: How many times to fine-tune each.
        layers: The share of the layers, from the bottom, that is kept.
        frozen: The share of those, from the bottom, that is left as pretrained.
    """

    models: Names | None = None
    seeds: Positive | None = None
    epochs: Count = 0
    learning_rate: Amount | None = None
    frozen: Share | None = None
    layers: Share | None = None

    def runs(
        self, folder: Path | None, languages: Sequence[str], thorough: bool = False
    ) -> list[EncoderRun]:
        """A run for each model and seed. Local models are looked for in `folder`."""
        is_english = tuple(languages) == (ENGLISH,)
        large = [_LARGE_FOR_ENGLISH if is_english else _LARGE_FOR_ANY] if thorough else []
        names = self.models or (*large, *(_FOR_ENGLISH if is_english else _FOR_ANY))
        paths = ((folder or Path()) / Path(name).expanduser() for name in names)
        models = [path if path.is_dir() else name for path, name in zip(paths, names, strict=True)]
        options = self.epochs, self.learning_rate, self.frozen, self.layers, thorough
        seeds = range(self.seeds or (_THOROUGH_SEEDS if thorough else 1))
        return [EncoderRun(model, seed, *options) for model in models for seed in seeds]
