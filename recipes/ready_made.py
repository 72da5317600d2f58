"""Rebuilds the ready-made tagger: `make ready-made DATA=...`. `docs/ready-made.md` is its card."""

import argparse
import random
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path

from teachers import crisis_tweets, idrisi_tweets, teach

import taskkit
from taskkit.description import versions_of
from taskkit.doc import Doc, Span
from taskkit.features.lexicon import DESCRIPTION, FREQUENCIES, Lexicon
from taskkit.features.table import Table
from taskkit.formats import read_docs
from taskkit.gazetteer.compiling import compile_gazetteer
from taskkit.gazetteer.divisions import divisions, iso_key
from taskkit.gazetteer.index import PLACES, Gazetteer
from taskkit.gazetteer.sources import Recipe
from taskkit.members import ready
from taskkit.members.base import Training
from taskkit.members.crf import Crf, CrfSettings
from taskkit.place import Place
from taskkit.progress import show_progress, step
from taskkit.scoring.gains import gain
from taskkit.storage.atomic import scratch
from taskkit.storage.sealed import sealing
from taskkit.storage.values import write_json
from taskkit.tasks.task import Task
from taskkit.text.contacts import without_contacts

SETTINGS = CrfSettings(templates=("ready",), c1=0.1, c2=1.5, iterations=80)
SAMPLE_WEIGHT = 3  # it is small, but rich in streets and venues
RECASED = 0.04  # the share of texts that is shown again in each other case
HARVEY_TYPES = ("POINT", "AREA", "ROAD", "RIVER")

_ROUTE = re.compile(r"\b(?:(?:I|US|SR|FM)-|(?:Hwy|Highway|Route|Interstate) )\d{1,4}\b")


def labelled_corpora(data: Path) -> Iterator[Doc]:
    """People's labels, on tweets of every subject: they show what is not a place."""
    for name in ("btc", "wnut17", "lens17"):
        task = Task.open(name, data)
        yield from map(without_sigils, task.train + task.dev)


def without_sigils(doc: Doc) -> Doc:
    """These corpora count a hashtag's `#` as part of a place, and some handles as places."""
    spans = []
    for span in doc.locations:
        name = span.text.lstrip("# ")
        if name and "@" not in name and "#" not in name:
            spans.append(replace(span, text=name, start=span.end - len(name)))
    return replace(doc, spans=tuple(spans))


def with_routes(doc: Doc) -> Doc:
    """Numbered roads, such as `I-45`, are places, though no teacher reliably says so."""
    routes = [Span(match[0], *match.span()) for match in _ROUTE.finditer(doc.text)]
    clear = [s for s in doc.spans if all(s.end <= r.start or r.end <= s.start for r in routes)]
    return replace(doc, spans=tuple(sorted(clear + routes, key=lambda span: span.start)))


def recased(docs: Sequence[Doc]) -> Iterator[Doc]:
    """Some texts in lower case, capitals or headline case, which would mislead the teachers."""
    chance = random.Random(0)
    for change in (str.lower, str.upper, str.title):
        for doc in chance.sample(docs, int(RECASED * len(docs))):
            runs = doc.text.split(" ")
            text = " ".join(
                run if run.startswith(("#", "@", "http")) else change(run) for run in runs
            )
            if len(text) == len(doc.text):
                yield replace(doc, text=text, tokens=())


def fit(docs: Sequence[Doc], lexicon: Lexicon) -> Crf:
    with step(f"Training on {len(docs):,} texts"):
        return Crf.fit(Training(list(map(without_contacts, docs)), lexicon), SETTINGS)


def ship(crf: Crf, lexicon: Lexicon) -> None:
    """Save it in the package, with an index of only the names whose licence allows that.

    wordfreq's table is share-alike, so its version is recorded in its place.
    """

    def is_free(place: Place) -> bool:
        source, _, code = place.id.partition(":")
        return source != "iso" or iso_key(code, place.name) in divisions()

    with sealing(ready.FOLDER, "model") as folder, scratch() as names:
        compile_gazetteer(filter(is_free, lexicon.gazetteer.places), names)
        shutil.rmtree(names / PLACES)
        ready.Ready(crf, replace(lexicon, gazetteer=(index := Gazetteer(names)))).save(folder)
        (folder / FREQUENCIES).unlink()
        told = replace(
            lexicon.description, gazetteer=index.digest, packages=versions_of("wordfreq")
        )
        write_json(folder / DESCRIPTION, asdict(told))


def print_gain(without: Crf, augmented: Crf, lexicon: Lexicon, data: Path) -> None:
    """What the augmentation adds to mean F, on the training splits of corpora that it never saw."""
    harvey = read_docs(data / "harveyner/train.bio", location_types=HARVEY_TYPES)
    corpora = {"GeoCorpora": Task.open(data / "geocorpora").train, "HarveyNER": list(harvey)}
    for (name, docs), change in product(corpora.items(), (str, str.lower, str.upper)):
        gold = [replace(d, text=text) for d in docs if len(text := change(d.text)) == len(d.text)]
        table = Table.of(gold, lexicon)
        before, after = (crf.predict(table).docs(table.batch) for crf in (without, augmented))
        print(f"{name}, {change.__name__}: {gain(gold, before, after, 'mean-f')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--gain", action="store_true", help="measure what recasing adds")
    options = parser.parse_args()

    show_progress()
    data, lexicon = options.data, Lexicon.build(recipe=Recipe())
    stack = taskkit.train("idrisi", "stack", data=data)
    docs = teach(crisis_tweets(data), stack) + teach(idrisi_tweets(data), stack)
    docs = list(map(with_routes, [*docs, *labelled_corpora(data)]))
    docs += Task.open("sample").train * SAMPLE_WEIGHT
    crf = fit([*docs, *recased(docs)], lexicon)
    ship(crf, lexicon)
    if options.gain:
        print_gain(fit(docs, lexicon), crf, lexicon, data)


if __name__ == "__main__":
    main()
