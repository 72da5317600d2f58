"""Named entity segmentation (the paper's ST1): a CRF that marks entities of any type."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc, Span
from taskkit.features.files import feature_file
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.features.templates import Macro, read_templates
from taskkit.members.cllda.word_classes import WordClasses
from taskkit.members.crf import CrfSettings
from taskkit.members.crf.examples import Examples
from taskkit.members.crf.training import train
from taskkit.members.crf.weights import Weights
from taskkit.members.lattice import best_paths, marginals
from taskkit.storage.sealed import verify
from taskkit.storage.values import read_json, write_json
from taskkit.text.bio import BEGIN, INSIDE, OUTSIDE, Segments, segments_of, tags_of
from taskkit.text.contacts import without_contacts

SHIPPED = Path(__file__).with_name("segmenter_weights")
KIND = "segmenter"

_CLASSES = "word_classes"
_ABOUT = "segmenter.json"
_SETTINGS = CrfSettings(c1=0.3, c2=3, iterations=100)  # L1 keeps the shipped file small
_EAGERNESS, _LEAST = 0.6, 0.3

# These columns come with the segmenter, so a template file, which any model may read, lacks them.
_CLASS_FEATURES = (
    *({(row, "coarse")} for row in (-2, 0, 2)),
    *({(row, kind)} for row in (-1, 0, 1) for kind in ("middle", "fine")),
    *({(row, "coarse"), (0, "case")} for row in (-1, 0, 1)),
    {(0, "middle"), (0, "case")},
    {(0, "name")},
    {(0, "capital"), (0, "case"), (0, "text_case")},
    {(0, "capital"), (0, "case"), (0, "frequency")},
    {(0, "capital"), (0, "container")},
    *({(row, "capital"), (row, "case"), (0, "case")} for row in (-1, 1)),
    *({(row, "capital"), (0, "capital")} for row in (-1, 1)),
)


def entities(doc: Doc) -> list[Span]:
    """A document's spans of every type, less the @-names, as in the paper."""
    parted = {s.end + 1 for s in doc.spans if s.text == "@"}  # btc marks `@ ann` as two spans
    return [
        s
        for s in doc.spans
        if s.start not in parted and "@" not in doc.text[max(s.start - 1, 0) : s.start + 1]
    ]


@dataclass(frozen=True, eq=False)
class Segmenter:
    """A CRF's weights, and the word classes that they read.

    Attributes:
        eagerness: Added to a path's score for each entity on it. An entity adds to F if its chance
            is over F / 2, but the likeliest path leaves out all that are under a half.
        least: An entity is given if the chance that its span and class are both right reaches it.
    """

    weights: Weights
    classes: WordClasses
    eagerness: float
    least: float

    @classmethod
    def train(
        cls,
        docs: Sequence[Doc],
        lexicon: Lexicon,
        classes: WordClasses,
        features: Path | None = None,
    ) -> Segmenter:
        """Learn to mark the `entities` of documents like `docs`."""
        templates = read_templates([feature_file("segmenter.template", features)])
        lines = [
            *templates.unigrams,
            *(tuple(map(Macro._make, sorted(f))) for f in _CLASS_FEATURES),
        ]
        if not lexicon.clusters:  # the column would be a bias, lost as soon as a user adds clusters
            lines = [line for line in lines if all(m.column != "cluster" for m in line)]
        templates = replace(templates, unigrams=tuple(lines))
        table = Table.of(list(map(without_contacts, docs)), lexicon)
        table.columns |= classes.columns(table["lower"])
        tags = tags_of(table.batch, map(entities, docs))
        weights = train(Examples.of(table, tags, templates, name_dropout=True), _SETTINGS)
        return cls(weights, classes, _EAGERNESS, _LEAST)

    def segment(self, table: Table) -> Segments:
        """The entities on the best path."""
        return self.with_chances(table)[0]

    def with_chances(self, table: Table) -> tuple[Segments, Array]:
        """The entities, each with the least of its chances to open, go on and close there."""
        table.columns |= self.classes.columns(table["lower"])
        batch, scores = table.batch, self.weights.scores(table)
        chances = marginals(scores, self.weights.transitions, batch.bounds)
        scores[:, BEGIN] += self.eagerness
        path = best_paths(scores, self.weights.transitions, batch.bounds)
        segments = starts, ends = segments_of(batch, path)
        goes_on = np.append(chances[:, INSIDE] * ~batch.opens_doc, 0)
        least = 1 - chances[ends - 1, OUTSIDE] - goes_on[ends]
        tokens, owners = segments.tokens(), np.arange(len(starts)).repeat(ends - starts)
        np.minimum.at(least, owners, chances[tokens, path[tokens]])
        return segments, least.clip(0)

    def save(self, folder: Path) -> None:
        """Write all of it into `folder`."""
        self.weights.save(folder)
        self.classes.write(folder, _CLASSES)
        write_json(folder / _ABOUT, {"eagerness": self.eagerness, "least": self.least})

    @classmethod
    def load(cls, folder: Path) -> Segmenter:
        """What `save` wrote, or the bare CRF that release 0.1.0 did."""
        if not (folder / _ABOUT).exists():
            return cls(Weights.load(folder), WordClasses.none(), 0, 0)
        classes = WordClasses.read(folder, _CLASSES)
        return cls(Weights.load(folder), classes, **read_json(folder / _ABOUT))


def load_segmenter(folder: str | Path | None = None) -> Segmenter:
    """The segmenter that `recipes/segmenter.py` saved in `folder`, or the shipped one."""
    verify(Path(folder or SHIPPED), KIND)
    return Segmenter.load(Path(folder or SHIPPED))
