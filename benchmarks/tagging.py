"""Times our taggers beside their peers: one core, distinct texts, text in and spans out.

    python benchmarks/tagging.py DATA [crf] [matcher] [command] [articles] [scripts] [spacy]
    python benchmarks/tagging.py DATA encoder=FOLDER fast=FOLDER

Each side is warmed up on other texts, so that its code is compiled and its files are read. The
sides then take turns over three parts of the texts, each read once. Times are CPU times.
"""

import csv
import gc
import os
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import peers
from corpora import trained

import taskkit
from taskkit.collector import collector_paused
from taskkit.doc import Doc
from taskkit.formats import read_docs
from taskkit.formats.options import Reading
from taskkit.gazetteer.sources import Recipe, open_gazetteer
from taskkit.gazetteer.tagger import Matcher
from taskkit.pipeline.streams import stream, tag_file
from taskkit.pipeline.tagger import Tagger
from taskkit.pipeline.unlearned import LanguageWatch
from taskkit.scoring import score
from taskkit.storage.atomic import scratch
from taskkit.tasks.task import Task

SOURCES = ("geocorpora/tweets.csv", "unlabelled/by_region.csv", "unlabelled/kaggle_disaster.csv")
ARTICLES = "linking/lgl/*.jsonl"
#: Each corpus, and how the usual CRF splits it.
OTHER_SCRIPTS = {
    "Arabic": ("idrisi-ar/gold-random-json/*/train.jsonl", peers.WORDS),
    "Japanese": ("wikipedia-ja/train.jsonl", peers.LETTERS),
}
TURNS = 3


def distinct_tweets(data: Path) -> list[str]:
    """Tweets that no tagger here has trained on."""
    docs = [doc for name in SOURCES for doc in read_docs(data / name)]
    return list(dict.fromkeys(doc.text for doc in docs + Task.open("idrisi", data).test))


def parts_of(texts: Sequence[str]) -> list[Sequence[str]]:
    return [texts[len(texts) * n // TURNS : len(texts) * (n + 1) // TURNS] for n in range(TURNS)]


def race(
    sides: Mapping[str, peers.Peer],
    texts: Sequence[str],
    warm_up: Sequence[str],
    unit: str = "tweets",
) -> None:
    """Print each side's speed, and how it stands to the last one's."""
    seconds = dict.fromkeys(sides, 0.0)
    for tag in sides.values():
        tag(warm_up)
    for part in parts_of(texts):
        for name, tag in sides.items():
            gc.collect()
            began = time.process_time()
            tag(part)
            seconds[name] += time.process_time() - began
    *_, last = seconds.values()
    for name, taken in seconds.items():
        print(f"  {name:<26}{len(texts) / taken:>9,.0f} {unit}/s {last / taken:>6.2f}x", flush=True)


def matchers() -> dict[str, peers.Peer]:
    matcher = Matcher(gazetteer := open_gazetteer(Recipe()))
    is_doubtful = gazetteer.records["doubtful"]
    names = (name for name in gazetteer.cased if not is_doubtful[gazetteer.folded[name.lower()]])
    return {
        "match": collector_paused()(lambda texts: list(stream(matcher, texts))),
        "flashgeotext": peers.flashgeotext(names),
    }


def command(texts: Sequence[str], warm_up: Sequence[str]) -> None:
    """What `taskkit tag` does once it has started. `scale.py` times the start."""
    tagger = taskkit.load()
    with scratch() as folder:
        files = {}
        for number, part in enumerate([warm_up, *parts_of(texts)]):
            files[part[0]] = path = folder / f"{number}.csv"
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("id", "text"), *enumerate(part, 10**17)])

        def from_file(part: Sequence[str]) -> None:
            where, watch = (files[part[0]], folder / "tagged.jsonl"), LanguageWatch(tagger.lexicon)
            tag_file(tagger.tag_batch, *where, "jsonl", Reading(), watch=watch)

        race({"tag, CSV to JSON lines": from_file, "tagger.tag": tagger.tag}, texts, warm_up)


def scripts(data: Path) -> None:
    """Each model learns from a third of a corpus, is warmed up on that, and timed on the rest."""
    for language, (pattern, token) in OTHER_SCRIPTS.items():
        docs = [doc for path in sorted(data.glob(pattern)) for doc in read_docs(path)]
        docs = list({doc.text: doc for doc in docs}.values())
        train, texts = docs[::3], [doc.text for n, doc in enumerate(docs) if n % 3]
        print(f"{len(texts):,} texts in {language}")
        sides = {"own crf": trained(train, "crf").tag, "usual CRF": peers.usual_crf(train, token)}
        race(sides, texts, [doc.text for doc in train] * 4, "texts")


def encoder(data: Path, folder: Path) -> None:
    """`folder` is a saved `best`. The pipeline gets its larger encoder, and does nothing else."""
    tagger, gold = taskkit.load(folder), Task.open(data / "geocorpora").dev
    alone = Tagger(tagger.lexicon, {"encoder": tagger.members["encoder"][:1]})
    ours = {"best": tagger, "best, with no reserve": replace(tagger, reserve={})}
    answers: dict[str, list[Doc]] = {name: [] for name in (*ours, "its larger encoder")}
    sides: dict[str, peers.Peer] = {
        name: lambda texts, found=found, side=side: found.extend(side.tag(texts))
        for (name, found), side in zip(answers.items(), (*ours.values(), alone), strict=True)
    }
    sides["transformers pipeline"] = peers.transformers_pipeline(str(folder / "members/1.0"))
    race(sides, [doc.text for doc in gold], ["In Perth"])
    for name, docs in answers.items():
        docs = [replace(doc, id=row.id) for doc, row in zip(docs[1:], gold, strict=True)]
        print(f"  {name}: mean F {100 * score(gold, docs).mean_f:.2f}")


def main(data: Path, parts: Sequence[str]) -> None:
    texts, train = distinct_tweets(data), Task.open("idrisi", data).train
    warm_up, crfs, gazetteers = [doc.text for doc in train], {}, {}
    if {"crf", "articles"} & set(parts):
        crfs = {"ready-made": taskkit.load().tag, "own crf": trained(train[::4], "crf").tag}
        crfs["usual CRF"] = peers.usual_crf(train[::4])
    if {"matcher", "articles"} & set(parts):
        gazetteers = matchers()
    print(f"{len(texts):,} tweets")
    if "crf" in parts:
        race(crfs, texts, warm_up)
    if "matcher" in parts:
        race(gazetteers, texts, warm_up)
    if "command" in parts:
        command(texts, warm_up)
    if "spacy" in parts:
        race({"ready-made": taskkit.load().tag, "spaCy": peers.spacy_ner()}, texts[::10], warm_up)
    if "articles" in parts:
        articles = [doc.text for path in sorted(data.glob(ARTICLES)) for doc in read_docs(path)]
        print(f"{len(articles):,} articles of {sum(map(len, articles)) // len(articles):,} letters")
        for sides in crfs, gazetteers:
            race(sides, articles, warm_up, "articles")
    if "scripts" in parts:
        scripts(data)
    for part in parts:
        if part.startswith("encoder="):
            encoder(data, Path(part.removeprefix("encoder=")))
        if part.startswith("fast="):
            sides = {"fast": taskkit.load(part.removeprefix("fast=")).tag}
            race(sides | {"usual CRF": peers.usual_crf(train[::4])}, texts, warm_up)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["crf", "matcher", "command", "articles", "scripts"])
