"""Chooses the tweets that are most worth labelling: doubtful, varied, and no near-copies."""

import heapq
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from operator import eq
from pathlib import Path
from typing import NamedTuple

import numpy as np

from taskkit.collector import collector_paused
from taskkit.doc import Doc, without_labels
from taskkit.errors import TaskkitError
from taskkit.features.table import Table
from taskkit.formats import location_words, read_docs, read_with_texts, texts_for
from taskkit.formats.options import Reading
from taskkit.formats.texts import files_read
from taskkit.formats.writing import format_of, save_docs
from taskkit.pipeline.folds import content_of, words_of
from taskkit.pipeline.streams import batches
from taskkit.pipeline.tagger import Tagger
from taskkit.progress import log
from taskkit.storage.unpacking import display_name

_KEPT = 30_000  # candidates, so that memory stays flat
_SURE_PLACE = 0.3  # its label is still worth something: a task may not count such places
_NEGLIGIBLE = 0.05
_AGAIN = 0.4  # what a word is worth each time that another chosen tweet has it
_ALIKE = 0.7  # the share of the shorter tweet's words that a near-copy has


class _Candidate(NamedTuple):
    """A tagged tweet, and how much there is to learn about each of its words."""

    doc: Doc
    doubts: dict[str, float]


@collector_paused()
def pick(tagger: Tagger, docs: Iterable[Doc], count: int, done: Iterable[Doc] = ()) -> list[Doc]:
    """Up to `count` of `docs`, tagged. None is like one of `done`.

    A tweet is worth the sum, over its words, of doubt * log(1 + the word's uses in the file).
    Each one that is chosen makes its words worth less to the rest. Every other one is drawn at
    random: doubtful tweets alone would teach the model that places are commoner than they are.
    """
    pool, uses = dict[str, _Candidate](), Counter[str]()
    for batch in batches(docs):
        for candidate in _candidates(tagger, batch):
            if pool.setdefault(content_of(candidate.doc), candidate) is candidate:
                uses.update(candidate.doubts.keys())
        if len(pool) > 2 * (most := max(_KEPT, 10 * count)):
            worths = {key: _worth(candidate, uses, {}) for key, candidate in pool.items()}
            pool = {key: pool[key] for key in heapq.nlargest(most, worths, worths.__getitem__)}
            uses = Counter({word: uses[word] for each in pool.values() for word in each.doubts})
    return list(islice(_in_turn(list(pool.values()), uses, done), count))


def pick_from_file(
    tagger: Tagger,
    source: str | Path,
    count: int,
    target: str | Path,
    format: str | None,
    reading: Reading,
    tweets: Path | None = None,
    other_inputs: Iterable[Path] = (),
    labelled: Sequence[Path] = (),
) -> None:
    """Write what `pick` chooses from `source`, for a person to correct. Either may be "-"."""

    def chosen() -> Iterator[Doc]:  # not worked out until `target` is seen to be safe
        _check_not_corrected(Path(target), tagger)
        done = [doc for path in labelled for doc in read_with_texts(path, tweets)]
        rows = read_with_texts(source, tweets, replace(reading, wanted="texts"))
        docs = pick(tagger, rows, count, done)
        if len(docs) < count:
            log.info("%s has only %d tweets that differ enough.", display_name(source), len(docs))
        yield from docs

    inputs = [*files_read(source, texts_for(source, tweets)), *other_inputs, *labelled]
    save_docs(chosen(), target, format or format_of(target), inputs, "to correct")


def _check_not_corrected(target: Path, tagger: Tagger) -> None:
    """Hours of corrections must not be lost to a second run of the same command."""
    try:
        rows = [doc for doc in read_docs(target) if doc.labelled] if target.is_file() else []
        answers = tagger.tag(without_labels(rows))
        is_untouched = all(map(eq, map(location_words, rows), map(location_words, answers)))
    except TaskkitError:
        is_untouched = False
    if not is_untouched:
        raise TaskkitError(
            f"{target} may hold your corrections. Write somewhere else, or delete it."
        )


def _candidates(tagger: Tagger, docs: Sequence[Doc]) -> Iterator[_Candidate]:
    table = Table.of(docs, tagger.lexicon)
    members = tagger.ask_members(table)
    final = tagger.combine(table, members)
    chances = final.in_location
    doubts = np.maximum(4 * chances * (1 - chances), _SURE_PLACE * chances)
    words, found = table["lower"], [dict[str, float]() for _ in docs]
    for token in np.flatnonzero(doubts > _NEGLIGIBLE).tolist():
        found[table.batch.owners[token]][words.values[words.codes[token]]] = float(doubts[token])
    tagged = map(_Candidate, tagger.answer(table, final, members), found)
    return (candidate for candidate in tagged if candidate.doc.text.strip())


def _worth(candidate: _Candidate, uses: Counter[str], times_chosen: dict[str, int]) -> float:
    """The square root keeps a long list of names, which is slow to label, from always winning."""
    doubts = candidate.doubts
    each = (d * math.log1p(uses[w]) * _AGAIN ** times_chosen.get(w, 0) for w, d in doubts.items())
    return sum(each) / math.sqrt(len(doubts) + 1)


def _in_turn(pool: Sequence[_Candidate], uses: Counter[str], done: Iterable[Doc]) -> Iterator[Doc]:
    """By turns, the one that is worth most and one at random, but never a near-copy."""
    times, chosen = Counter[str](), list(map(words_of, done))

    def is_new(candidate: _Candidate) -> bool:
        words = words_of(candidate.doc)
        return not any(_are_alike(words, other) for other in chosen)

    orders = _by_worth(pool, uses, times), random.Random(0).sample(pool, len(pool))
    for order in cycle([filter(is_new, order) for order in orders]):
        if not (candidate := next(order, None)):
            return
        chosen.append(words_of(candidate.doc))
        times.update(candidate.doubts.keys())
        yield candidate.doc


def _by_worth(
    pool: Sequence[_Candidate], uses: Counter[str], times: Counter[str]
) -> Iterator[_Candidate]:
    """Worth only falls as `times` grow, so it is worked out again only for the one on top."""
    heap = [(-_worth(candidate, uses, times), number) for number, candidate in enumerate(pool)]
    heapq.heapify(heap)
    while heap:
        before, number = heapq.heappop(heap)
        if (now := -_worth(pool[number], uses, times)) > before:
            heapq.heappush(heap, (now, number))
        else:
            yield pool[number]


def _are_alike(first: set[str], second: set[str]) -> bool:
    """A retweet is often cut short, or has a remark added. A few words say too little."""
    return first == second or len(first & second) >= _ALIKE * max(min(len(first), len(second)), 6)
