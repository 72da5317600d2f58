"""Rebuilds the ready-made tagger: `make ready-made DATA=...`. `docs/ready-made.md` is its card."""

import random
import re
import string
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from teachers import crisis_tweets, idrisi_tweets, teach

import taskkit
from taskkit.doc import Doc, Span
from taskkit.experiments.task import Task
from taskkit.features.lexicon import Lexicon
from taskkit.gazetteer.sources import Recipe
from taskkit.members import ready
from taskkit.members.base import Training
from taskkit.members.crf import Crf, CrfSettings
from taskkit.progress import show_progress, step
from taskkit.storage.sealed import sealing

SETTINGS = CrfSettings(templates=("ready",), c1=0.1, c2=1.5, iterations=80)
SAMPLE_WEIGHT = 3  # it is small, but rich in streets and venues
RECASED = 0.04  # the share of texts that is shown again in each other case
NOISY = 0.02
ROUTE_WEIGHT = 10

_CAPITALS = [letter for letter in map(chr, range(0x180)) if letter.isupper()]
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


def with_noise(docs: Sequence[Doc]) -> Iterator[Doc]:
    """Some texts after a few random capitals, since most such strings are not abbreviations."""
    chance = random.Random(0)
    for doc in chance.sample(docs, int(NOISY * len(docs))):
        noise = "".join(chance.choices(_CAPITALS, k=chance.choice([2, 2, 3]))) + " "
        moved = (replace(s, start=s.start + len(noise), end=s.end + len(noise)) for s in doc.spans)
        yield replace(doc, text=noise + doc.text, spans=tuple(moved), tokens=())


def renumbered(docs: Sequence[Doc]) -> Iterator[Doc]:
    """Texts with numbered roads again, with other digits: there are few, on fewer roads."""
    chance = random.Random(0)
    for doc in [doc for doc in docs if _ROUTE.search(doc.text)] * ROUTE_WEIGHT:
        digits = str.maketrans(string.digits, "".join(chance.sample(string.digits, 10)))
        yield replace(doc, text=doc.text.translate(digits), tokens=())


def main(data: Path) -> None:
    show_progress()
    lexicon = Lexicon.build(recipe=Recipe())
    stack = taskkit.train("idrisi", "stack", data=data)
    docs = teach(crisis_tweets(data), stack) + teach(idrisi_tweets(data), stack)
    docs = list(map(with_routes, [*docs, *labelled_corpora(data)]))
    docs += Task.open("sample").train * SAMPLE_WEIGHT
    docs += [*recased(docs), *with_noise(docs), *renumbered(docs)]
    with step(f"Training on {len(docs):,} texts"), sealing(ready.FOLDER, "model") as folder:
        ready.Ready(Crf.fit(Training(docs, lexicon), SETTINGS), lexicon).save(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
