"""`nlp.add_pipe("taskkit")`. spaCy finds this module by an entry point."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, tee

from spacy.language import Language
from spacy.tokens import Doc, Span

import taskkit

SPANS = "locations"

Span.set_extension("confidence", default=None, force=True)


@dataclass(frozen=True)
class Component:
    """Puts the places in `doc.spans["locations"]` and `doc.ents`, where overlaps give way."""

    tagger: taskkit.Tagger

    def __call__(self, doc: Doc) -> Doc:
        """One document, with its places."""
        return _marked(doc, self.tagger(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """The documents, tagged a batch at a time."""
        docs, ahead = tee(docs)
        return map(_marked, docs, self.tagger.pipe((doc.text for doc in ahead), batch_size))


@Language.factory(
    "taskkit", default_config={"model": None}, assigns=["doc.ents", "doc.spans"], retokenizes=True
)
def make_component(nlp: Language, name: str, model: str | None) -> Component:
    """The ready-made tagger, or the saved `model`."""
    return Component(taskkit.load(model))


def _marked(doc: Doc, tagged: taskkit.Doc) -> Doc:
    _split_at(doc, {edge for place in tagged.locations for edge in (place.start, place.end)})
    spans = []
    for place in tagged.locations:
        if span := doc.char_span(place.start, place.end, place.type):
            span._.confidence = place.confidence
            spans.append(span)
    doc.spans[SPANS] = spans
    if spans:
        taken = {token.i for span in spans for token in span}
        others = [ent for ent in doc.ents if taken.isdisjoint(range(ent.start, ent.end))]
        doc.ents = [*spans, *others]
    return doc


def _split_at(doc: Doc, edges: set[int]) -> None:
    """To spaCy, `PrayForPerth` is one token, and no span could hold `Perth` alone."""
    with doc.retokenize() as retokenizer:
        for token in doc if edges else ():
            if cuts := sorted(at for edge in edges if 0 < (at := edge - token.idx) < len(token)):
                pieces = [token.text[a:b] for a, b in pairwise([0, *cuts, len(token)])]
                head = (token, 0) if token.head == token else token.head
                retokenizer.split(token, pieces, [head, *[(token, 0)] * len(cuts)])
