"""The texts that the ready-made tagger learns from, and the teachers that label them."""

import random
import re
from pathlib import Path

import numpy as np

from taskkit.doc import Doc
from taskkit.experiments.task import Task
from taskkit.formats import read_docs
from taskkit.members.encoder import Encoder
from taskkit.progress import step
from taskkit.storage.cache import stage
from taskkit.storage.digests import digest
from taskkit.text.batch import Array, Batch

OUTSIDE_NER = "dslim/bert-base-NER"
CRISIS_TWEETS, IDRISI_TWEETS = 14_000, 4_000

_NOT_CONTENT = re.compile(r"^rt @\w+|https?://\S*|[\W\d]+")
_MID_CAPITAL = re.compile(r"[a-z,] [#A-Z]\w+")


def crisis_tweets(data: Path) -> list[Doc]:
    """Distinct CrisisLex tweets: mostly those with a capital or hashtag, where names are."""
    files = sorted(data.glob("unlabelled/*-ontopic_offtopic.csv"))
    docs = (doc for file in files for doc in read_docs(file))
    distinct = list({_NOT_CONTENT.sub("", doc.text.lower()): doc for doc in docs}.values())
    chance = random.Random(0).random
    distinct.sort(key=lambda doc: chance() / (0.3 + len(_MID_CAPITAL.findall(doc.text)[:3])))
    return distinct[:CRISIS_TWEETS]


def idrisi_tweets(data: Path) -> list[Doc]:
    return random.Random(0).sample(Task.open("idrisi", data).train, IDRISI_TWEETS)


def ask_outside_ner(batch: Batch) -> Array:
    """For each token, the chances of B-LOC, I-LOC, a person and an organisation."""

    def build(folder: Path) -> None:
        ner = Encoder.load(OUTSIDE_NER)
        with step(f"Tagging {len(batch.docs):,} texts with {OUTSIDE_NER}"):
            chances = ner.probabilities(batch)
        names = [ner.model.config.id2label[label] for label in range(chances.shape[1])]
        kinds = [
            [name.endswith(kind) for kind in ("B-LOC", "I-LOC", "PER", "ORG")] for name in names
        ]
        np.save(folder / "chances.npy", chances @ np.array(kinds))

    key = digest(OUTSIDE_NER, [doc.text for doc in batch.docs], batch.starts)
    return np.load(stage("teacher", key, build) / "chances.npy")
