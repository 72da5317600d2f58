"""Labeled LDA with communities (the paper's Algorithm 1): what training learns, as counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.members.cllda.anchors import Anchors, is_listed
from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.entity_types import MEMBERSHIP
from taskkit.members.cllda.sampler import Chain
from taskkit.members.cllda.settings import ClldaSettings
from taskkit.storage.values import read_json, write_json
from taskkit.text.batch import Column

_TRUST = 3  # tokens that the dictionaries are worth, for each one that a listed name has
_SAMPLES = 10  # states of the chain that are averaged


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
    """The counts behind each name's types (θ) and each community's words for each type (β).

    Attributes:
        backoff: 0 in the paper's method, where a community has only its own counts and `eta`.
        anchors: With them, the shared β is theirs. Without, it is that of all the counts.
    """

    communities: Sequence[str]
    names: Counts
    words: Counts
    eta: float
    backoff: float
    anchors: Anchors | None = None

    @classmethod
    def fit(cls, documents: Documents, shares: Array, settings: ClldaSettings, seed: int) -> Topics:
        """`shares` holds the dictionaries' distribution over types for each name."""
        names, homes, words = documents.names, documents.communities, documents.words
        alpha = settings.alpha * shares
        if settings.method == "paper":
            anchors, backoff = None, 0.0
            eta = np.full((len(words.values), shares.shape[1]), settings.eta)
        else:
            anchors = Anchors.fit(documents, shares, settings.eta)
            # A community that outweighed its prior would let its types drift into subjects.
            backoff = max(settings.backoff, float(np.bincount(homes.codes)[1:].max(initial=0)))
            eta = backoff * anchors.words @ MEMBERSHIP.T
            # Under a fixed prior, the subject of a much-tweeted name outvotes the dictionaries.
            tokens = np.bincount(names.codes, minlength=len(shares)) * is_listed(shares)
            alpha = (settings.alpha + _TRUST * tokens)[:, None] * anchors.weighted(shares)
        chain = Chain(documents, alpha, eta, seed)
        chain.sweep(settings.sweeps)

        pairs, rows = np.unique(homes.codes * len(shares) + names.codes, return_inverse=True)
        by_name = Counts(names.values, pairs, np.zeros((len(pairs), shares.shape[1]), np.float32))
        by_word = Counts(words.values, chain.pairs, np.zeros_like(chain.word_counts))
        for _ in range(_SAMPLES):
            chain.sweep(2)
            by_name.counts[:] += chain.count(rows, len(pairs)) / _SAMPLES
            by_word.counts[:] += chain.word_counts / _SAMPLES
        return cls(homes.values, by_name, by_word, settings.eta, backoff, anchors)

    def community_ids(self, communities: Column) -> Array:
        """Each community's position; 0 for one that has no distribution of its own."""
        ids = {name: position for position, name in enumerate(self.communities)}
        return communities.array(lambda name: ids.get(name, 0), np.int64)

    def word_probabilities(self, communities: Array, words: Array) -> Array:
        """β[c, k](w) = (n[c, w, k] + backoff · β[k](w)) / (n[c, k] + backoff), for each k."""
        counts = self.words
        flat, is_local = self.eta * len(counts.items), (communities > 0)[:, None]
        if self.anchors:
            shared = self.anchors.words[words][:, MEMBERSHIP.argmax(axis=1)]
        else:
            shared = (counts.shared[words] + self.eta) / (counts.totals.sum(axis=0) + flat)
        local = counts.local(communities, words)
        sizes = counts.totals.take(communities, axis=0, mode="clip") * is_local
        if not self.backoff:
            return np.where(is_local, (local + self.eta) / (sizes + flat), shared)
        return np.asarray((local + self.backoff * shared) / (sizes + self.backoff))

    def log_likelihoods(self, communities: Array, words: Array) -> Array:
        """What each word adds to the log-likelihood of each type."""
        logs = np.log(self.word_probabilities(communities, words))
        return np.asarray(logs * self.anchors.exponents[words, None] if self.anchors else logs)

    def save(self, folder: Path) -> None:
        """Write its counts and names into `folder`."""
        tables = {"names": self.names, "words": self.words}
        about = {k: t.items for k, t in tables.items()} | {"anchors": bool(self.anchors)}
        write_json(folder / "topics.json", vars(self) | about)
        if self.anchors:
            self.anchors.save(folder)
        for name, table in tables.items():
            np.savez_compressed(folder / f"{name}.npz", pairs=table.pairs, counts=table.counts)

    @classmethod
    def load(cls, folder: Path) -> Topics:
        """What `save` wrote."""
        saved = read_json(folder / "topics.json")
        for name in ("names", "words"):
            with np.load(folder / f"{name}.npz") as arrays:
                saved[name] = Counts(saved[name], **arrays)
        saved["anchors"] = Anchors.load(folder) if saved.get("anchors") else None
        return cls(**saved)
