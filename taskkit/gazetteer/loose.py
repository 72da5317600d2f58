"""Looser matching of single words: names inside a word, and near spellings."""

from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.names import folded_key
from taskkit.place import Kind
from taskkit.text.frequency import Frequencies

_SHORTEST = 5  # letters; shorter names turn up by chance
_LONGEST = 40
_ORDINARY = 3.0  # Zipf; a word this common is taken as written


def name_inside(
    word: str, gazetteer: Gazetteer, frequencies: Frequencies
) -> tuple[int, int] | None:
    """The offsets of the longest name in an unusual word: `Perth` in `Perthnow`."""
    if not (_is_unusual(word, frequencies) and word.isascii()):
        return None
    spans = [
        (start, start + len(key))
        for start in range(len(word))
        for key in gazetteer.folded.prefixes(word[start:].lower())
        if len(key) >= _SHORTEST and _is_known(key, gazetteer)
    ]
    return max(spans, key=lambda span: span[1] - span[0], default=None)


def near_spelling(word: str, gazetteer: Gazetteer, frequencies: Frequencies) -> str | None:
    """The name with the same first letter that is one slip from an unusual word, or two if long."""
    key = folded_key(word)
    if not _is_unusual(key, frequencies):
        return None
    choices = _known_names(key[0], gazetteer)
    found = process.extractOne(key, choices, scorer=OSA.distance, score_cutoff=1 + (len(key) > 9))
    return found[0] if found else None


def _is_unusual(word: str, frequencies: Frequencies) -> bool:
    is_word = _SHORTEST <= len(word) <= _LONGEST and word.isalpha()
    return is_word and frequencies.zipf(word.lower()) < _ORDINARY


def _is_known(key: str, gazetteer: Gazetteer) -> bool:
    """Whether a name is prominent enough for a loose match to be more than chance."""
    _, kind, _, is_alternate, is_doubtful = gazetteer.records[gazetteer.folded[key]].item()
    return bool(kind >= Kind.REGION) and not (is_alternate or is_doubtful)


@cache
def _known_names(initial: str, gazetteer: Gazetteer) -> list[str]:
    return [key for key in gazetteer.folded.iterkeys(initial) if _is_known(key, gazetteer)]
