"""A Hugging Face model with its hints: windows of word pieces in, each token's logits out."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
import torch

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.members.encoder.hints import Hints
from taskkit.members.encoder.windows import Window


class Network(torch.nn.Module):
    """A `model` for token classification. One with `token_roles` has a set of outputs for each."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        self.hints: Hints | None = None

    @property
    def roles(self) -> int:
        """How many sets of outputs it has."""
        return getattr(self.model.config, "token_roles", 0) or 1

    def codes(self, table: Table) -> Array:
        """What `forward` needs to know of each token, besides its pieces."""
        return self.hints.codes(table) if self.hints else np.empty((len(table.batch), 0), int)

    def forward(self, batch: Sequence[Window], codes: Array) -> torch.Tensor:
        """The logits of the tokens that the windows label, end to end."""
        model, sizes = self.model, torch.tensor([len(window.ids) for window in batch])
        rows = [torch.tensor(window.ids) for window in batch]
        ids = torch.nn.utils.rnn.pad_sequence(rows, True, model.config.pad_token_id or 0)
        mask = torch.arange(ids.shape[1]) < sizes[:, None]
        owners = np.repeat(np.arange(len(batch)), [len(window.pieces) for window in batch])
        _, *parts = zip(*batch, strict=True)
        tokens, pieces, roles = map(np.concatenate, parts)
        with self.hints.given(owners, pieces, codes[tokens]) if self.hints else nullcontext():
            logits = model(ids.to(model.device), attention_mask=mask.to(model.device)).logits
        logits = torch.as_tensor(logits[owners, pieces]).float()
        if self.roles == 1:
            return logits
        return logits.view(len(roles), self.roles, -1)[np.arange(len(roles)), roles]
