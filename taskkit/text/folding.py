"""Takes away the differences of spelling that make no difference to a reader."""

import re
import unicodedata

_POINTS = r"\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed"
_LEFT_OUT = re.compile(rf"[{_POINTS}\u0640]+")  # Hebrew and Arabic vowels, and the stretching line
# Writers use these for one another. The Persian and Urdu forms join the Arabic ones.
_VARIANTS = "أإآٱىیئےؤةۃہکё"
_SAME_LETTER = str.maketrans(_VARIANTS, "ااااييييوهههكе")
_PRESENTATION = r"\ufb1d-\ufdff\ufe70-\ufefc\uff01-\uffdc"  # shaped, full-width and half-width
_FOLDS = re.compile(rf"[{_POINTS}\u0640{_VARIANTS}{_PRESENTATION}]")


def same_letters(text: str) -> str:
    """`text` with one form of each letter: `الإسكندريّة` gives `الاسكندريه`. Latin is kept."""
    if text.isascii() or not _FOLDS.search(text):
        return text
    return _LEFT_OUT.sub("", unicodedata.normalize("NFKC", text)).translate(_SAME_LETTER) or text


def lowered(word: str) -> str:
    """`word` in lower case, with `same_letters`."""
    return word.lower() if word.isascii() else same_letters(word.lower())
