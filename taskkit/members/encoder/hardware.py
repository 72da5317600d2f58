"""Where an encoder runs, in what precision, and how fast."""

import time
from functools import cache

import torch

from taskkit.members.threads import torch_threads


def best_hardware() -> tuple[str, torch.dtype]:
    """A GPU if there is one, and bfloat16 if the device computes in it."""
    if torch.cuda.is_available():
        device, is_half = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    elif torch.backends.mps.is_available():
        device, is_half = "mps", False  # bfloat16 depends on the chip and on the release of macOS
    else:
        device, is_half = "cpu", torch.cpu._is_avx512_bf16_supported()
    return device, torch.bfloat16 if is_half else torch.float32


@cache
def operations_per_second(threads: int) -> float:
    """The pace of a product as large as one layer's in training, at its best of a few tries."""
    device, dtype = best_hardware()
    pieces, weights = (torch.ones(rows, 768, device=device, dtype=dtype) for rows in (512, 3072))
    times = []
    with torch_threads(threads):
        for _ in range(4):
            began = time.perf_counter()
            (pieces @ weights.T)[0, 0].item()  # reading a number waits for a GPU
            times.append(time.perf_counter() - began)
    return 2 * pieces.numel() * len(weights) / min(times)
