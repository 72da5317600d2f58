"""Splits an article into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

_QUOTES = "'\"‘’“”()"
_ABBREVIATION = re.compile(
    r"(?:[^\W\d_]\.)+"
    r"|(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|Jr|Sr|St|Ste|Mt|Ft|Pt|vs)\."
)


def sentences(text: str) -> Iterator[str]:
    """Split at line ends, and at `.`, `!` or `?` before a capital, but not in `Mt. Isa`."""
    for line in text.splitlines():
        sentence = []
        for word, following in pairwise([*line.split(), ""]):
            sentence.append(word)
            if not following or _is_boundary(word.strip(_QUOTES), following.strip(_QUOTES)):
                yield " ".join(sentence)
                sentence = []


def _is_boundary(word: str, following: str) -> bool:
    stops = word.endswith((".", "!", "?")) and not _ABBREVIATION.fullmatch(word)
    return stops and following[:1].isupper()
