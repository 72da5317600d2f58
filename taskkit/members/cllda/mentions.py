"""Mentions of entities, each with its name, its community and the tokens around it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.features.table import Table
from taskkit.members.cllda.communities import communities_of
from taskkit.members.cllda.dictionaries import name_key
from taskkit.members.cllda.settings import CommunitySource
from taskkit.members.cllda.word_classes import WordClasses
from taskkit.text.batch import Column
from taskkit.text.bio import Segments

#: The paper's [-3, +3] window. `_` stands for the name, so `in _` differs from `_ in`.
WINDOW = ("{}", "{}", "{} _", "_ {}", "{}", "{}")
NO_WORD = ""

_RETWEET = re.compile(r"\W*RT\b", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_NAME_CLASSES = ("middle", "name")
_ENDS = ((), (("only", 0),), (("first", 0), ("last", -1)))  # by the number of words


class Role(IntEnum):
    """Where a word of an entity document stands: around the name, or in it."""

    BEFORE, AFTER, FURTHER, OWN, CLASS = range(5)


def role_of(word: str) -> Role:
    """The role that a word is marked with."""
    if word.endswith(" _"):
        return Role.BEFORE
    if word.startswith("_ "):
        return Role.AFTER
    if word.startswith("[") and word.endswith("]"):
        return Role.CLASS if " " in word else Role.OWN
    return Role.FURTHER


def is_retweet(doc: Doc) -> bool:
    """Whether its collector or its text says that it is one."""
    return doc.is_retweet or bool(_RETWEET.match(doc.text))


@dataclass(frozen=True, eq=False)
class Mentions:
    """A value for each mention or, in `contexts`, a row of codes as wide as the `WINDOW`."""

    names: Column
    communities: Column
    contexts: Column

    def __len__(self) -> int:
        return len(self.names.codes)

    @classmethod
    def of(cls, table: Table, segments: Segments, source: CommunitySource) -> Mentions:
        """Each segment's name, community and neighbouring words."""
        batch, (starts, ends) = table.batch, segments
        owners = batch.owners[starts]
        offsets = zip(owners, batch.starts[starts], batch.ends[ends - 1], strict=True)
        names = Column.of(batch.docs[doc].text[start:end] for doc, start, end in offsets)
        homes = communities_of(batch.docs, source, table.lexicon)

        steps = np.arange(len(WINDOW) // 2)
        tokens = np.hstack([starts[:, None] - 1 - steps[::-1], ends[:, None] + steps])
        inside = (tokens >= batch.bounds[owners, None]) & (tokens < batch.bounds[owners + 1, None])
        words = table["lower"]
        slots = words.codes.take(tokens, mode="clip") * len(WINDOW) + np.arange(len(WINDOW))
        distinct, codes = np.unique(np.where(inside, slots, -1), return_inverse=True)
        marked = [
            WINDOW[slot].format(_DIGITS.sub("0", words.values[word])) if word >= 0 else NO_WORD
            for word, slot in zip(*np.divmod(distinct, len(WINDOW)), strict=True)
        ]
        contexts = Column(marked, codes.reshape(tokens.shape))
        return cls(names.map(name_key), Column(homes.values, homes.codes[owners]), contexts)

    @classmethod
    def pooled(cls, parts: Iterable[Mentions]) -> Mentions:
        """All the parts' mentions, with each distinct string held once."""
        ids: list[dict[str, int]] = [{}, {}, {}]
        empty = np.empty(0, np.int32)
        codes: list[list[Array]] = [[empty], [empty], [empty.reshape(0, len(WINDOW))]]
        for part in parts:
            columns = part.names, part.communities, part.contexts
            for column, seen, arrays in zip(columns, ids, codes, strict=True):
                known = [seen.setdefault(value, len(seen)) for value in column.values]
                arrays.append(np.array(known, np.int32)[column.codes])
        return cls(*(Column(list(i), np.concatenate(c)) for i, c in zip(ids, codes, strict=True)))

    def take(self, rows: Array) -> Mentions:
        """The mentions that `rows` picks."""
        columns = self.names, self.communities, self.contexts
        return Mentions(*(Column(column.values, column.codes[rows]) for column in columns))


def own_words(names: Sequence[str], classes: WordClasses | None) -> list[list[str]]:
    """Each name's words and the classes of its first and last, marked apart from those around."""
    parted = [_DIGITS.sub("0", name).split() for name in names]
    spelt = [[f"[{word}]" for word in words] for words in parted]
    if classes and len(classes.words):
        ends = [
            (row, end, words[at])
            for row, words in enumerate(parted)
            for end, at in _ENDS[min(len(words), 2)]
        ]
        columns = classes.columns(Column.of(word for *_, word in ends))
        for kind in _NAME_CLASSES:
            for (row, end, _), number in zip(ends, columns[kind].tolist(), strict=True):
                spelt[row].append(f"[{end} {kind} {number}]")
    return spelt
