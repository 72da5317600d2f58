"""Collapsed Gibbs sampling for Labeled LDA with a word distribution per community and type.

A token of word w, in document d and community c, takes type k with probability

    ∝ (n[d, k] + alpha[d, k]) · (n[c, w, k] + eta[w, k]) / (n[c, k] + Σ_v eta[v, k])

where the counts leave the token out, and alpha[d, k] is 0 for a type that d may not have.
"""

import numpy as np
from numba import njit

from taskkit.arrays import Array
from taskkit.members.cllda.documents import Documents

_NO_HOME = np.uint32(2**32 - 1)


class Chain:
    """The state of a sampler: each token's type, and the counts that follow from those.

    Attributes:
        pairs: `community * len(vocabulary) + word` for each row of `word_counts`. Only the pairs
            that occur have a row, so memory does not grow with communities × vocabulary.
    """

    def __init__(self, documents: Documents, alpha: Array, eta: Array, seed: int) -> None:
        """Start each token at a type drawn by the formula with no counts."""
        self._random = np.random.default_rng(seed)
        names, homes, words = documents.names, documents.communities, documents.words
        self.pairs, rows = np.unique(homes.codes * len(eta) + words.codes, return_inverse=True)
        self._tokens = np.stack([rows, words.codes, homes.codes], axis=1).astype(np.uint32)
        self._bounds = names.codes.searchsorted(np.arange(len(alpha) + 1)).astype(np.uint64)
        self._alpha, self._eta = alpha.astype(np.float32), eta.astype(np.float32)
        draws = self._random.random(len(rows))
        self.types = _draw(alpha, eta / eta.sum(axis=0), names.codes, words.codes, draws)
        self.word_counts = self.count(rows, len(self.pairs))
        self._totals = self.count(homes.codes, len(homes.values)) + eta.sum(axis=0)

    def count(self, groups: Array, size: int) -> Array:
        """How many of each group's tokens have each type."""
        width = self._alpha.shape[1]
        counts = np.bincount(groups * width + self.types, minlength=size * width)
        return counts.reshape(size, width).astype(np.float32)

    def sweep(self, times: int = 1) -> None:
        """Resample every token, `times` over."""
        state = self.types, self.word_counts, self._totals
        for _ in range(times):
            draws = self._random.random(len(self.types), np.float32)
            _sweep(self._bounds, self._tokens, self._alpha, self._eta, *state, draws)


@njit(cache=True)
def _draw(alpha: Array, beta: Array, names: Array, words: Array, draws: Array) -> Array:
    types = np.empty(len(draws), np.uint8)
    for i in range(len(draws)):
        cumulative = np.cumsum(alpha[names[i]] * beta[words[i]])
        types[i] = np.searchsorted(cumulative, draws[i] * cumulative[-1], side="right")
    return types


# Unsigned indices spare numba's check for negative ones. Fast math would fuse the running sum into
# multiply-adds, which take longer to wait for.
@njit(cache=True, error_model="numpy")
def _sweep(
    bounds: Array,
    tokens: Array,
    alpha: Array,
    eta: Array,
    types: Array,
    word_counts: Array,
    totals: Array,
    draws: Array,
) -> None:
    width, one = alpha.shape[1], np.float32(1)
    allowed, doc_counts = np.empty(width, np.uint8), np.empty(width, np.float32)
    factors = np.empty(width, np.float32)  # the part of the formula that is not about the word
    cumulative = np.empty(width, np.float32)
    for doc in range(len(alpha)):
        size = 0
        for k in range(width):
            allowed[size], doc_counts[k] = k, 0
            size += alpha[doc, k] > 0
        if size == 1:
            continue
        first, stop = bounds[doc], bounds[doc + 1]
        for i in range(first, stop):
            doc_counts[types[i]] += one
        home = _NO_HOME
        for i in range(first, stop):
            row, word, old = tokens[i, 0], tokens[i, 1], types[i]
            if tokens[i, 2] != home:
                home = tokens[i, 2]
                for k in range(width):
                    factors[k] = (doc_counts[k] + alpha[doc, k]) / totals[home, k]

            # Many tokens keep their type, so first decide whether this one does: then nothing is
            # written, and the processor need not wait for it to start on the next.
            in_doc = doc_counts[old] - one + alpha[doc, old]
            without = np.float32(in_doc / (totals[home, old] - one))
            staying = without * (word_counts[row, old] - one + eta[word, old])
            kept, factors[old], moving = factors[old], 0, np.float32(0)
            for j in range(size):
                k = allowed[j]
                moving += factors[k] * (word_counts[row, k] + eta[word, k])
                cumulative[j] = moving
            target = draws[i] * (moving + staying)
            if not target < moving:
                factors[old] = kept
                continue
            place = np.uint64(0)
            while cumulative[place] <= target:
                place += np.uint64(1)
            new = types[i] = allowed[place]
            doc_counts[old] -= one
            doc_counts[new] += one
            word_counts[row, old] -= one
            word_counts[row, new] += one
            totals[home, old] -= one
            totals[home, new] += one
            factors[old] = without
            factors[new] = (doc_counts[new] + alpha[doc, new]) / totals[home, new]
