"""The keys under which a name is found."""

import re
import unicodedata

_SEPARATORS = re.compile(r"&amp;|[-–&/]")
_MARKS = re.compile(r"[^\w\s]|_")


def cased_key(text: str) -> str:
    """`text` without accents or punctuation: `St. Jérôme-Est` gives `St Jerome Est`."""
    if text.isascii() and text.isalnum():
        return text
    plain = _MARKS.sub("", _SEPARATORS.sub(" ", unicodedata.normalize("NFKD", text)))
    return " ".join(plain.split())


def folded_key(text: str) -> str:
    """`cased_key` without case."""
    return cased_key(text).lower()
