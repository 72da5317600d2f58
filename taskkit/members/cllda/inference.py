"""Named entity classification (the paper's ST2): P(z | W) ∝ θ(z) · Π β[c, z](w) over w in W."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from taskkit.arrays import Array
from taskkit.members.cllda.anchors import normalised
from taskkit.members.cllda.entity_types import MEMBERSHIP, TYPES
from taskkit.members.cllda.mentions import WINDOW, Mentions, own_words
from taskkit.members.cllda.topics import Topics
from taskkit.members.cllda.word_classes import WordClasses


class Evidence(NamedTuple):
    """What is known of each mention, with a column for each type.

    Attributes:
        shares: The dictionaries' distribution for its name.
        shared, local: The types of its name's tokens in training: everywhere, and in its community.
        log_likelihood: Of its own words and its context, in its community.
    """

    shares: Array
    shared: Array
    local: Array
    log_likelihood: Array

    @classmethod
    def of(
        cls, mentions: Mentions, topics: Topics, shares: Array, classes: WordClasses
    ) -> Evidence:
        """`shares` has a row for each of `mentions.names.values`."""
        homes, codes = topics.community_ids(mentions.communities), mentions.names.codes
        names = topics.names.ids(mentions.names.values)[codes]

        spelt = own_words(mentions.names.tolist(), classes)
        around = topics.words.ids(mentions.contexts.values)[mentions.contexts.codes]
        words = np.append(around, topics.words.ids([word for own in spelt for word in own]))
        rows = np.arange(len(mentions))
        owners = np.append(rows.repeat(len(WINDOW)), rows.repeat([*map(len, spelt)]))[words >= 0]
        log_likelihood = np.zeros((len(mentions), len(TYPES)))
        np.add.at(log_likelihood, owners, topics.log_likelihoods(homes[owners], words[words >= 0]))
        counts = topics.names.shared[names], topics.names.local(homes, names)
        return cls(shares[codes], *counts, log_likelihood)


@dataclass(frozen=True)
class Priors:
    """How inference weighs its evidence.

    Attributes:
        alpha: How many tokens the dictionaries are worth, against a name's counts.
        kappa: How many tokens a name's shared θ is worth, against its counts in one community.
        leak: The share of θ that is spread over all types, since dictionaries have gaps.
        power: The exponent of the likelihood. Words are not independent, so it is at most 1.
        loc, org, per: The prior weight of each class, against 1 for MISC.
    """

    alpha: float = 30
    kappa: float = 30
    leak: float = 0.1
    power: float = 0.5
    loc: float = 1
    org: float = 1
    per: float = 1

    def theta(self, shares: Array, shared: Array, local: Array) -> Array:
        """A name's types in a community, backed off to all communities and to the dictionaries."""
        return normalised(local + self.kappa * normalised(shared + self.alpha * shares))

    def posterior(self, evidence: Evidence) -> Array:
        """Each mention's probability of each type."""
        *counts, logs = evidence
        theta = (1 - self.leak) * self.theta(*counts) + self.leak / len(TYPES)
        weights = MEMBERSHIP @ [self.loc, self.org, self.per, 1]
        return normalised(
            weights * theta * np.exp(self.power * (logs - logs.max(axis=1, keepdims=True)))
        )


def paper_priors(alpha: float) -> Priors:
    """The paper's rule: every word counts in full, and a name has the same θ everywhere."""
    return Priors(alpha, kappa=1e12, leak=0, power=1)


_WEIGHTS = tuple(2 ** (step / 2) for step in range(-6, 9))
_GRID = {
    "loc": _WEIGHTS,
    "org": _WEIGHTS,
    "per": _WEIGHTS,
    "power": (0.1, 0.2, 0.35, 0.5, 0.7, 1),
    "leak": (0.003, 0.01, 0.03, 0.1, 0.2, 0.4),
    "alpha": (3, 10, 30, 100, 300, 1000),
    "kappa": (3, 10, 30, 100, 300, 1000),
}
_ROUNDS = 3
_FEWEST_LABELS = 50


def choose_priors(evidence: Evidence, right: Array) -> Priors:
    """The priors under which the `right` classes (a mask for each mention) are likeliest."""
    types = right @ MEMBERSHIP.T

    def log_likelihood(priors: Priors) -> float:
        return float(np.log((priors.posterior(evidence) * types).sum(axis=1) + 1e-9).sum())

    best = Priors()
    for _ in range(_ROUNDS if len(right) >= _FEWEST_LABELS else 0):
        for name, values in _GRID.items():
            best = max(best, *(replace(best, **{name: v}) for v in values), key=log_likelihood)
    return best


def classes_of(posterior: Array) -> Array:
    """Each mention's probability of each class, summed in an order that no batch changes."""
    return np.asarray(np.einsum("mt,tc->mc", posterior, MEMBERSHIP))
