"""The slow taggers that label the ready-made tagger's texts."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import batched, chain
from pathlib import Path

import numpy as np
from texts import labelled_in_other_languages, labelled_tweets

import taskkit
from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.formats import write_docs
from taskkit.members.encoder import Encoder
from taskkit.members.rules import Rules
from taskkit.pipeline.tagger import Tagger
from taskkit.pipeline.teaching import with_chances
from taskkit.progress import step
from taskkit.storage.atomic import scratch, writing
from taskkit.storage.cache import stage
from taskkit.storage.digests import digest
from taskkit.storage.values import write_array
from taskkit.tasks.task import Task
from taskkit.text.batch import Batch
from taskkit.text.bio import segments_of
from taskkit.text.frequency import frequencies_for
from taskkit.text.scanner import TOKENISER

NER = "dslim/bert-large-NER"
NER_KINDS = ("B-LOC", "I-LOC", "PER", "ORG", "MISC")

#: Those of CrisisLex's tweets and of the labelled corpora.
LANGUAGES = ("en", "es", "it", "pt", "fr", "de", "ar")

_MIXTURE = 2800, 1400, 800  # English, German and Arabic texts
_MULTILINGUAL = f"""
language = {list(LANGUAGES)}
typed = false
folds.count = 10
encoder = {{ epochs = 1, layers = 0.67 }}
"""
_ASKED = 6000  # texts, at three a second
_AT_ONCE = 1000  # texts; a run that is stopped loses no more


def kept(teacher: str, ask: Callable[[Sequence[Doc]], Array], docs: Sequence[Doc]) -> Array:
    """What `ask` says of each token. It takes hours, so it is kept even if the code changes."""

    def build(part: Sequence[Doc], folder: Path) -> None:
        with step(f"Asking {teacher} about {len(part):,} texts"):
            write_array(folder / "answers.npy", ask(part).astype(np.float32))

    folders = (
        stage("teacher", digest(teacher, TOKENISER, [d.text for d in part]), partial(build, part))
        for part in batched(docs, _AT_ONCE, strict=False)
    )
    return np.concatenate([np.load(folder / "answers.npy") for folder in folders])


@cache
def english_best(data: Path) -> Tagger:
    return taskkit.train("idrisi", "best", data=data)


@cache
def multilingual_best(data: Path) -> Tagger:
    """`best` with its multilingual encoder, on English, German and Arabic together."""
    english = [*labelled_tweets(data), *Task.open("idrisi", data).train[::4]]
    english = [doc for n, doc in enumerate(english) if doc.locations or n % 8 == 0]
    corpora, chance = (english, *labelled_in_other_languages(data)), random.Random(0)
    parts = (chance.sample(docs, size) for docs, size in zip(corpora, _MIXTURE, strict=True))
    docs = (
        Doc(str(n), doc.text, doc.locations, labelled=True) for n, doc in enumerate(chain(*parts))
    )
    with scratch() as task:
        with writing(task / "train.jsonl") as file:
            write_docs(docs, file, "jsonl", with_text=True)
        (task / "task.toml").write_text(_MULTILINGUAL)
        return taskkit.train(task, "best")


def chances(tagger: Tagger, docs: Sequence[Doc]) -> Array:
    """Each token's probabilities of O, B and I."""
    table = Table.of(docs, tagger.lexicon)
    return tagger.combine(table, tagger.ask_members(table)).probabilities


@cache
def _ner() -> Encoder:
    return Encoder.load(NER)


def entity_chances(lexicon: Lexicon, docs: Sequence[Doc]) -> Array:
    """Each token's probability of each of `NER_KINDS`."""
    batch = Table.of(docs, lexicon).batch
    apart = replace(batch, ends=batch.starts)  # it learned from news, so it reads `# In Perth`
    probabilities = _ner().logits(Table(apart, lexicon)).softmax(-1).numpy()
    names = _ner().network.model.config.id2label
    kinds = [[names[label].endswith(kind) for kind in NER_KINDS] for label in range(len(names))]
    return probabilities @ np.array(kinds)


