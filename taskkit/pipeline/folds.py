"""Splits training data so that members can predict on text that they did not train on."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.storage.settings import Positive

_NOT_CONTENT = re.compile(r"^rt @\w+|https?://\S*|\W+")


@dataclass(frozen=True)
class FoldSettings:
    """How to hold text out.

    Attributes:
        count: The number of folds.
        size: Texts enough for a stacker. Where a fold would be larger, one slice of about this
            size is held out in place of the folds, so each member is fitted on it only once.
        by: Hold out texts at random or whole groups. With `auto`, groups if the texts to be
            tagged all come from groups that training lacks.
    """

    count: Annotated[int, Meta(ge=2)] = 4
    size: Positive = 1700
    by: Literal["auto", "text", "group"] = "auto"


class Fold(NamedTuple):
    """The documents to train on, and the others."""

    train: list[Doc]
    held_out: list[Doc]


def content_of(doc: Doc) -> str:
    """What a tweet shares with its copies: the text less case, marks, links and `RT @name`."""
    return _NOT_CONTENT.sub("", doc.text.lower())


def fingerprints(docs: Iterable[Doc]) -> Array:
    """A 32-bit hash of each one's `content_of`. A text so short as to be commonplace has none."""
    contents = (content.encode() for content in map(content_of, docs) if len(content) > 20)
    return np.fromiter(map(zlib.crc32, contents), np.uint32)


def words_of(doc: Doc) -> set[str]:
    """The words of its `content_of`."""
    return set(_NOT_CONTENT.sub(" ", doc.text.lower()).split())


def make_folds(docs: Sequence[Doc], settings: FoldSettings, seed: int) -> list[Fold]:
    """The folds that a stacker learns from."""
    parts = max(settings.count, round(len(docs) / settings.size))
    folds = partition(docs, parts, seed, by_group=settings.by == "group")
    return folds if parts == settings.count else folds[:1]


def partition(docs: Sequence[Doc], parts: int, seed: int, *, by_group: bool = False) -> list[Fold]:
    """Up to `parts` folds that hold out every document once."""
    numbers = part_numbers(docs, parts, seed, by_group=by_group)
    if not numbers.any():
        raise TaskkitError(
            f"holding data out takes at least two {'groups' if by_group else 'texts'}."
        )
    return [
        Fold(list(compress(docs, numbers != part)), list(compress(docs, numbers == part)))
        for part in range(numbers.max() + 1)
    ]


def part_numbers(docs: Sequence[Doc], parts: int, seed: int, *, by_group: bool = False) -> Array:
    """Deal the documents into `parts`. A retweet stays with its original."""
    units = [doc.group if by_group else content_of(doc) for doc in docs]
    order = sorted(set(units), key=lambda unit: (zlib.crc32(f"{seed}{unit!a}".encode()), unit))
    part_of = {unit: position % parts for position, unit in enumerate(order)}
    return np.array([part_of[unit] for unit in units], int)
