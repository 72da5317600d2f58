"""Cuts texts into the overlapping windows of word pieces that an encoder reads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from taskkit.arrays import Array
from taskkit.text.batch import Batch
from taskkit.text.tokens import is_link

_LONGEST = 256  # pieces
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}


class Window(NamedTuple):
    """Pieces to read, the batch's `tokens` that they label, and the piece that stands for each."""

    ids: list[int]
    tokens: Array
    pieces: Array


def windows(batch: Batch, tokenizer: Any) -> Iterator[Window]:
    """Windows that label every token once, by its first piece, with context on both sides."""
    words = batch.words.map(_readable).tolist()
    spaced = [word if glued else " " + word for word, glued in zip(words, batch.glued, strict=True)]
    shares = [share for share in batch.slices() if share.stop > share.start]
    if not shares:
        return
    texts = ["".join(spaced[share]) for share in shares]
    encoded = tokenizer(texts, return_offsets_mapping=True, verbose=False)
    size = min(_LONGEST, tokenizer.model_max_length) - 2
    margin = size // 8
    for share, ids, offsets in zip(shares, encoded.input_ids, encoded.offset_mapping, strict=True):
        opening, *body, closing = ids
        starts = np.cumsum(list(map(len, spaced[share]))) - list(map(len, words[share]))
        firsts = np.searchsorted([end for _, end in offsets[1:-1]], starts, "right")
        firsts = firsts.clip(max=max(len(body) - 1, 0))  # a tokenizer may drop odd characters
        stride = size if len(body) <= size else size - 2 * margin
        for core in range(0, len(body) or 1, stride):
            left = max(0, core - margin)
            tokens = np.arange(*firsts.searchsorted([core, core + stride]))
            pieces = [opening, *body[left : left + size], closing]
            yield Window(pieces, share.start + tokens, firsts[tokens] - left + 1)


def _readable(word: str) -> str:
    """A short link's letters are noise that costs a dozen pieces, and half an emoji is no text."""
    if is_link(word) and word[-1].isalnum():
        return "http"
    return _ENTITIES.get(word) or word.encode("utf-8", "replace").decode()