def doubts(table: Table, best: Array) -> Array:
    """For each text, how much a second opinion would teach for the time that it takes."""
    batch, inside = table.batch, 1 - best[:, 0]
    is_name = table["case"].array("title".__eq__) & (table.zipfs < 4.5)[batch.types.codes]
    is_listed = table["geo_kind"].array(lambda kind: kind != "-" and "?" not in kind)
    is_suspect = (Rules().predict(table).tags > 0) | (is_name & is_listed) | (inside > 0.05)
    doubt = ~table.in_handle_or_link * (inside < 0.9) * np.maximum(is_suspect, 0.15 * is_name)
    words = table["lower"].merged().codes
    shares = doubt / np.sqrt(np.bincount(words, doubt).clip(1))[words]
    return np.bincount(batch.owners, shares) / np.sqrt(np.diff(batch.bounds) + 10)


def taught_in_english(docs: Sequence[Doc], data: Path, lexicon: Lexicon) -> list[Doc]:
    """`docs`, model-labelled by `best`, the rules and, where it helps most, the slow NER."""
    table = Table.of(docs, lexicon)
    best = kept("best", lambda part: chances(english_best(data), part), docs)
    asked = np.argsort(-doubts(table, best), kind="stable")[:_ASKED]
    answers = kept(NER, partial(entity_chances, lexicon), [docs[n] for n in asked])
    entities, rules = np.full((len(best), len(NER_KINDS)), np.nan), Rules().predict(table)
    entities[table.batch.tokens_of(asked)] = answers
    _guess_the_rest(entities, table)
    is_answered = ~np.isnan(entities[:, 0]) & ~table.in_handle_or_link
    entities[~is_answered] = 0

    _, _, person, body, misc = entities.T
    in_longer_name = body * np.maximum(np.roll(body, 1), np.roll(body, -1))  # as in `Perth Police`
    inner = np.where(is_answered, 0.5 * (1 - person - misc / 2), 0.85)[:, None] * best[:, 1:]
    inner += (
        0.6 * entities[:, :2] + (0.25 + 0.4 * in_longer_name[:, None]) * rules.probabilities[:, 1:]
    )
    inner /= inner.sum(axis=1, keepdims=True).clip(1)
    _take_whole(inner, table, rules.tags, entities[:, [0, 1, 3]].sum(axis=1) > 0.5)
    return with_chances(table.batch, np.column_stack([1 - inner.sum(axis=1), inner]))


def taught_in_other_languages(docs: Sequence[Doc], data: Path) -> list[Doc]:
    """`docs`, model-labelled by `multilingual_best`."""
    best = kept("multilingual best", lambda part: chances(multilingual_best(data), part), docs)
    return with_chances(Batch.of(docs, frequencies_for(LANGUAGES)), best)


def _guess_the_rest(entities: Array, table: Table) -> None:
    """Where the NER was not asked about a gazetteer's name, fill in what it said of it elsewhere.

    That is its mean for the name in that case, drawn toward its mean for names of that kind.
    """
    names = np.flatnonzero(table["geo_position"].codes)
    answers, guess = entities[names], np.zeros(len(NER_KINDS))
    is_asked = ~np.isnan(answers[:, 0])
    for columns in (("geo_kind", "geo_salience"), ("geo_name", "lower")):
        codes = [table[name].merged().codes[names] for name in (*columns, "geo_position", "case")]
        _, groups = np.unique(np.column_stack(codes), axis=0, return_inverse=True)
        sums = np.column_stack([np.bincount(groups, kind) for kind in np.nan_to_num(answers).T])
        guess = (sums[groups] + guess) / (np.bincount(groups, is_asked)[groups, None] + 1)
    entities[names[~is_asked]] = guess[~is_asked]


def _take_whole(inner: Array, table: Table, rules: Array, is_named: Array) -> None:
    """IDRISI and CoNLL-2003 have few streets and venues, so the models miss them or stop short.

    A longer name that the rules parse is taken whole if there is any other sign of a place.
    """

    def is_cue(name: str) -> Array:
        return table["locative"].array(lambda cues: name in cues)

    is_placed, is_street = np.roll(is_cue("prepositions"), 1), is_cue("streets")
    is_ours = table["text_case"].array("sentence".__eq__) & ~is_cue("directions")
    for start, end in zip(*segments_of(table.batch, rules), strict=True):
        is_likely = is_named[start:end].any() and (is_placed[start] or is_street[start:end].any())
        is_begun = is_ours[start] and (inner[start:end].sum(axis=1) > 0.5).any()
        if end - start > 1 and (is_likely or is_begun):
            inner[start], inner[start + 1 : end] = (0.9, 0), (0, 0.9)
