"""Named entity segmentation (the paper's ST1): a CRF that marks entities of any type."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from taskkit.doc import Doc, Span
from taskkit.features.files import feature_file
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.features.templates import read_templates
from taskkit.members.crf import Crf, CrfSettings
from taskkit.members.crf.examples import Examples
from taskkit.members.crf.training import train
from taskkit.storage.sealed import verify
from taskkit.text.bio import Segments, segments_of, tags_of
from taskkit.text.contacts import without_contacts

SHIPPED = Path(__file__).with_name("segmenter_weights")
KIND = "segmenter"

_SETTINGS = CrfSettings(c1=0.15, c2=0.5, iterations=100)  # L1 keeps the shipped file small


def entities(doc: Doc) -> list[Span]:
    """A document's spans of every type, less the @-names, as in the paper."""
    return [s for s in doc.spans if "@" not in doc.text[max(s.start - 1, 0) : s.start + 1]]


def train_segmenter(docs: Sequence[Doc], lexicon: Lexicon, features: Path | None = None) -> Crf:
    """A CRF that marks the `entities` of documents like `docs`."""
    templates = read_templates([feature_file("segmenter.template", features)])
    if not lexicon.clusters:  # the column would be a bias, lost as soon as a user adds clusters
        kept = (line for line in templates.unigrams if all(m.column != "cluster" for m in line))
        templates = replace(templates, unigrams=tuple(kept))
    table = Table.of(list(map(without_contacts, docs)), lexicon)
    tags = tags_of(table.batch, map(entities, docs))
    return Crf(train(Examples.of(table, tags, templates, name_dropout=True), _SETTINGS))


def load_segmenter(folder: str | Path | None = None) -> Crf:
    """The segmenter that `recipes/segmenter.py` saved in `folder`, or the shipped one."""
    verify(Path(folder or SHIPPED), KIND)
    return Crf.load(Path(folder or SHIPPED))


def segment(segmenter: Crf, table: Table) -> Segments:
    """The entities on the segmenter's best path."""
    return segments_of(table.batch, segmenter.predict(table).tags)
