"""Times our taggers beside their peers: one core, distinct tweets, text in and spans out.

    python benchmarks/tagging.py DATA [crf] [spacy] [matcher] [encoder=FOLDER]

Each side is warmed up on other texts, and then reads the tweets once. Times are CPU times.
"""

import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import peers

import taskkit
from taskkit.doc import Doc, Span
from taskkit.features.table import Table
from taskkit.formats import read_docs
from taskkit.gazetteer.sources import Recipe, open_gazetteer
from taskkit.gazetteer.tagger import Matcher
from taskkit.pipeline.streams import stream
from taskkit.scoring import score
from taskkit.tasks.task import Task

SOURCES = ("geocorpora/tweets.csv", "unlabelled/by_region.csv", "unlabelled/kaggle_disaster.csv")


def distinct_tweets(data: Path) -> list[str]:
    """Tweets that no tagger here has trained on."""
    docs = [doc for name in SOURCES for doc in read_docs(data / name)]
    return list(dict.fromkeys(doc.text for doc in docs + Task.open("idrisi", data).test))


def rate(tag: Callable[[Sequence[str]], object], texts: Sequence[str]) -> float:
    tag(["Smoke in Perth, and #sydneyfloods", "Highway 1 is shut"])
    began = time.process_time()
    tag(texts)
    return len(texts) / (time.process_time() - began)


def compare(name: str, ours: float, peer: str, theirs: float) -> None:
    print(f"{name}: {ours:,.0f} tweets/s; {peer}: {theirs:,.0f}; {ours / theirs:.1f}x", flush=True)


def encoder(data: Path, folder: str) -> None:
    """`folder` is an encoder inside a saved model, such as `model/members/0.0`."""
    from taskkit.members.encoder import Encoder

    gold, lexicon = Task.open(data / "geocorpora").dev, taskkit.load().lexicon
    member, pipeline = Encoder.load(folder), peers.transformers_pipeline(folder)
    answers: dict[str, list[Doc]] = {}

    def ours(texts: Sequence[str]) -> None:
        table = Table.of([Doc(d.id, text) for d, text in zip(gold, texts, strict=False)], lexicon)
        answers["encoder"] = member.predict(table).docs(table.batch)

    def theirs(texts: Sequence[str]) -> None:
        answers["pipeline"] = [
            Doc(
                doc.id,
                text,
                tuple(Span(text[e["start"] : e["end"]], e["start"], e["end"]) for e in found),
            )
            for doc, text, found in zip(gold, texts, pipeline(texts), strict=False)
        ]

    texts = [doc.text for doc in gold]
    compare("encoder", rate(ours, texts), "transformers pipeline", rate(theirs, texts))
    for name, docs in answers.items():
        print(f"  {name}: mean F {100 * score(gold, docs).mean_f:.2f}")


def main(data: Path, parts: Sequence[str]) -> None:
    texts = distinct_tweets(data)
    print(f"{len(texts):,} tweets")
    if {"crf", "spacy"} & set(parts):
        ready = rate(taskkit.load().tag, texts)
    if "crf" in parts:
        usual = peers.usual_crf(Task.open("idrisi", data).train[::4])
        compare("ready-made", ready, "usual CRF", rate(usual, texts))
    if "spacy" in parts:
        compare("ready-made", ready, "spaCy", rate(peers.spacy_ner(), texts[::10]))
    if "matcher" in parts:
        matcher = Matcher(gazetteer := open_gazetteer(Recipe()))
        is_doubtful = gazetteer.records["doubtful"]
        names = (
            name for name in gazetteer.cased if not is_doubtful[gazetteer.folded[name.lower()]]
        )
        theirs = peers.flashgeotext(names)
        ours = rate(lambda texts: list(stream(matcher, texts)), texts)
        compare("matcher", ours, "flashgeotext", rate(theirs, texts))
    for part in parts:
        if part.startswith("encoder="):
            encoder(data, part.removeprefix("encoder="))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["crf", "spacy", "matcher"])
