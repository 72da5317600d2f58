"""Tells an encoder what the CRF knows of each token: the gazetteer's view, its case and so on.

Each value of those columns has a vector. A token's are added to its first piece, where the layers
that learn begin, so nothing is passed back through the frozen ones.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.features.vocabulary import Vocabulary
from taskkit.storage.values import read_json, write_json

COLUMNS = (
    *("geo_position", "geo_kind", "geo_salience", "geo_near", "in_profile"),
    *("case", "text_case", "frequency", "container", "repeat"),
)
_STACKS = ("encoder.layer", "transformer.layer", "layers")  # as BERT, DistilBERT and ModernBERT do

#: The rows and pieces of the batch in hand, and what to add there. Each thread has its own.
_pending: ContextVar[tuple[torch.Tensor, ...] | None] = ContextVar("pending", default=None)


class Hints(torch.nn.Module):
    """A vector for each of the `vocabulary`'s values, added before the model's `layer`."""

    def __init__(self, model: Any, vocabulary: Vocabulary, layer: int) -> None:
        super().__init__()
        self.vocabulary, self.layer = vocabulary, layer
        shape = len(vocabulary.values) + 1, model.config.hidden_size
        self.vectors = torch.nn.Parameter(torch.zeros(shape))
        _layers(model)[layer].register_forward_pre_hook(_add_pending)

    @classmethod
    def of(cls, model: Any, table: Table, layer: int) -> Hints | None:
        """Hints that say nothing yet. A model with no such layer, as ALBERT, takes none."""
        vocabulary = Vocabulary().grown(table, COLUMNS)
        return cls(model, vocabulary, layer) if layer < len(_layers(model)) else None

    def codes(self, table: Table) -> Array:
        """For each token and column, the row of its vector."""
        return self.vocabulary.numbers(table, self.vocabulary.columns, slice(None))

    @contextmanager
    def given(self, rows: Array, pieces: Array, codes: Array) -> Iterator[None]:
        """Within the block, the model gets each token's `codes` at its row and piece."""
        *where, which = (torch.tensor(a, device=self.vectors.device) for a in (rows, pieces, codes))
        token = _pending.set((*where, torch.nn.functional.embedding(which, self.vectors).sum(1)))
        try:
            yield
        finally:
            _pending.reset(token)

    def save(self, folder: Path) -> None:
        """Write them beside the model's own files."""
        write_json(folder / "hints.json", {"values": self.vocabulary.values, "layer": self.layer})
        (folder / "hints.safetensors").write_bytes(save(self.state_dict()))

    @classmethod
    def load(cls, model: Any, folder: Path) -> Hints | None:
        """The hints that `model` was tuned with, if any."""
        if not (folder / "hints.json").exists():
            return None
        saved = read_json(folder / "hints.json")
        hints = cls(model, Vocabulary(saved["values"]), saved["layer"])
        hints.load_state_dict(load_file(folder / "hints.safetensors"))
        return hints


def _layers(model: Any) -> Any:
    modules = dict(model.base_model.named_modules())
    return next((modules[name] for name in _STACKS if name in modules), ())


def _add_pending(_: Any, inputs: tuple[Any, ...]) -> tuple[Any, ...] | None:
    if not (pending := _pending.get()):
        return None
    (rows, pieces, added), (hidden, *rest) = pending, inputs
    return hidden.index_put((rows, pieces), added.to(hidden.dtype), accumulate=True), *rest
