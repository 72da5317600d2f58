"""Entity documents: the words of every mention of a name, pooled (the paper's Table 1)."""

from dataclasses import dataclass

import numpy as np

from taskkit.arrays import Array
from taskkit.members.cllda.communities import UNKNOWN
from taskkit.members.cllda.mentions import NO_WORD, WINDOW, Mentions, own_words
from taskkit.members.cllda.settings import ClldaSettings
from taskkit.members.cllda.word_classes import WordClasses
from taskkit.text.batch import Column


@dataclass(frozen=True, eq=False)
class Documents:
    """Each token's document, community and word, in order of document.

    The first community is `UNKNOWN`, which the small ones join.
    """

    names: Column
    communities: Column
    words: Column

    @classmethod
    def of(
        cls,
        mentions: Mentions,
        settings: ClldaSettings,
        seed: int,
        classes: WordClasses | None = None,
    ) -> Documents:
        """`mentions` must be `pooled`."""
        homes = _commonest(mentions.communities, UNKNOWN, least=settings.smallest_community)
        homes = Column([UNKNOWN, *homes.values], homes.codes + 1)
        names = _commonest(mentions.names, "", most=settings.names)
        pairs = names.codes * len(homes.values) + homes.codes
        ranks = _random_ranks(pairs, seed)
        kept = np.flatnonzero((names.codes >= 0) & (ranks < settings.mentions))

        # A name's own words count once: repeated, they would only vouch for one another.
        spelt = own_words(names.values, classes)
        own = Column.of(word for words in spelt for word in words)
        firsts = np.unique(names.codes[kept], return_index=True)[1]
        rows = np.concatenate([kept.repeat(len(WINDOW)), kept[firsts].repeat([*map(len, spelt)])])
        contexts = mentions.contexts
        codes = np.append(contexts.codes[kept], own.codes + len(contexts.values))
        words = Column([*contexts.values, *own.values], codes)
        words = _commonest(words, NO_WORD, least=2, most=settings.words)

        tokens = np.flatnonzero(words.codes >= 0)
        tokens = tokens[np.argsort(pairs[rows[tokens]], kind="stable")]
        return cls(
            Column(names.values, names.codes[rows[tokens]]),
            Column(homes.values, homes.codes[rows[tokens]]),
            Column(words.values, words.codes[tokens]),
        )


def _commonest(column: Column, blank: str, least: int = 1, most: int | None = None) -> Column:
    """The column with only its most frequent values, and -1 for any other or for `blank`."""
    counts = np.bincount(column.codes, minlength=len(column.values))
    order = np.argsort(-counts, kind="stable")
    kept = [code for code in order[counts[order] >= least] if column.values[code] != blank][:most]
    codes = np.full(len(counts), -1)
    codes[kept] = np.arange(len(kept))
    return Column([column.values[code] for code in kept], codes[column.codes])


def _random_ranks(groups: Array, seed: int) -> Array:
    """Each item's place in a shuffle of its group."""
    order = np.lexsort((np.random.default_rng(seed).random(len(groups)), groups))
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = np.arange(len(groups)) - groups[order].searchsorted(groups[order])
    return ranks
