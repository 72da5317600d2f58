"""What ties each topic to its type: the words of each class, and how common each type is.

Sampled freely, a type with few listed names turns into a subject, as `award` does into a storm,
and takes tokens from the places in tweets on that subject. So the words are first estimated where
that cannot happen: for whole classes, with one class for a name in a community, and with a name
counting little more for being tweeted often. The sampler then has them as its prior.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from taskkit.arrays import Array
from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.entity_types import MEMBERSHIP
from taskkit.members.cllda.mentions import WINDOW, Role, role_of

_FILE = "anchors.npz"

#: A mention's words are far from independent, and those next to the name or in it say the most.
_EXPONENTS = {Role.BEFORE: 2, Role.AFTER: 1, Role.FURTHER: 0.4, Role.OWN: 1, Role.CLASS: 0.6}
_SMOOTHING = 2  # names, for a word of average frequency
_DAMPING = 0.75  # n mentions weigh as n ** 0.25, since tweets of one name repeat one another
_UNLISTED_TYPE = 1e-4  # names; not 0, since there may be no listed name at all
_ROUNDS = 3
_POWER = 0.5  # as in inference


@dataclass(frozen=True, eq=False)
class Anchors:
    """What is estimated before any sampling.

    Attributes:
        words: For each class, a distribution over the vocabulary.
        exponents: The weight of each word's log-likelihood.
        types: The weight of each type for a name that no dictionary constrains.
    """

    words: Array
    exponents: Array
    types: Array

    @classmethod
    def fit(cls, documents: Documents, shares: Array, eta: float) -> Anchors:
        """Expectation-maximisation, which starts from the names that the dictionaries constrain."""
        roles = np.array([role_of(word) for word in documents.words.values], np.int64)
        exponents = np.array([_EXPONENTS[role] for role in Role])[roles]
        names, counts = _readings(documents, roles)
        weights = 1 / np.bincount(names)[names, None]

        listed = is_listed(shares)
        # The root, since the lists are far fuller for some types than for others.
        types = np.sqrt(shares[listed].sum(axis=0) + _UNLISTED_TYPE)
        prior = (_weighted(shares, types) @ MEMBERSHIP)[names]
        beta = _smoothed(counts.T @ (weights * prior * listed[names, None]), roles, eta)
        for _ in range(_ROUNDS):
            logs = _POWER * (counts @ (exponents[:, None] * np.log(beta)))
            classes = normalised(prior * np.exp(logs - logs.max(axis=1, keepdims=True)))
            beta = _smoothed(counts.T @ (weights * classes), roles, eta)
        return cls(beta, exponents, types)

    def weighted(self, shares: Array) -> Array:
        """The dictionaries' `shares`, with the common types favoured where they rule none out."""
        return _weighted(shares, self.types)

    def save(self, folder: Path) -> None:
        """Write them into `folder`."""
        np.savez_compressed(folder / _FILE, **vars(self))

    @classmethod
    def load(cls, folder: Path) -> Anchors:
        """What `save` wrote."""
        with np.load(folder / _FILE) as arrays:
            return cls(**arrays)


def normalised(rows: Array) -> Array:
    """Each row, scaled to sum to 1."""
    return np.asarray(rows / rows.sum(axis=1, keepdims=True))


def is_listed(shares: Array) -> Array:
    """Whether the dictionaries rule out some type for each name."""
    return np.asarray((shares == 0).any(axis=1))


def _weighted(shares: Array, types: Array) -> Array:
    return np.where(is_listed(shares)[:, None], shares, normalised(shares * types))


def _readings(documents: Documents, roles: Array) -> tuple[Array, Any]:
    """Each name in each community, and a matrix with a row for the words that it has there."""
    from scipy.sparse import csr_array  # slow to import, and tagging does not need it

    names, homes, words = documents.names, documents.communities, documents.words.codes
    pairs, rows = np.unique(names.codes * len(homes.values) + homes.codes, return_inverse=True)
    is_own = roles[words] >= Role.OWN
    mentions = (np.bincount(rows, ~is_own) / len(WINDOW)).clip(1)
    around = csr_array(
        (~is_own * mentions[rows] ** -_DAMPING, (rows, words)), (len(pairs), len(roles))
    )
    own = csr_array((is_own * 1.0, (names.codes, words)), (len(names.values), len(roles)))
    owners = pairs // len(homes.values)
    return owners, around + own[owners]


def _smoothed(counts: Array, roles: Array, eta: float) -> Array:
    """Each class's words, drawn toward those of all classes, so that a rare word says little.

    A role has the same share of every class, or the class with the longest names would gain.
    """
    overall = counts.sum(axis=1, keepdims=True) + eta
    beta = np.empty_like(counts)
    for role in np.unique(roles):
        rows = roles == role
        smooth = counts[rows] + _SMOOTHING * overall[rows] / overall[rows].mean()
        beta[rows] = smooth / smooth.sum(axis=0) * overall[rows].sum() / overall.sum()
    return beta
