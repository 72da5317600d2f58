"""Labeled LDA with communities (the paper's Algorithm 1): what training learns, as counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.members.cllda.communities import UNKNOWN
from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.sampler import Chain
from taskkit.members.cllda.settings import ClldaSettings
from taskkit.storage.values import read_json, write_json
from taskkit.text.batch import Column

_SAMPLES = 10  # states of the chain that are averaged
_UNANCHORED = 1e-6  # not 0, since there may be no listed name at all


@dataclass(frozen=True, eq=False)
class Counts:
    """How many tokens each item (a name or a word) has of each type, in each community.

    Attributes:
        pairs: `community * len(items) + item` for each row of `counts`, in order.
    """

    items: Sequence[str]
    pairs: Array
    counts: Array

    def ids(self, items: Sequence[str]) -> Array:
        """Each item's position, or -1."""
        return np.fromiter(map(self._ids.get, items, repeat(-1)), np.int64, len(items))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {item: position for position, item in enumerate(self.items)}

    @cached_property
    def shared(self) -> Array:
        """Each item's counts over all communities, and then a row of zeros for the id -1."""
        return _summed(self.counts, self.pairs % (len(self.items) or 1), len(self.items) + 1)

    @cached_property
    def totals(self) -> Array:
        """Each community's counts over all items, and then a row of zeros."""
        homes = self.pairs // (len(self.items) or 1)
        return _summed(self.counts, homes, homes.max(initial=0) + 2)

    def local(self, communities: Array, items: Array) -> Array:
        """Each item's counts in its community: zeros if either is unknown."""
        wanted = communities * len(self.items) + items
        rows = self.pairs.searchsorted(wanted)
        found = (communities > 0) & (items >= 0) & (rows < len(self.pairs))
        found[found] = self.pairs[rows[found]] == wanted[found]
        counts = np.zeros((len(items), self.counts.shape[1]))
        counts[found] = self.counts[rows[found]]
        return counts


def _summed(counts: Array, groups: Array, size: int) -> Array:
    return np.stack([np.bincount(groups, column, size) for column in counts.T], axis=1)


@dataclass(frozen=True, eq=False)
class Topics:
    """The counts behind each name's types (θ) and each community's words for each type (β)."""

    communities: Sequence[str]
    names: Counts
    words: Counts
    eta: float
    backoff: float

    @classmethod
    def fit(cls, documents: Documents, shares: Array, settings: ClldaSettings, seed: int) -> Topics:
        """`shares` holds the dictionaries' distribution over types for each name."""
        names, homes, words = documents.names, documents.communities, documents.words
        anchored = _anchored_counts(documents, settings.alpha * shares, settings, seed)
        beta = (anchored + settings.eta) / (anchored + settings.eta).sum(axis=0)
        # A type that no listed name has would only soak up unlisted ones.
        alpha = settings.alpha * shares * np.where(anchored.any(axis=0), 1, _UNANCHORED)
        chain = Chain(documents, alpha, settings.backoff * beta, seed + 1)
        chain.sweep(settings.sweeps)

        pairs, rows = np.unique(homes.codes * len(alpha) + names.codes, return_inverse=True)
        by_name = Counts(names.values, pairs, np.zeros((len(pairs), shares.shape[1]), np.float32))
        by_word = Counts(words.values, chain.pairs, np.zeros_like(chain.word_counts))
        for _ in range(_SAMPLES):
            chain.sweep(2)
            by_name.counts[:] += chain.count(rows, len(pairs)) / _SAMPLES
            by_word.counts[:] += chain.word_counts / _SAMPLES
        return cls(homes.values, by_name, by_word, settings.eta, settings.backoff)

    def community_ids(self, communities: Column) -> Array:
        """Each community's position; 0 for one that has no distribution of its own."""
        ids = {name: position for position, name in enumerate(self.communities)}
        return communities.array(lambda name: ids.get(name, 0), np.int64)

    def word_probabilities(self, communities: Array, words: Array) -> Array:
        """β[c, k](w) = (n[c, w, k] + backoff · β[k](w)) / (n[c, k] + backoff), for each k."""
        counts = self.words
        shared = (counts.shared[words] + self.eta) / (
            counts.totals.sum(axis=0) + self.eta * len(counts.items)
        )
        sizes = counts.totals.take(communities, axis=0, mode="clip") * (communities > 0)[:, None]
        return np.asarray(
            (counts.local(communities, words) + self.backoff * shared) / (sizes + self.backoff)
        )

    def save(self, folder: Path) -> None:
        """Write its counts and names into `folder`."""
        tables = {"names": self.names, "words": self.words}
        write_json(folder / "topics.json", vars(self) | {k: t.items for k, t in tables.items()})
        for name, table in tables.items():
            np.savez_compressed(folder / f"{name}.npz", pairs=table.pairs, counts=table.counts)

    @classmethod
    def load(cls, folder: Path) -> Topics:
        """What `save` wrote."""
        saved = read_json(folder / "topics.json")
        for name in ("names", "words"):
            with np.load(folder / f"{name}.npz") as arrays:
                saved[name] = Counts(saved[name], **arrays)
        return cls(**saved)


def _anchored_counts(
    documents: Documents, alpha: Array, settings: ClldaSettings, seed: int
) -> Array:
    """Each word's types, sampled as one community from the names that dictionaries constrain.

    They give the mean of every community's prior. Under a flat one, small communities learn little,
    and unlisted names gather in whichever type has the fewest names of its own.
    """
    names, words = documents.names, documents.words
    listed = (alpha == 0).any(axis=1)[names.codes]
    as_one = Documents(
        Column(names.values, names.codes[listed]),
        Column([UNKNOWN], np.zeros(listed.sum(), np.int64)),
        Column(words.values, words.codes[listed]),
    )
    counts = np.zeros((len(words.values), alpha.shape[1]))
    chain = Chain(as_one, alpha, counts + settings.eta, seed)
    chain.sweep(settings.sweeps)
    counts[chain.pairs] = chain.word_counts
    return counts
