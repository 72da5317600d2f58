"""Collapsed Gibbs sampling for Labeled LDA with a word distribution per community and type.

A token of word w, in document d and community c, takes type k with probability

    ∝ (n[d, k] + alpha[d, k]) · (n[c, w, k] + eta[w, k]) / (n[c, k] + Σ_v eta[v, k])

where the counts leave the token out, and alpha[d, k] is 0 for a type that d may not have.
"""

import numpy as np
from numba import njit

from taskkit.members.cllda.documents import Documents
from taskkit.text.batch import Array


class Chain:
    """The state of a sampler: each token's type, and the counts that follow from those.

    Attributes:
        pairs: `community * len(vocabulary) + word` for each row of `word_counts`. Only the pairs
            that occur have a row, so memory does not grow with communities × vocabulary.
    """

    def __init__(
        self, documents: Documents, alpha: Array, eta: Array, seed: int, types: Array | None = None
    ) -> None:
        """Start from `types`, or else from a draw from the prior."""
        self._random = np.random.default_rng(seed)
        names, homes, words = documents.names, documents.communities, documents.words
        self.pairs, rows = np.unique(homes.codes * len(eta) + words.codes, return_inverse=True)
        self._tokens = np.stack([rows, words.codes, homes.codes], axis=1).astype(np.int32)
        self._bounds = names.codes.searchsorted(np.arange(len(alpha) + 1))
        self._alpha, self._eta = alpha.astype(np.float32), eta.astype(np.float32)
        if types is None:
            types = _draw(alpha.cumsum(axis=1), names.codes, self._random.random(len(rows)))
        self.types = types.copy()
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
def _draw(cumulative: Array, rows: Array, draws: Array) -> Array:
    types = np.empty(len(rows), np.uint8)
    for i, row in enumerate(rows):
        types[i] = np.searchsorted(cumulative[row], draws[i] * cumulative[row, -1], side="right")
    return types


@njit(cache=True, fastmath=True, error_model="numpy")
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
    width = alpha.shape[1]
    inverses = (1 / totals).astype(np.float32)
    allowed, doc_counts = np.empty(width, np.uint8), np.empty(width, np.float32)
    cumulative = np.empty(width, np.float32)
    for doc in range(len(alpha)):
        size = 0
        for k in range(width):
            allowed[size], doc_counts[k] = k, 0
            size += alpha[doc, k] > 0
        if size == 1:
            continue
        for i in range(bounds[doc], bounds[doc + 1]):
            doc_counts[types[i]] += 1
        for i in range(bounds[doc], bounds[doc + 1]):
            row, word, home = (
                np.uint32(tokens[i, 0]),
                np.uint32(tokens[i, 1]),
                np.uint32(tokens[i, 2]),
            )
            old = types[i]
            doc_counts[old] -= 1
            word_counts[row, old] -= 1
            totals[home, old] -= 1
            inverses[home, old] = 1 / totals[home, old]
            total = np.float32(0)
            for j in range(size):
                k = allowed[j]
                total += (
                    (doc_counts[k] + alpha[doc, k])
                    * (word_counts[row, k] + eta[word, k])
                    * inverses[home, k]
                )
                cumulative[j] = total
            target, chosen = draws[i] * total, 0
            for j in range(size - 1):  # counting has no branch to mispredict, as a search has
                chosen += cumulative[j] <= target
            new = types[i] = allowed[chosen]
            doc_counts[new] += 1
            word_counts[row, new] += 1
            totals[home, new] += 1
            inverses[home, new] = 1 / totals[home, new]
