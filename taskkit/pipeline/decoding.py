"""Decoding for the task's metric, in place of the best path.

Mean F rewards each text on its own, and all or nothing when it has no place. So a doubtful word
is worth adding beside two sure ones, but not in a text that is probably empty. Span F gives
nothing for a span that is nearly right, so there each span stands or falls as a whole.
"""

from collections.abc import Callable, Iterator

import numpy as np

from taskkit.arrays import Array
from taskkit.members.base import Prediction
from taskkit.text.batch import Batch
from taskkit.text.bio import BEGIN, INSIDE, OUTSIDE, Segments, segments_of

#: Gives each segment's probability of each of the model's types.
Typing = Callable[[Segments], Array]

_WORTH_GIVING = 0.35  # half of a usual span F
_NEGLIGIBLE = 0.02
_DOUBT = (0.2, 0.7)  # outside this range, no context changes the decision on a word
_DRAWS, _RUNS = 512, 64
# The same evenly spread draws serve every text, so that a text's result never depends on others.
_UNIFORM = np.random.default_rng(0).permuted(
    np.tile((np.arange(_DRAWS) + 0.5) / _DRAWS, (_RUNS, 1)), axis=1
)


def with_unlikely(
    batch: Batch, prediction: Prediction, tags: Array, least: float, touching: bool = False
) -> Segments:
    """The spans that `tags` mark, and between them those whose chance is at `least` so much.

    One that is `touching` a marked span is only a doubtful part of that, and no place itself.
    """
    is_possible = (tags == OUTSIDE) & (prediction.in_location >= max(least, _NEGLIGIBLE))
    unlikely = (prediction.probabilities[:, BEGIN:].argmax(axis=1) + BEGIN) * is_possible
    likely, others = (np.array(segments_of(batch, each)) for each in (tags, unlikely))
    joins = likely[np.append(~batch.opens_doc, False)[likely]]
    edges = np.hstack([likely, others[:, touching | ~np.isin(others, joins).any(axis=0)]])
    return Segments(*edges[:, edges[0].argsort()])


def expected_f_tags(batch: Batch, prediction: Prediction) -> Array:
    """For each text, the tags of its likeliest k tokens, with the k that maximises expected F."""
    chances = prediction.in_location
    continues = prediction.probabilities[:, INSIDE] > prediction.probabilities[:, BEGIN]
    is_word = batch.words.array(str.isalnum) | ~batch.glued
    weights = is_word & ~(continues & batch.glued)
    chosen = chances >= _DOUBT[1]
    for doc in np.unique(batch.owners[(chances > _DOUBT[0]) & ~chosen]):
        start, end = batch.bounds[doc : doc + 2]
        tokens = start + np.flatnonzero(chances[start:end] > _NEGLIGIBLE)
        runs = np.cumsum(~continues[tokens] | (np.diff(tokens, prepend=-2) > 1))
        chosen[tokens] = chances[tokens] >= best_threshold(chances[tokens], weights[tokens], runs)
    return np.asarray(np.where(continues, INSIDE, BEGIN) * chosen, np.int8)


def best_threshold(chances: Array, weights: Array, runs: Array) -> float:
    """The least chance that a token needs for the text's expected F to be highest.

    Different runs of tokens are independent. Within a run they stand or fall together, as far as
    their chances allow.
    """
    order = np.argsort(-chances, kind="stable")
    chances, weights, runs = chances[order], weights[order], runs[order]
    true = (_UNIFORM[runs % _RUNS] < chances[:, None]) * weights[:, None]
    hits = np.vstack([np.zeros(_DRAWS), true.cumsum(axis=0)])
    sizes = np.append(0, weights.cumsum())[:, None] + hits[-1]
    expected = np.where(sizes > 0, 2 * hits / sizes.clip(1), 1).mean(axis=1)
    return float(np.append(np.inf, chances)[expected.argmax()])


def likely_spans(batch: Batch, prediction: Prediction, typing: Typing | None = None) -> Segments:
    """The spans that are worth giving for the best span F: the likeliest that do not overlap.

    A span adds to F if its chance of being exactly right is over F / 2. With `typing`, that
    includes the chance of its likeliest type.
    """
    candidates = np.array(list(_possible_spans(batch, prediction))).reshape(-1, 3)
    chances, (starts, ends) = candidates[:, 0], candidates[:, 1:].astype(int).T
    if typing:
        chances = chances * typing(Segments(starts, ends)).max(axis=1)
    taken, kept = np.zeros(len(batch), bool), np.zeros(len(chances), bool)
    for row in np.argsort(-chances, kind="stable")[: (chances > _WORTH_GIVING).sum()]:
        if not taken[starts[row] : ends[row]].any():
            taken[starts[row] : ends[row]] = kept[row] = True
    return Segments(starts[kept], ends[kept])


def _possible_spans(batch: Batch, prediction: Prediction) -> Iterator[tuple[float, int, int]]:
    """Stretches of tokens, each with the least of its chances to open, go on and close there."""
    inside = prediction.in_location
    # An I goes on from the token before only as far as that was in a location. The rest opens one.
    goes_on = np.minimum(prediction.probabilities[:, INSIDE], np.roll(inside, 1)) * ~batch.opens_doc
    opens, goes_on = inside - goes_on, np.append(goes_on, 0)
    for start in np.flatnonzero(opens > _WORTH_GIVING).tolist():
        reach, end = opens[start], start + 1
        while reach > _WORTH_GIVING:
            if (chance := min(reach, inside[end - 1] - goes_on[end])) > _WORTH_GIVING:
                yield chance, start, end
            reach, end = min(reach, goes_on[end]), end + 1
