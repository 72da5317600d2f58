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
from taskkit.members.encoder.hardware import best_hardware
from taskkit.members.encoder.network import Network
from taskkit.members.encoder.plan import Plan
from taskkit.members.encoder.windows import Window
from taskkit.progress import log
from taskkit.text.bio import NO_TYPE, TAG_NAMES

_BATCH = 16
_NEW_RATE = 10  # times the rest's, for the weights that are not pretrained
_TYPICAL_TOKENS = 400  # in a batch; a fixed divisor weighs short and long texts' tokens alike
_TYPE_WEIGHT = 0.5  # finding a place matters more than typing it
_LAYER = re.compile(r"\blayers?\.(\d+)\.")


def fine_tune(
    network: Network, examples: list[Window], codes: Array, gold: Array, plan: Plan, seed: int
) -> None:
    """AdamW with a linear schedule, on full-precision copies of the weights.

    `gold` has a row for each token: its tag, and its type or `NO_TYPE`. Keeping the model itself in
    bfloat16 spares the casts that autocast would repeat at each step.
    """
    _economise(network.model, plan)
    device, dtype = best_hardware()
    names = [name for name, weight in network.named_parameters() if weight.requires_grad]
    masters = [
        network.get_parameter(n).detach().to(device, torch.float32, copy=True) for n in names
    ]
    weights = list(map(network.to(device, dtype).get_parameter, names))
    groups: list[dict[str, Any]] = [
        {"params": [], "lr": plan.learning_rate * times} for times in (1, _NEW_RATE)
    ]
    for name, master in zip(names, masters, strict=True):
        master.grad = torch.zeros_like(master)
        groups[name.startswith(("hints.", "model.classifier."))]["params"].append(master)

    steps, shuffler = plan.epochs * math.ceil(len(examples) / _BATCH), random.Random(seed)
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
    network.train()
    for _ in range(plan.epochs):
        examples.sort(key=lambda window: len(window.ids) + 4 * shuffler.random())  # little padding
        batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
        for batch in shuffler.sample(batches, len(batches)):
            wanted = torch.tensor(np.concatenate([gold[window.tokens] for window in batch]))
            loss = _loss(network(batch, codes), wanted.long().to(device))
            (loss / _TYPICAL_TOKENS).backward()
            _update(weights, masters, optimiser)
            schedule.step()
            if schedule.last_epoch % 100 == 0:
                log.info("  encoder: step %d of %d", schedule.last_epoch, steps)
    network.eval()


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


def _economise(model: Any, plan: Plan) -> None:
    """Freeze the embeddings and lowest layers, and turn off dropout inside attention."""
    for name, weight in model.named_parameters():
        layer = _LAYER.search(name)
        weight.requires_grad = int(layer[1]) >= plan.frozen if layer else "embeddings" not in name
    for name, module in model.named_modules():
        if name.endswith("self.dropout"):  # it rules out the fused attention kernel
            module.p = 0.0
