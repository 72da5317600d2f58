"""ALTA's view of a document: its location words, as in `perth new south wales perth2`.

The rules are at https://alta.asn.au/events/sharedtask2014/description.html.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, takewhile

from taskkit.doc import Doc
from taskkit.text.scripts import spells

NO_LOCATION = "NONE"

_MISSING = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "NULL"}  # an empty cell, from R and others
NO_WORDS = _MISSING | {NO_LOCATION}
_BETWEEN_WORDS = re.compile(r"[\s;|、，；،؛]|(?<!\d),|,(?!\d)")


class ZindiWords(tuple[str, ...]):
    """A word list in Zindi's convention: distinct mentions, sorted, in the tweet's casing."""

    __slots__ = ()


def word_key(word: str) -> str:
    """The letters and digits of `word`, in lower case: `#N.S.W.` gives `nsw`.

    Marks that spell a word, as Indic vowels do, are kept.
    """
    key = unicodedata.normalize("NFC", word).lower()
    if key.isalnum():
        return key
    return "".join(filter(str.isalnum if key.isascii() else spells, key))


def word_list(words: Iterable[str]) -> list[str]:
    """The keys of `words` with repeats numbered from 2, passing over a number that is taken.

    The result has no duplicates, so it is its own word list.
    """
    last_number: dict[str, int] = {}
    for word in filter(None, map(word_key, words)):
        numbered = word
        while numbered in last_number:
            last_number[word] += 1
            numbered = f"{word}{last_number[word]}"
        last_number[numbered] = 1
    return [] if last_number.keys() == {NO_LOCATION.lower()} else list(last_number)


@lru_cache(maxsize=1 << 14)  # most rows give one of a few answers
def parse_word_list(cell: str) -> tuple[str, ...]:
    """The words of an ALTA `locations` cell."""
    words = cell.split()
    clean = cell.isascii() and cell.islower() and "".join(words).isalnum() and "none" not in cell
    if clean and len(set(words)) == len(words):
        return tuple(words)
    return () if cell.strip() in _MISSING else tuple(word_list(_BETWEEN_WORDS.split(cell)))


def is_empty(cell: str) -> bool:
    """Whether nothing was typed in the cell, not even `NONE`."""
    return not (cell := cell.strip()) or cell in _MISSING


def span_words(doc: Doc) -> list[str]:
    """The word list of the document's location spans."""
    return word_list(word for span in doc.locations for word in span.text.split())


def location_names(docs: Iterable[Doc]) -> set[str]:
    """The `word_key` of every location in `docs`: what counts as the same name seen again."""
    return {word_key(span.text) for doc in docs for span in doc.locations}


def location_words(doc: Doc) -> list[str]:
    """The document's ALTA answer: the word list it came with, or else that of its locations."""
    if doc.word_list is None:
        return span_words(doc)
    if not isinstance(doc.word_list, ZindiWords):
        return [*doc.word_list]
    if not doc.spans:
        return word_list(doc.word_list)
    listed = Counter(map(word_key, doc.word_list))
    found = Counter(word_key(word) for span in doc.locations for word in span.text.split())
    repeats = (key for key in (found - listed).elements() if key in listed)  # Zindi omits them
    return word_list([*doc.word_list, *repeats])


def distinct_words(doc: Doc) -> tuple[str, ...]:
    """The location words, sorted and without repeats: as much as every format can hold."""
    words = {*location_words(doc)}
    repeats = {
        repeat
        for word in words
        for repeat in takewhile(words.__contains__, (f"{word}{number}" for number in count(2)))
    }
    return tuple(sorted(words - repeats))
