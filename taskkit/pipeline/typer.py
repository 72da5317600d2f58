"""The last stage: which type each location is, where training has several.

It comes after the stacker and post-processing, so a member need know nothing of types.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import NOTHING, Table
from taskkit.members.base import Prediction, Training
from taskkit.storage.values import read_json, write_array, write_json
from taskkit.text.bio import Segments, placed

_PENALTY = 2.0  # L2
_NAMELESS = 0.3  # the weight of an example's copy that has its name hidden
_NEVER = -30.0  # the score of a type that it was shown no example of
_BIAS = "bias"
_COLUMNS = (
    *("lower", "word_class", "locative", "frequency"),
    *("geo_kind", "geo_class", "geo_position", "geo_salience"),
)


@dataclass(frozen=True)
class Typer:
    """Logistic regression over a location's words, its context and what the gazetteer knows.

    Attributes:
        rows: Each feature's row in `weights`, which has a column for each of the model's types.
    """

    rows: Mapping[str, int]
    weights: Array

    @classmethod
    def fit(cls, training: Training) -> Typer:
        """Learn from each location twice: as it is, and as if training had never seen its name."""
        from sklearn.feature_extraction import DictVectorizer  # tagging needs none of these
        from sklearn.linear_model import LogisticRegression
        from threadpoolctl import threadpool_limits

        docs = [doc for doc in training.docs if doc.locations]
        docs += [
            replace(doc, group="") for doc in docs[::3] if doc.group
        ]  # as `tag` often gets them
        table = Table.of(docs, training.lexicon)
        spans = list(placed(table.batch))
        segments = Segments(*np.array([where for _, *where in spans], int).reshape(-1, 2).T)
        wanted = np.array([training.types.index(span.type) for span, *_ in spans], int)
        biases = np.where(np.bincount(wanted, minlength=len(training.types)), 0, _NEVER)
        if len(set(wanted)) < 2:
            return cls({_BIAS: 0}, biases[None])

        pairs = _features(table, segments)
        examples = (dict.fromkeys(each, 1) for own, rest in pairs for each in (own + rest, rest))
        matrix = (vectoriser := DictVectorizer()).fit_transform(examples)
        model = LogisticRegression(alpha=_PENALTY, fit_intercept=False, max_iter=300)
        with threadpool_limits(1):  # rounding depends on the number of threads
            model.fit(matrix, wanted.repeat(2), np.tile([1, _NAMELESS], len(wanted)))
        weights = np.zeros((matrix.shape[1], len(biases)), np.float32)
        weights[:, model.classes_[-len(model.coef_) :]] = model.coef_.T  # of two, the first is 0
        weights[vectoriser.vocabulary_[_BIAS]] += biases
        return cls(vectoriser.vocabulary_, weights)

    @classmethod
    def silent(cls, types: Sequence[str]) -> Typer:
        """One that takes no time, and leaves the choice to the members."""
        return cls({}, np.zeros((0, len(types)), np.float32))

    def chances(self, table: Table, opinions: Iterable[Prediction], segments: Segments) -> Array:
        """Each segment's probability of each type.

        It is the geometric mean of the typer's own and those of members that know types.
        """
        typed = (opinion.types for opinion in opinions if opinion.types is not None)
        votes = [np.log(segments.means(types) + 1e-9) for types in typed]
        if self.rows or not votes:
            votes.append(self._scores(table, segments))
        scores = np.mean(votes, axis=0)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _scores(self, table: Table, segments: Segments) -> Array:
        scores = np.zeros((len(segments.starts), self.weights.shape[1]))
        for score, (own, rest) in zip(scores, _features(table, segments), strict=True):
            rows = {self.rows[feature] for feature in own + rest if feature in self.rows}
            score += self.weights[sorted(rows)].sum(axis=0)
        return scores

    def save(self, folder: Path) -> None:
        """Write it into an empty folder."""
        write_json(folder / "features.json", sorted(self.rows, key=self.rows.__getitem__))
        write_array(folder / "weights.npy", self.weights)

    @classmethod
    def load(cls, folder: Path) -> Typer:
        """What `save` wrote."""
        rows = {feature: row for row, feature in enumerate(read_json(folder / "features.json"))}
        return cls(rows, np.load(folder / "weights.npy"))


def fit_typer(training: Training) -> Typer | None:
    """A typer, if the model has several types."""
    return Typer.fit(training) if training.types else None


def _features(table: Table, segments: Segments) -> Iterator[tuple[list[str], list[str]]]:
    """For each segment: the features that say which name it is, and those that describe it."""
    batch = table.batch
    lower, shape, cue, band, kind, classes, position, salience = (
        table[name].tolist() for name in _COLUMNS
    )
    for start, end, owner in np.transpose([*segments, batch.owners[segments.starts]]).tolist():
        (first, stop), last = batch.bounds[owner : owner + 2], end - 1
        words, after = lower[start:end], slice(end, min(stop, end + 2))
        group = batch.docs[owner].group
        name = "".join(filter(str.isalnum, "".join(words)))  # as a hashtag would spell it
        earlier, later = lower[max(first, start - 2) : start], lower[after]
        known = kind[start], position[start], kind[last], position[last]
        own = [
            ("name", name),
            ("name in group", group, name),
            ("first", words[0]),
            *(("word", word) for word in words),
            *(("pair", *pair) for pair in pairwise(words)),
            *(("letters", f"<{name}>"[at : at + 4]) for at in range(len(name) - 1)),
        ]
        rest = [
            (_BIAS,),
            ("group", group),
            ("size", str(min(len(words), 6))),
            ("ending", name[-3:]),
            ("frequency", band[last]),
            ("shapes", *shape[start:end][:4]),
            ("last shape", shape[last]),
            *(("shape", each) for each in shape[start:end]),
            ("known", *known),
            ("known in group", group, *known),
            ("classes", classes[start], kind[start], position[last]),
            ("salience", salience[start], kind[start]),
            ("cues", *(each for each in cue[start:end] if each != NOTHING)),
            ("first cue", cue[start]),
            ("last cue", cue[last]),
            *(("cue", each) for each in cue[start:end]),
            *(("inner", word) for word in words[1:-1]),
            *(("last", word) for word in words[1:][-1:]),
            ("word before", *earlier[-1:]),
            ("words before", *earlier),
            ("word after", *later[:1]),
            ("words after", *later),
            ("cue after", *cue[after][:1]),
            ("kinds after", *kind[after]),
        ]
        yield list(map("|".join, own)), list(map("|".join, rest))
