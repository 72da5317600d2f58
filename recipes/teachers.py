"""The texts that the ready-made tagger learns from, and the teachers that label them."""

import random
import re
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.features.table import Table
from taskkit.formats import read_docs
from taskkit.members.encoder import Encoder
from taskkit.pipeline.tagger import Tagger
from taskkit.progress import step
from taskkit.storage.cache import stage
from taskkit.storage.digests import digest
from taskkit.storage.values import write_array
from taskkit.tasks.task import Task
from taskkit.text.bio import BEGIN, INSIDE, segments_of, with_spans

OUTSIDE_NER = "dslim/bert-base-NER"
CRISIS_TWEETS, IDRISI_TWEETS = 14_000, 4_000

_ENOUGH = 0.4  # one sure teacher is not enough without a little support from another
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


def ask_outside_ner(table: Table) -> Array:
    """For each token, the chances of B-LOC, I-LOC, a person and an organisation."""
    batch = table.batch

    def build(folder: Path) -> None:
        ner = Encoder.load(OUTSIDE_NER)
        with step(f"Tagging {len(batch.docs):,} texts with {OUTSIDE_NER}"):
            chances = ner.logits(table).softmax(-1).double().numpy()
        names = [ner.network.model.config.id2label[label] for label in range(chances.shape[1])]
        kinds = [
            [name.endswith(kind) for kind in ("B-LOC", "I-LOC", "PER", "ORG")] for name in names
        ]
        write_array(folder / "chances.npy", chances @ np.array(kinds))

    key = digest(OUTSIDE_NER, [doc.text for doc in batch.docs], batch.starts)
    return np.load(stage("teacher", key, build) / "chances.npy")


def teach(docs: list[Doc], stack: Tagger) -> list[Doc]:
    """`docs`, model-labelled by the mean of three teachers: `stack`, the outside NER and the rules.

    IDRISI and CoNLL-2003 have few streets and venues, so the first two often miss them or stop
    short. A longer name that the rules parse is taken whole if there is any other sign of a place.
    """
    table = Table.of(docs, stack.lexicon)
    batch, members = table.batch, stack.ask_members(table)
    outside, rules = ask_outside_ner(table), members["rules"]
    chances = (outside[:, :2] + stack.combine(table, members).probabilities[:, 1:]) / 3
    chances += rules.probabilities[:, 1:] / 3
    tags = (chances.argmax(axis=1) + 1) * (chances.sum(axis=1) > _ENOUGH)

    def is_cue(*lists: str) -> Array:
        return table["locative"].array(lambda cues: any(name in cues for name in lists))

    placed = np.roll(is_cue("prepositions"), 1) & ~batch.opens_doc
    street, named = is_cue("streets"), outside[:, [0, 1, 3]].sum(axis=1) > 0.5
    for start, end in zip(*segments_of(batch, rules.tags), strict=True):
        is_likely = named[start:end].any() and (placed[start] or street[start:end].any())
        if end - start > 1 and (tags[start:end].any() or is_likely):
            tags[start], tags[start + 1 : end] = BEGIN, INSIDE
    return with_spans(batch, segments_of(batch, tags))
