"""Penn Treebank tags from NLTK's averaged perceptron, with rules for what only tweets have.

The model learned from edited prose, so it is shown a tweet as prose would have it: without the
markup, and with contractions split. `recipes/pos_model.py` rebuilds it.
"""

import gzip
import html
import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nltk.tag import PerceptronTagger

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
    readings = [_reading(word) for word in words]
    tagged = _tagger().tag([part for _, parts in readings for part in parts])
    starts = accumulate((len(parts) for _, parts in readings), initial=0)
    return [tag or tagged[start][1] for (tag, _), start in zip(readings, starts, strict=False)]


def as_prose(word: str) -> str:
    """`word` as the model knows it: `FLOODS` is `Floods`, `!!!` is `!` and `&amp;` is `&`."""
    word = html.unescape(word).translate(_ASCII_MARKS)
    if word.isupper() and word.isalpha() and len(word) > _LONGEST_ACRONYM:
        return word.capitalize()
    if not word.strip("!?"):
        return word[:1]
    return "..." if len(word) > 1 and not word.strip(".") else word


@lru_cache(maxsize=2**16)
def _reading(word: str) -> tuple[str | None, tuple[str, ...]]:
    """The tag that a rule gives `word`, or else the words that the model sees in its place."""
    if rule := _RULES.fullmatch(word):
        return rule.lastgroup, ()
    word = as_prose(word)
    contraction = _CONTRACTION.fullmatch(word)
    return None, contraction.groups() if contraction else (word,)


@cache
def _tagger() -> "PerceptronTagger":
    from nltk.tag import PerceptronTagger  # slow to import, and most commands never tag

    return PerceptronTagger.decode_json_obj(json.loads(gzip.decompress(MODEL.read_bytes())))
