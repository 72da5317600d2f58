from collections import Counter
from itertools import product
from math import exp, lgamma

import numpy as np
import pytest

from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.sampler import Chain
from taskkit.text.batch import Column

NAMES, WORDS = [0, 0, 0, 1, 1, 2], [0, 1, 0, 0, 1, 1]
ALPHA = np.array([[0.5, 0, 1.5], [0.3, 0.6, 0.9], [0, 1.0, 0]])
ETA = np.array([[0.2, 0.7, 0.4], [0.5, 0.1, 0.4]])


def chain_of(homes, seed=0):
    columns = (Column("abc", np.array(codes)) for codes in (NAMES, homes, WORDS))
    return Chain(Documents(*columns), ALPHA, ETA, seed)


def log_polya(draws, prior):
    """log P(draws) under a Dirichlet-multinomial."""
    each = sum(lgamma(prior[x] + n) - lgamma(prior[x]) for x, n in Counter(draws).items())
    return each + lgamma(sum(prior)) - lgamma(sum(prior) + len(draws))


def joint(types, homes):
    tokens = list(zip(NAMES, homes, WORDS, types, strict=True))
    logs = [log_polya([k for d, *_, k in tokens if d == doc], ALPHA[doc]) for doc in range(3)]
    for home, type in product(set(homes), range(3)):
        logs += [log_polya([w for _, c, w, k in tokens if (c, k) == (home, type)], ETA[:, type])]
    return exp(sum(logs))


@pytest.mark.parametrize("homes", [[0] * 6, [0, 1, 1, 0, 1, 1]], ids=["t-ner", "c-llda"])
def test_frequencies_match_the_exact_posterior(homes):
    states = list(product(*(np.flatnonzero(ALPHA[name]).tolist() for name in NAMES)))
    exact = np.array([joint(state, homes) for state in states])
    chain, seen = chain_of(homes), Counter()
    for _ in range(100_000):
        chain.sweep()
        seen[tuple(chain.types.tolist())] += 1
    assert len(states) == 72
    assert set(seen) <= set(states)
    frequencies = np.array([seen[state] for state in states]) / seen.total()
    assert abs(frequencies - exact / exact.sum()).sum() / 2 < 0.015


def test_a_seed_fixes_the_chain():
    def history(seed):
        chain = chain_of([0] * 6, seed)
        return [chain.sweep() or chain.types.tolist() for _ in range(20)]

    assert history(1) == history(1) != history(2)
