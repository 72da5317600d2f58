"""Phrase chunks in the style of CoNLL-2000, from POS tags and a grammar."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nltk import RegexpParser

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
_WINDOW = 100  # the parser slows more than linearly on long input


def chunk_tags(pos: Sequence[str]) -> list[str]:
    """One BIO tag for each Penn tag: `IN DT NN .` gives `B-PP B-NP I-NP O`.

    Input is parsed 100 tags at a time, and no chunk crosses from one window to the next.
    """
    from nltk.chunk import tree2conlltags

    windows = (pos[start : start + _WINDOW] for start in range(0, len(pos), _WINDOW))
    trees = (_parser().parse([("", tag) for tag in window]) for window in windows)
    return [chunk for tree in trees for _, _, chunk in tree2conlltags(tree)]


@cache
def _parser() -> "RegexpParser":
    from nltk import RegexpParser

    return RegexpParser(GRAMMAR)
