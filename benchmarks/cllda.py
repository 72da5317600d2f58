"""Times C-LLDA: `python benchmarks/cllda.py sampler|scale DATA`. It needs the `bench` extra."""

import argparse
import csv
import random
import re
import resource
import subprocess
import sys
import time
from itertools import count, islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from taskkit.arrays import Array
from taskkit.features.lexicon import Lexicon
from taskkit.members.cllda import ClldaSettings
from taskkit.members.cllda.dictionaries import Dictionary, read_entries
from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.entity_types import TYPES
from taskkit.members.cllda.mentions import Mentions
from taskkit.members.cllda.model import find_mentions
from taskkit.members.cllda.sampler import Chain
from taskkit.members.cllda.segmenter import load_segmenter
from taskkit.tasks.cllda_inputs import read_tweets
from taskkit.text.frequency import ENGLISH, frequencies_of

SETTINGS = ClldaSettings(communities="none")
ALPHA = 0.25  # for each allowed type: tomotopy has no prior for each document
SWEEPS = 200
SEEDS = 3


def ours(documents: Documents, allowed: Array, seed: int) -> tuple[float, Array]:
    eta = np.full((len(documents.words.values), len(TYPES)), SETTINGS.eta)
    chain = Chain(documents, ALPHA * allowed, eta, seed)
    chain.sweep(1)  # compiles
    began = time.process_time()
    chain.sweep(SWEEPS)
    return time.process_time() - began, chain.types


def theirs(documents: Documents, allowed: Array, seed: int) -> tuple[float, Array]:
    import tomotopy

    model = tomotopy.LLDAModel(k=len(TYPES), alpha=ALPHA, eta=SETTINGS.eta, seed=seed)
    model.optim_interval = 0
    words = documents.words.tolist()
    bounds = documents.names.codes.searchsorted(range(len(allowed) + 1))
    for mask, (start, end) in zip(allowed, pairwise(bounds), strict=True):
        if start < end:
            model.add_doc(words[start:end], labels=np.compress(mask, TYPES).tolist())
    model.train(1, workers=1)
    began = time.process_time()
    model.train(SWEEPS, workers=1)
    seconds = time.process_time() - began
    types = np.array([TYPES.index(label) for label in model.topic_label_dict])
    return seconds, types[np.concatenate([doc.topics for doc in model.docs])]


def log_likelihood(documents: Documents, allowed: Array, types: Array) -> float:
    """log P(words, types) for each token, by one formula for both samplers."""
    from scipy.special import gammaln

    def dirichlet_multinomial(rows: Array, columns: Array, sizes: Array, prior: float) -> float:
        counts = pd.Series(1, index=[rows, columns]).groupby(level=[0, 1]).sum()
        totals = np.bincount(rows, minlength=len(sizes))
        normalisers = gammaln(sizes * prior) - gammaln(sizes * prior + totals)
        return (gammaln(counts + prior) - gammaln(prior)).sum() + normalisers.sum()

    names, words = documents.names, documents.words
    assert allowed[names.codes, types].all()
    vocabulary = np.full(len(TYPES), len(words.values))
    total = dirichlet_multinomial(names.codes, types, allowed.sum(axis=1), ALPHA)
    total += dirichlet_multinomial(types, words.codes, vocabulary, SETTINGS.eta)
    return total / len(types)


def sampler(data: Path) -> None:
    """Both samplers on the same entity documents, in CPU time on one core."""
    lexicon = Lexicon.build()
    mentions = find_mentions(read_tweets([data / "unlabelled"]), load_segmenter(), lexicon, "none")
    documents = Documents.of(Mentions.pooled(mentions), SETTINGS, 0)
    dictionary = Dictionary.of(read_entries(lexicon, extra=[data / "freebase"]))
    allowed = dictionary.shares(documents.names.values, lexicon.gazetteer) > 0
    choices = allowed.sum(axis=1)[documents.names.codes]
    print(f"{len(allowed):,} documents, {len(choices):,} tokens")
    print(f"{np.mean(choices == 1):.0%} have one type, {np.mean(choices == len(TYPES)):.0%} any")
    rows = []
    for seed in range(SEEDS):
        for name, run in {"taskkit": ours, "tomotopy": theirs}.items():
            seconds, types = run(documents, allowed, seed)
            speed = SWEEPS * len(types) / seconds / 1e6
            rows.append((name, speed, log_likelihood(documents, allowed, types)))
    table = pd.DataFrame(rows, columns=["sampler", "million tokens/s", "log-likelihood"])
    print(table.groupby("sampler").agg(["median", "min", "max"]).round(3))


def scale(data: Path, size: int = 2_000_000) -> None:
    """`taskkit cllda train` on copies of the unlabelled tweets.

    Each copy respells its rare words and draws new profiles, so that names, words and communities
    grow as they would in a real corpus.
    """
    docs, draw = list(read_tweets([data / "unlabelled"])), random.Random(0)
    profiles = [doc.author_location for doc in docs if doc.author_location]

    zipf = frequencies_of(ENGLISH).zipf

    def respelt(text: str, copy: int) -> str:
        ending = chr(ord("a") + copy % 26)
        return re.sub(r"[A-Za-z]{4,}", lambda m: m[0] + ending * (zipf(m[0].lower()) < 3.5), text)

    rows = ((respelt(doc.text, copy), draw.choice(profiles)) for copy in count() for doc in docs)
    with TemporaryDirectory() as folder:
        with (tweets := Path(folder, "tweets.csv")).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL)
            writer.writerow(("text", "user_location"))
            writer.writerows(islice(rows, size))
        options = ["-o", Path(folder, "model"), "--data", data]
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "taskkit", "cllda", "train", tweets, *options], check=True
        )
        wall, used = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu, gigabytes = used.ru_utime + used.ru_stime, used.ru_maxrss / 2**20
    print(f"{size:,} tweets: {cpu:.0f} s of CPU, {wall:.0f} s in all, {gigabytes:.2f} GB at most")


def main() -> None:
    benchmarks = {"sampler": sampler, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("data", type=Path, help="a folder that holds unlabelled/ and freebase/")
    options = parser.parse_args()
    benchmarks[options.benchmark](options.data)


if __name__ == "__main__":
    main()
