"""Penn Treebank tags from NLTK's averaged perceptron, with rules for what only tweets have.

The model learned from edited prose, so it is shown a tweet as prose would have it: without the
markup, and with contractions split. `recipes/pos_model.py` rebuilds it.
"""

import gzip
import html
import json
import re
from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from pathlib import Path

import numpy as np

from taskkit.arrays import Array, ranges
from taskkit.text.batch import Column
from taskkit.text.characters import ALNUM
from taskkit.text.perceptron import Perceptron
from taskkit.text.shapes import Shapes

MODEL = Path(__file__).with_name("pos_model.json.gz")

# A group's name is its tag. USR, HT, URL and RT are those of Ritter and others (2011).
_RULES = re.compile(
    r"""
      (?P<USR> @\w* )
    | (?P<HT>  \#\w* )
    | (?P<URL> (?:https?://|www\.).* )
    | (?P<RT>  rt )
    | (?P<UH>  lo+l | lmf?ao+ | omf?g+ | wtf | smh | (?:ha){2,}h? | [:;=]-?[()dp]+ | <3+ )
    | (?P<SYM> [_|*^~]+ | [^\w\x00-\xff‘’“”–—…€]+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CONTRACTION = re.compile(r"(.+?)(n't|'(?:m|re|ve|ll|d))", re.IGNORECASE)
_ASCII_MARKS = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "--", "—": "--", "…": "...", "€": "$", "£": "$"}
)
_LONGEST_ACRONYM = 3


def pos_tags(words: Sequence[str]) -> list[str]:
    """One tag for each word. A contraction takes the tag of its first part: `can't` is MD."""
    return pos_column(Column.of(words), np.array([0, len(words)])).tolist()


def pos_column(words: Column, bounds: Array) -> Column:
    """As `pos_tags`, for many sentences. `bounds` part them."""
    perceptron, shapes, prose = _perceptron(), Shapes.of(words.values), list(words.values)
    may_change = (shapes.every & ALNUM == 0) | shapes.are_upper
    may_change[list(compress(count(), map(_RULES.fullmatch, words.values)))] = True
    # The model reads `counts[word]` words of `prose`, from `places[word]` on.
    places, counts = np.arange(len(prose)), np.ones(len(prose), np.int64)
    for word in np.flatnonzero(may_change).tolist():
        reading = _reading(prose[word])
        places[word], counts[word] = len(prose), len(reading)
        prose += reading
    sizes = counts[words.codes]
    firsts = np.append(0, np.cumsum(sizes))
    tagged = perceptron.tag(prose, ranges(places[words.codes], sizes), firsts[bounds])

    tags, ruled = [*perceptron.tags, *_RULES.groupindex], np.zeros(len(counts), np.int64)
    for word in np.flatnonzero(counts == 0).tolist():
        ruled[word] = tags.index(_rule(words.values[word]) or "")
    return Column(tags, np.where(sizes, np.append(tagged, 0)[firsts[:-1]], ruled[words.codes]))


def as_prose(word: str) -> str:
    """`word` as the model knows it: `FLOODS` is `Floods`, `!!!` is `!` and `&amp;` is `&`."""
    word = html.unescape(word).translate(_ASCII_MARKS)
    if word.isupper() and word.isalpha() and len(word) > _LONGEST_ACRONYM:
        return word.capitalize()
    if not word.strip("!?"):
        return word[:1]
    return "..." if len(word) > 1 and not word.strip(".") else word


def _rule(word: str) -> str | None:
    return rule.lastgroup if (rule := _RULES.fullmatch(word)) else None


def _reading(word: str) -> tuple[str, ...]:
    """The words that the model sees in the place of `word`: none, if a rule tags it."""
    if _RULES.fullmatch(word):
        return ()
    contraction = _CONTRACTION.fullmatch(word := as_prose(word))
    return contraction.groups() if contraction else (word,)


@cache
def _perceptron() -> Perceptron:
    return Perceptron(*json.loads(gzip.decompress(MODEL.read_bytes())))
