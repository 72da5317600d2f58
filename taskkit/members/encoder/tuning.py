"""Fine-tunes an encoder, in half precision where the hardware has it."""

import math
import random
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from transformers import get_linear_schedule_with_warmup

from taskkit.arrays import Array
from taskkit.members.encoder.windows import Window
from taskkit.members.settings import EncoderRun
from taskkit.progress import log
from taskkit.text.bio import NO_TYPE, TAG_NAMES

_BATCH = 16
_STEPS = 400  # the default number of epochs makes about this many, within these bounds:
_EPOCHS = (2, 10)
_TYPICAL_TOKENS = 400  # in a batch; a fixed divisor weighs short and long texts' tokens alike
_TYPE_WEIGHT = 0.5  # finding a place matters more than typing it
_LAYER = re.compile(r"\blayers?\.(\d+)\.")


def on_best_hardware(model: Any) -> Any:
    """`model` on a GPU if there is one, and in bfloat16 if the device computes in it."""
    if torch.cuda.is_available():
        device, is_half = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    elif torch.backends.mps.is_available():
        device, is_half = "mps", False  # bfloat16 depends on the chip and on the release of macOS
    else:
        device, is_half = "cpu", torch.cpu._is_avx512_bf16_supported()
    return model.to(device, torch.bfloat16 if is_half else torch.float32)


def token_logits(model: Any, batch: Sequence[Window]) -> torch.Tensor:
    """The logits of the tokens that the windows label, end to end.

    A model with `token_roles` has a set of outputs for each.
    """
    sizes = torch.tensor([len(window.ids) for window in batch])
    rows = [torch.tensor(window.ids) for window in batch]
    ids = torch.nn.utils.rnn.pad_sequence(rows, True, model.config.pad_token_id or 0)
    mask = torch.arange(ids.shape[1]) < sizes[:, None]
    logits = model(ids.to(model.device), attention_mask=mask.to(model.device)).logits
    owners = np.repeat(np.arange(len(batch)), [len(window.pieces) for window in batch])
    pieces = np.concatenate([window.pieces for window in batch])
    logits = torch.as_tensor(logits[owners, pieces]).float()
    if not (count := getattr(model.config, "token_roles", 0)):
        return logits
    roles = np.concatenate([window.roles for window in batch])
    return logits.view(len(roles), count, -1)[np.arange(len(roles)), roles]


def fine_tune(model: Any, examples: list[Window], gold: Array, run: EncoderRun, seed: int) -> None:
    """AdamW with a linear schedule, on full-precision copies of the weights.

    `gold` has a row for each token: its tag, and its type or `NO_TYPE`. Keeping the model itself in
    bfloat16 spares the casts that autocast would repeat at each step.
    """
    _economise(model, run.frozen)
    masters = [weight.detach().clone() for weight in model.parameters() if weight.requires_grad]
    weights = [weight for weight in on_best_hardware(model).parameters() if weight.requires_grad]
    masters = [master.to(model.device) for master in masters]
    for master in masters:
        master.grad = torch.zeros_like(master)

    per_epoch = math.ceil(len(examples) / _BATCH)
    epochs = run.epochs or int(np.clip(round(_STEPS / per_epoch), *_EPOCHS))
    steps, shuffler = epochs * per_epoch, random.Random(seed)
    optimiser = torch.optim.AdamW(masters, run.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
    model.train()
    for _ in range(epochs):
        examples.sort(key=lambda window: len(window.ids) + 4 * shuffler.random())  # little padding
        batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
        for batch in shuffler.sample(batches, len(batches)):
            wanted = torch.tensor(np.concatenate([gold[window.tokens] for window in batch]))
            loss = _loss(token_logits(model, batch), wanted.long().to(model.device))
            (loss / _TYPICAL_TOKENS).backward()
            _update(weights, masters, optimiser)
            schedule.step()
            if schedule.last_epoch % 100 == 0:
                log.info("  encoder: step %d of %d", schedule.last_epoch, steps)
    model.eval()


def _loss(logits: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
    """Tags and types have a softmax each, so that doubt about a type does not weaken a place."""
    tags, types = logits.tensor_split([len(TAG_NAMES)], dim=1)
    loss = cross_entropy(tags, gold[:, 0], reduction="sum")
    if types.numel():
        loss += _TYPE_WEIGHT * cross_entropy(
            types, gold[:, 1], ignore_index=NO_TYPE, reduction="sum"
        )
    return loss


@torch.no_grad()
def _update(weights: Sequence[Any], masters: Sequence[Any], optimiser: torch.optim.AdamW) -> None:
    for weight, master in zip(weights, masters, strict=True):
        if weight.grad is not None:
            master.grad.copy_(weight.grad)
            weight.grad = None
    torch.nn.utils.clip_grad_norm_(masters, 1.0)
    optimiser.step()
    for weight, master in zip(weights, masters, strict=True):
        weight.copy_(master)


def _economise(model: Any, frozen: float) -> None:
    """Freeze the embeddings and lowest layers, and turn off dropout inside attention."""
    layers = int(frozen * model.config.num_hidden_layers)
    for name, weight in model.named_parameters():
        layer = _LAYER.search(name)
        weight.requires_grad = int(layer[1]) >= layers if layer else "embeddings" not in name
    for name, module in model.named_modules():
        if name.endswith("self.dropout"):  # it rules out the fused attention kernel
            module.p = 0.0
