"""Phrase chunks in the style of CoNLL-2000, from POS tags and a grammar.

The grammar is written as for NLTK's `RegexpParser`, and gives its chunks. It is run on one string
for a whole batch, with a letter for each token.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from taskkit.arrays import Array, ranges
from taskkit.text.batch import Column

# Earlier rules win. The sigil of a hashtag or handle (HT, USR) belongs to the noun phrase that
# it marks, so `in #Perth` and `the #Perth fire` chunk as they would without it.
GRAMMAR = r"""
NP:   {<PRP|EX|WP|WDT>}
      {<PDT>?<DT|PRP\$|WP\$|POS><RB.?>?<JJ.?|VB[GN]|CD|\$|NN.*|HT|USR>*<NN.*|CD>}
      {(<RB><JJ>)?<JJ.?|CD|\$|NN.*|HT|USR>*<NN.*|CD>}
      {<DT><JJ.?>*}
      {<HT|USR>}
VP:   {(<MD|TO><RB>*)?<VB.?>(<RB>*<TO>?<VB[GN]?>)*}
      {<MD>}
PP:   {<IN|TO>}
ADJP: {<RB.?>*<JJ.?>+}
ADVP: {<RB.?>+|<WRB>}
PRT:  {<RP>}
"""
_RULES = [
    (phrase, rule)
    for phrase, rules in re.findall(r"(\w+):((?:\s+\{.*\})+)", GRAMMAR)
    for rule in re.findall(r"\{(.*)\}", rules)
]
_CHUNK_TAGS = ["O", *(f"{edge}-{phrase}" for phrase, _ in _RULES for edge in "BI")]
_TAG_PATTERN = re.compile("<([^>]*)>")
_WINDOW = 100  # the patterns slow more than linearly on long input
_TAKEN = 0  # the letter of a token that is in a chunk, and of the gap between windows


def chunk_tags(pos: Sequence[str]) -> list[str]:
    """One BIO tag for each Penn tag: `IN DT NN .` gives `B-PP B-NP I-NP O`.

    Input is parsed 100 tags at a time, and no chunk crosses from one window to the next.
    """
    return chunk_column(Column.of(pos), np.array([0, len(pos)])).tolist()


def chunk_column(pos: Column, bounds: Array) -> Column:
    """As `chunk_tags`, for many sentences. `bounds` part them."""
    positions = np.arange(len(pos.codes)) - np.repeat(bounds[:-1], np.diff(bounds))
    places = np.arange(len(positions)) + np.cumsum(positions % _WINDOW == 0)
    letters = np.full(places.max(initial=0) + 1, _TAKEN, np.uint8)
    letters[places] = pos.codes + 1
    codes = np.zeros(len(letters), np.int64)
    for number, (_, rule) in enumerate(_RULES):
        starts, sizes = _matches(rule, tuple(pos.values), letters)
        inside = ranges(starts, sizes)
        letters[inside], codes[inside], codes[starts] = _TAKEN, 2 * number + 2, 2 * number + 1
    return Column(_CHUNK_TAGS, codes[places])


def _matches(rule: str, tags: tuple[str, ...], letters: Array) -> tuple[Array, Array]:
    """Where the rule's matches start, and their sizes."""
    is_named = _fits("|".join(_TAG_PATTERN.findall(rule)), tags).take(letters)
    if _TAG_PATTERN.fullmatch(rule):
        return (starts := np.flatnonzero(is_named)), np.ones_like(starts)
    is_named[1:] |= is_named[:-1].copy()  # one letter does for each run that the rule cannot match
    kept = np.flatnonzero(is_named)
    marked = _pattern(rule, tags).sub(b"\xfe\\g<0>\xfe", letters.take(kept).tobytes())
    edges = np.flatnonzero(np.frombuffer(marked, np.uint8) == 0xFE)
    edges -= np.arange(len(edges))
    return kept[edges[::2]], edges[1::2] - edges[::2]


@lru_cache(maxsize=256)
def _pattern(rule: str, tags: tuple[str, ...]) -> re.Pattern[bytes]:
    def letters(part: re.Match[str]) -> str:
        fitting = np.flatnonzero(_fits(part[1], tags)).tolist()
        return "[" + "".join(f"\\x{letter:02x}" for letter in [*fitting, 255]) + "]"

    return re.compile(_TAG_PATTERN.sub(letters, rule.replace("(", "(?:")).encode())


@lru_cache(maxsize=256)
def _fits(pattern: str, tags: tuple[str, ...]) -> Array:
    """Whether the pattern matches each letter's tag."""
    return np.array([False, *(bool(re.fullmatch(pattern, tag)) for tag in tags)])
