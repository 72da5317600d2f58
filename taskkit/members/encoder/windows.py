"""Cuts texts into the overlapping windows of word pieces that an encoder reads."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from taskkit.arrays import Array
from taskkit.text.batch import Batch
from taskkit.text.tokens import is_link

#: One piece may hold several letters that are tokens, as `日本の` does, and each needs its own tag.
ROLES = 4

_LONGEST = 256  # pieces
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}

#: For each text, its pieces between the opening and closing ones, and each token's first piece.
_Encoded = Iterator[tuple[list[int], Array]]


class Window(NamedTuple):
    """Pieces to read, the batch's `tokens` that they label, and the piece that stands for each.

    Attributes:
        roles: Each token's place in its piece, below `ROLES`: first, last, last but one, or other.
    """

    ids: list[int]
    tokens: Array
    pieces: Array
    roles: Array


def windows(batch: Batch, tokenizer: Any) -> Iterator[Window]:
    """Windows that label every token once, by its first piece, with context on both sides."""
    words = batch.words.map(_readable).tolist()
    shares = [share for share in batch.slices() if share.stop > share.start]
    if not shares:
        return
    size = min(_LONGEST, tokenizer.model_max_length) - 2
    margin = size // 8
    encode = _by_offsets if tokenizer.is_fast else _word_by_word
    encoded = encode(tokenizer, words, batch.glued, shares)
    for share, (ids, firsts) in zip(shares, encoded, strict=True):
        opening, *body, closing = ids
        firsts = firsts.clip(max=max(len(body) - 1, 0))  # a tokenizer may drop odd characters
        to_last = firsts.searchsorted(firsts, "right") - np.arange(len(firsts))
        roles = np.minimum(to_last, ROLES - 1) * (np.diff(firsts, prepend=-1) == 0)
        stride = size if len(body) <= size else size - 2 * margin
        for core in range(0, len(body) or 1, stride):
            left = max(0, core - margin)
            tokens = np.arange(*firsts.searchsorted([core, core + stride]))
            pieces = [opening, *body[left : left + size], closing]
            yield Window(pieces, share.start + tokens, firsts[tokens] - left + 1, roles[tokens])


def _by_offsets(tokenizer: Any, words: list[str], glued: Array, shares: list[slice]) -> _Encoded:
    spaced = [word if joined else " " + word for word, joined in zip(words, glued, strict=True)]
    texts = ["".join(spaced[share]) for share in shares]
    encoded = tokenizer(texts, return_offsets_mapping=True, verbose=False)
    for share, ids, offsets in zip(shares, encoded.input_ids, encoded.offset_mapping, strict=True):
        starts = np.cumsum(list(map(len, spaced[share]))) - list(map(len, words[share]))
        yield ids, np.searchsorted([end for _, end in offsets[1:-1]], starts, "right")


def _word_by_word(tokenizer: Any, words: list[str], glued: Array, shares: list[slice]) -> _Encoded:
    """For a tokenizer written in Python, such as BERTweet's, which gives no offsets."""
    pieces = {w: tokenizer.encode(w, add_special_tokens=False, verbose=False) for w in set(words)}
    opening, closing = tokenizer.encode("")
    for share in shares:
        parts = [pieces[word] for word in words[share]]
        yield [opening, *chain(*parts), closing], np.cumsum([0, *map(len, parts[:-1])])


def _readable(word: str) -> str:
    """A short link's letters are noise that costs a dozen pieces, and half an emoji is no text."""
    if is_link(word) and word[-1].isalnum():
        return "http"
    return _ENTITIES.get(word) or word.encode("utf-8", "replace").decode()
