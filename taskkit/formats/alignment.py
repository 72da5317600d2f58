"""Find where in a text the words of a word list came from.

Each word has candidate places, and each place a cost: nothing for a capitalised whole word, more
for a piece of a hashtag. A beam search picks the cheapest path through them, which likes to move
forward and to stay beside the previous word. Words left over are tried by rapidfuzz.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple

from rapidfuzz import fuzz, process

from taskkit.doc import Doc, Span
from taskkit.formats.wordlists import ZindiWords
from taskkit.text.scripts import is_single_letter, spells

_LOWER_CASE, _PART_OF_RUN, _MID_WORD, _BACKWARD, _BESIDE = 1, 2, 3, 7, -3  # costs
_BEAM = 4
_FUZZY_CUTOFF = 80
_MAX_SCANS = 50  # searches through the whole text; the cap keeps the time linear
_PLACE_OR_EMPTY = (("nan",), ("null",), ("NA",), ("NaN",))  # empty, unless the text has the word
_RUN = re.compile(r"\S+")
_COMPOUND = re.compile(r"[#@]|://|www\.")
_JOINT = re.compile(r"[^\S\r\n]+|(?<=\b[SMF]t)\. ")  # "St. Louis" is one name
_INITIALS = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")


class _Place(NamedTuple):
    start: int
    end: int
    cost: int


class _Path(NamedTuple):
    cost: int
    place: _Place
    before: _Path | None


def align(text: str, words: Sequence[str]) -> tuple[tuple[Span, ...], list[str]]:
    """The spans of `text` that `words` name, in text order, and the words that were not found.

    Words that only blanks separate in the text form one span.
    """
    if not words:
        return (), []
    keys = [_fold(word) for word in words]
    places = _places(text, {*keys})
    keys = _unnumbered(keys, places)
    cheapest = {key: sorted(places[key], key=lambda place: place.cost) for key in set(keys)}
    path = _cheapest_path(text, [(places[key], cheapest[key]) for key in keys if places[key]])
    spares = {key: iter(ranked) for key, ranked in cheapest.items()}
    taken, chosen = bytearray(len(text)), []

    def take(candidates: Iterator[_Place]) -> bool:
        for place in candidates:
            if not any(taken[place.start : place.end]):
                taken[place.start : place.end] = b"\1" * (place.end - place.start)
                chosen.append(place)
                return True
        return False

    missing = [
        (word, key)
        for word, key in zip(words, keys, strict=True)
        if not (places[key] and take(chain([next(path)], spares[key])))
    ]
    whole_words = _whole_words(text) if missing else {}
    unaligned = [
        word
        for count, (word, key) in enumerate(missing)
        if count >= _MAX_SCANS or not take(_near(key, whole_words))
    ]
    return _spans(text, sorted(chosen)), unaligned


def aligned(doc: Doc) -> Doc:
    """`doc` with the spans that its word list names."""
    if not doc.word_list or not doc.text:
        return doc
    is_zindi = isinstance(doc.word_list, ZindiWords)
    if doc.word_list in _PLACE_OR_EMPTY and not _places(doc.text, [_fold(doc.word_list[0])]):
        return replace(doc, word_list=ZindiWords() if is_zindi else ())
    spans, _ = align(doc.text, doc.word_list)
    if is_zindi:
        spans = _with_repeats(doc.text, spans)
    return replace(doc, spans=spans)


def unaligned_words(doc: Doc) -> list[str]:
    """The words of the document's word list that are nowhere in its text."""
    return align(doc.text, doc.word_list or ())[1]


def _fold(text: str) -> str:
    """Like `word_key`, but blind to accents, and the same for a word as letter by letter."""
    return "".join(filter(spells, unicodedata.normalize("NFKD", text).casefold())).replace("ı", "i")


@lru_cache(maxsize=1 << 14)
def _letters(run: str) -> tuple[str, list[int], list[int], set[int]]:
    """The folded run, where each of its letters starts and ends, and the seams between words."""
    key: list[str] = []
    starts, ends, seams, before = [], [0], set(), " "
    for offset, character in enumerate(run):
        if not (unicodedata.category(character).startswith("M") and before.isalnum()):
            if _is_seam(before, character):
                seams.add(len(key))
            before = character
        elif not spells(character):
            ends[-1] = offset + 1
        for letter in _fold(character) if spells(character) else "":
            key.append(letter)
            starts.append(offset)
            ends.append(offset + 1)
    return "".join(key), starts, ends[1:], seams | {len(key)}


