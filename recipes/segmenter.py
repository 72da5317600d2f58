"""Rebuilds C-LLDA's segmenter from btc and wnut17: `python recipes/segmenter.py [--data DATA]`."""

import argparse
import re
from bisect import bisect_left
from dataclasses import replace
from pathlib import Path

from word_classes import derive

from taskkit.doc import Doc
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.members.cllda.segmenter import KIND, SHIPPED, Segmenter, entities, load_segmenter
from taskkit.storage.sealed import sealing
from taskkit.tasks.task import Task
from taskkit.text.batch import Batch
from taskkit.text.bio import segments_of, tags_of


def as_tweeted(doc: Doc) -> Doc:
    """Much of btc parts `@` and `#` from their names with a blank, which no tweet does."""
    blank = re.compile(r"(?<=[@#]) (?=\w)")
    cuts = [match.start() for match in blank.finditer(doc.text)]
    spans = (
        replace(s, start=s.start - bisect_left(cuts, s.start), end=s.end - bisect_left(cuts, s.end))
        for s in doc.spans
    )
    return Doc(doc.id, blank.sub("", doc.text), tuple(spans))


def tidied(doc: Doc) -> Doc:
    """The corpora differ on whether a name has its hashtag's `#`, and the marks that follow it."""
    spans = []
    for span in entities(doc):
        start = span.start - doc.text.endswith("#", 0, span.start)
        name = doc.text[start : span.end].rstrip(' ,:;!?)"')
        if not re.search(r"\b(\w|St|Ave|Jr|Inc|Dr) ?\.$", name):
            name = name.rstrip(". ")
        if name:
            spans.append(replace(span, text=name, start=start, end=start + len(name)))
    return Doc(doc.id, doc.text, tuple(spans))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder that holds btc/ and wnut17/")
    parser.add_argument("--features", type=Path, help="your own template, cues or clusters.paths")
    parser.add_argument(
        "--vectors", type=Path, help="en_core_web_lg's folder, to derive the word classes again"
    )
    parser.add_argument("--output", "-o", type=Path, default=SHIPPED)
    options = parser.parse_args()

    btc, wnut17 = (Task.open(name, options.data) for name in ("btc", "wnut17"))
    lexicon = Lexicon.build(options.features)
    classes = derive(options.vectors) if options.vectors else load_segmenter().classes
    docs = list(map(tidied, [*map(as_tweeted, btc.train), *wnut17.train]))
    segmenter = Segmenter.train(docs, lexicon, classes, options.features)
    with sealing(options.output, KIND) as draft:
        segmenter.save(draft)

    for name, dev in {"btc": list(map(as_tweeted, btc.dev)), "wnut17": wnut17.dev}.items():
        batch = Batch.of(dev, lexicon.frequencies)
        gold = set(zip(*segments_of(batch, tags_of(batch, map(entities, dev))), strict=True))
        found = set(zip(*segmenter.segment(Table(batch, lexicon)), strict=True))
        print(f"{name} dev: span F {200 * len(gold & found) / (len(gold) + len(found)):.1f}")


if __name__ == "__main__":
    main()
