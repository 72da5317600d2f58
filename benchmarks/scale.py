"""Times whole commands on small and very large inputs, which it generates.

python benchmarks/scale.py DATA [start] [score] [gazetteer] [stream] [jobs] [report]
"""

import random
import sys
import time
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import measure
from tagging import distinct_tweets

from taskkit.experiments.submit import submit
from taskkit.formats import write_docs
from taskkit.gazetteer.sources import open_index
from taskkit.tasks.task import Task

SYLLABLES = [a + b for a in "bcdfghjklmnprstvwz" for b in ("a", "e", "i", "o", "u", "an", "er")]


def run(title: str, *arguments: object, **variables: str) -> float:
    seconds, cpu, megabytes = measure(*arguments, **variables)
    print(f"{title}: {seconds:.2f} s, {cpu:.2f} s of CPU, {megabytes:,.0f} MB", flush=True)
    return seconds


def write(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


def name(chance: random.Random) -> str:
    return "".join(chance.choices(SYLLABLES, k=4)).title()


def tweets(data: Path, path: Path, count: int) -> Path:
    """Real tweets over and over, each time with a new word, so the vocabulary keeps growing."""
    texts, chance = [" ".join(text.split()) for text in distinct_tweets(data)], random.Random(0)
    return write(path, (f"{text} {name(chance)}" for text in islice(cycle(texts), count)))


def start(data: Path, folder: Path) -> None:
    one = write(folder / "one.txt", ["Smoke in Perth"])
    run("--help", "--help")
    run("tag one tweet, perhaps for the first time", "tag", one)
    run("tag one tweet", "tag", one)


def score(data: Path, folder: Path) -> None:
    chance, words = random.Random(0), ["perth", "darwin", "alice springs", "NONE"]
    files = [
        write(
            folder / file, ["id,locations", *(f"{i},{chance.choice(words)}" for i in range(10**6))]
        )
        for file in ("gold.csv", "answers.csv")
    ]
    run("score a million rows", "score", *files)


def gazetteer(data: Path, folder: Path) -> None:
    chance, endings = random.Random(0), ["", "", " Creek", " Hill"]
    names = (name(chance) + chance.choice(endings) for _ in range(12_000_000))
    row = "{0}\t{1}\t{1}\t\t-31.95224\t115.8614\t{2}\tX\tAU\t\t01\t\t\t\t{3}\t\t0\tUTC\t2020-01-01"
    rows = (row.format(i, text, "PHTS"[i % 4], i % 999) for i, text in enumerate(names))
    dump, cache = write(folder / "all.txt", rows), str(folder / "cache")
    run("compile 12 million names", "gazetteer", dump, "-o", folder / "g", TASKKIT_CACHE=cache)
    one = write(folder / "one.txt", ["Smoke in Perth"])
    run("open them and match one tweet", "match", one, "--gazetteer", folder / "g")
    began = time.perf_counter()
    open_index(folder / "g").look_up("Perth")
    print(f"open them with their places, and look one up: {time.perf_counter() - began:.2f} s")


def stream(data: Path, folder: Path) -> None:
    for count in (100_000, 5_000_000):
        run(f"tag {count:,} tweets", "tag", tweets(data, folder / "tweets.txt", count))


def jobs(data: Path, folder: Path) -> None:
    file = tweets(data, folder / "tweets.txt", 1_000_000)
    one, two = (run(f"tag a million tweets, --jobs {n}", "tag", file, "--jobs", n) for n in (1, 2))
    print(f"  {one / two:.2f}x")


def report(data: Path, folder: Path) -> None:
    """The sample with its dev split repeated, and two runs to compare."""
    sample = Task.open("sample")
    dev = (replace(doc, id=str(n)) for n, doc in zip(range(20_000), cycle(sample.dev)))
    for split, docs in {"train": sample.train, "dev": dev, "test": sample.test}.items():
        with (folder / f"{split}.jsonl").open("w", encoding="utf-8") as file:
            write_docs(docs, file, "jsonl", with_text=True)
    write(folder / "task.toml", ["[systems.three]", 'members = ["crf", "rules", "cllda"]'])
    with chdir(folder):
        for system in ("crf", "three"):
            submit(Task.open(folder), system)
        run("report on 20,000 tweets", "report", ".", "-o", "report.html")
    print(f"  {(folder / 'report.html').stat().st_size / 1e6:.0f} MB of HTML")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, score, gazetteer, stream, jobs, report)}
    for chosen in sys.argv[2:] or parts:
        with TemporaryDirectory() as scratch:
            parts[chosen](Path(sys.argv[1]), Path(scratch))