def _is_seam(before: str, after: str) -> bool:
    if not before.isalnum() or before.isdigit() != after.isdigit():
        return True
    is_lone = not (before + after).isascii() and any(map(is_single_letter, (before, after)))
    return is_lone or (before.islower() and after.isupper())


def _places(text: str, keys: Collection[str]) -> defaultdict[str, list[_Place]]:
    """Every occurrence of each key, in text order. Only compounds may be cut between seams."""
    places = defaultdict(list)
    lengths = {len(key) for key in keys if key}
    for run in _RUN.finditer(text):
        letters, starts, ends, seams = _letters(run[0])
        cuts = range(len(letters) + 1) if _COMPOUND.search(run[0]) else seams
        for first in sorted(cuts):
            for stop in (first + length for length in lengths):
                if stop in cuts and letters[first:stop] in keys:
                    start, end = run.start() + starts[first], run.start() + ends[stop - 1]
                    cost = (
                        _LOWER_CASE * text[start].islower()
                        + _PART_OF_RUN * (stop - first < len(letters))
                        + _MID_WORD * ((first not in seams) + (stop not in seams))
                    )
                    places[letters[first:stop]].append(_Place(start, end, cost))
    return places


def _unnumbered(keys: list[str], places: defaultdict[str, list[_Place]]) -> list[str]:
    """`perth2` is the second `perth`, but `m42` is a road if the text has it."""
    listed = set(keys)

    def stem(key: str) -> str:
        digits = min(len(key) - len(key.rstrip("0123456789")), 7)
        stems = (key[:-count] for count in range(1, digits + 1))
        return next((stem for stem in stems if stem in listed and places[stem]), key)

    return [key if places[key] else stem(key) for key in keys]


def _cheapest_path(text: str, steps: list[tuple[list[_Place], list[_Place]]]) -> Iterator[_Place]:
    """One place for each step, given the step's places in text order and in order of cost."""
    beam = [_Path(0, _Place(0, 0, 0), None)]
    for in_order, cheapest in steps:
        best: dict[_Place, _Path] = {}
        for path in beam:
            end = path.place.end
            ahead = bisect_left(in_order, (end,))
            for place in in_order[ahead : ahead + _BEAM] + cheapest[:_BEAM]:
                cost = path.cost + place.cost
                if place.start < end:
                    cost += _BACKWARD * (2 if place.end > path.place.start else 1)
                elif end and place.start - end < 4 and _JOINT.fullmatch(text, end, place.start):
                    cost += _BESIDE
                if place not in best or cost < best[place].cost:
                    best[place] = _Path(cost, place, path)
        beam = nsmallest(_BEAM, best.values(), key=lambda path: (path.cost, path.place))
    path, picks = beam[0], []
    while path.before:
        picks.append(path.place)
        path = path.before
    return reversed(picks)


def _whole_words(text: str) -> dict[_Place, str]:
    return {
        _Place(run.start() + starts[0], run.start() + ends[-1], 0): letters
        for run in _RUN.finditer(text)
        for letters, starts, ends, _ in [_letters(run[0])]
        if letters
    }


def _near(key: str, words: dict[_Place, str]) -> Iterator[_Place]:
    matches = process.extract(key, words, scorer=fuzz.ratio, score_cutoff=_FUZZY_CUTOFF)
    return (place for _, _, place in matches)


def _spans(text: str, places: list[_Place]) -> tuple[Span, ...]:
    extents: list[tuple[int, int]] = []
    for start, end, _ in places:
        if text.startswith(".", end) and _INITIALS.fullmatch(text, start, end):
            end += 1
        if extents and _JOINT.fullmatch(text, extents[-1][1], start):
            start = extents.pop()[0]
        extents.append((start, end))
    return tuple(Span(text[start:end], start, end) for start, end in extents)


def _with_repeats(text: str, spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """Zindi lists a mention once, however often the tweet has it."""
    covered = {offset for span in spans for offset in range(span.start, span.end)}
    repeats = []
    longest_first = sorted({span.text for span in spans}, key=lambda name: (-len(name), name))
    for name in longest_first[:_MAX_SCANS]:
        for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            if covered.isdisjoint(range(*match.span())):
                covered.update(range(*match.span()))
                repeats.append(Span(name, *match.span()))
    return tuple(sorted([*spans, *repeats], key=lambda span: span.start))
