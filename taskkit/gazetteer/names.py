"""The keys under which a name is found."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from taskkit.text.folding import same_letters
from taskkit.text.scripts import SCRIPT_MARKS

_SEPARATORS = re.compile(r"&amp;|[-–&/]")
_NOT_LETTERS = re.compile(r"[^\w\s]|_")
_NOT_SPELLING = regex.compile(rf"[^\p{{L}}\p{{N}}\s{SCRIPT_MARKS}]+", regex.VERSION1)
# Arabic and Hebrew write `and`, `in`, `to`, `like` and `from` as the next word's first letters.
_PREFIXES = frozenset(
    conjunction + preposition
    for conjunctions, prepositions in (("وف", "بلك"), ("וש", "בלכמ"))
    for conjunction in ("", *conjunctions)
    for preposition in ("", *prepositions)
)
SHORTEST_STEM = 3


@lru_cache(maxsize=256)  # in compiling, several steps ask about each name in turn
def cased_key(text: str) -> str:
    """`text` without accents or punctuation: `St. Jérôme-Est` gives `St Jerome Est`.

    Marks that spell a word, as Indic vowels do, are kept.
    """
    if text.isascii():
        return bare_key(text)
    text = same_letters(text)
    if text.isalpha() and unicodedata.is_normalized("NFKD", text):
        return text
    plain = _NOT_SPELLING.sub("", _parted(text.replace("־", " ")))
    return same_letters(unicodedata.normalize("NFC", " ".join(plain.split())))


def bare_key(text: str) -> str:
    """The key with no mark at all and each letter as written, as format 1 filed its names."""
    if text.isascii() and text.isalnum():
        return text
    return " ".join(_NOT_LETTERS.sub("", _parted(text)).split())


def folded_key(text: str) -> str:
    """`cased_key` without case."""
    return cased_key(text).lower()


def stems(key: str, shortest: int = SHORTEST_STEM) -> Iterator[str]:
    """What a word may be behind an attached prefix: `وبالكويت` gives `بالكويت` and `الكويت`."""
    for size in (1, 2):
        if key[:size] in _PREFIXES and len(key) - size >= shortest:
            yield key[size:]
            if key[size - 1 : size + 1] == "لل":  # `to` swallows the first letter of `the`
                yield "ا" + key[size:]


def _parted(text: str) -> str:
    return _SEPARATORS.sub(" ", unicodedata.normalize("NFKD", text))
