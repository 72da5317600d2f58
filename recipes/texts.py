"""The texts that the ready-made tagger learns from. The licence of each allows shipping weights."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from nltk.tokenize.treebank import TreebankWordDetokenizer

from taskkit.doc import Doc
from taskkit.formats import read_docs
from taskkit.pipeline.folds import content_of
from taskkit.tasks.task import Task
from taskkit.text.contacts import without_contacts
from taskkit.text.frequency import ENGLISH
from taskkit.text.languages import language_of

_NAME = re.compile(r"(?<=[ #])[A-Z]\w{2,}")
_TIMES_NAMED = 2  # a third tweet about the same places teaches little


def crisis_tweets(data: Path) -> tuple[list[Doc], list[Doc]]:
    """CrisisLex's tweets, without repeats: those in English, and the rest."""
    files = data / "crisislex26/tweets.csv", *sorted(data.glob("unlabelled/*-ontopic_offtopic.csv"))
    docs = _distinct(doc for file in files for doc in read_docs(file))
    is_english = [language_of(doc.text) in (ENGLISH, None) for doc in docs]
    english = [doc for doc, keep in zip(docs, is_english, strict=True) if keep]
    others = [doc for doc, skip in zip(docs, is_english, strict=True) if not skip]
    return list(_with_new_names(english)), others


def prose(data: Path) -> list[Doc]:
    """MASC's sentences of news, travel guides, letters and blogs, as they were written."""
    join = TreebankWordDetokenizer().detokenize
    lines = (data / "pos/masc/written.txt").read_text(encoding="utf-8").splitlines()
    sentences = ([token.rpartition("_")[0] for token in line.split()] for line in lines)
    docs = (Doc("", join(words)) for words in sentences if 4 < len(words) < 60)
    return list(_with_new_names(_distinct(docs)))


def labelled_tweets(data: Path) -> list[Doc]:
    """People's labels on English tweets of every subject: they show what is not a place."""
    tasks = (Task.open(name, data) for name in ("btc", "wnut17", "lens17"))
    return [_without_sigils(doc) for task in tasks for doc in task.train + task.dev]


def labelled_in_other_languages(data: Path) -> tuple[list[Doc], list[Doc]]:
    """The training splits of MobIE, in German, and of IDRISI's Arabic tweets."""
    arabic = sorted(data.glob("idrisi-ar/gold-random-json/*/train.jsonl"))
    german = map(_without_sigils, read_docs(data / "mobie/train.conll2003"))
    return list(german), [doc for path in arabic for doc in read_docs(path)]


def _distinct(docs: Iterable[Doc]) -> list[Doc]:
    distinct = list({content_of(doc): without_contacts(doc) for doc in docs}.values())
    random.Random(0).shuffle(distinct)
    return distinct


def _with_new_names(docs: Iterable[Doc]) -> Iterator[Doc]:
    """The texts that have a capitalised word which few before them had, and a tenth of the rest."""
    counts = Counter[str]()
    for number, doc in enumerate(docs):
        names = set(_NAME.findall(doc.text))
        if number % 10 == 0 or any(counts[name] < _TIMES_NAMED for name in names):
            counts.update(names)
            yield doc


def _without_sigils(doc: Doc) -> Doc:
    """These corpora count a hashtag's `#` as part of a name, and some handles as names."""
    spans = []
    for span in doc.spans:
        name = span.text.lstrip("# ")
        if name and "@" not in name and "#" not in name:
            spans.append(replace(span, text=name, start=span.end - len(name)))
    return replace(doc, spans=tuple(spans))
