"""A rule geoparser in the manner of GeoLocator (Gelernter and Balaji, 2013).

Each token is reduced to one letter, and the street, building and address parsers are regular
expressions over those letters. The word lists are in `features/cues`. The parsers follow English
word order, so in another language only the gazetteer's names are found.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.gazetteer.matcher import Matches, best_cover, candidates
from taskkit.members.base import Prediction, Training
from taskkit.place import Kind
from taskkit.text.batch import Column

# N: a capitalised noun or adjective    n: a lower-case one    9: a number    O: Mount, Lake, ...
# S, s: a street word    R: one that a number may follow    B: a building word    L: a landform
# p: a locative preposition    b: a lower-case building word or landform
_PARSERS = {
    "street": r"[NO9][NOBL]{0,2}[SR]|R9|(?<=p)[Nn9]{1,2}s",
    "address": r"9[NOBLn]{1,3}[Ss]",
    "building": r"[NO][NOLB]{0,3}B|(?<=p)[NO]{1,3}b",
    "landform": r"[NO]{1,3}L|ON{1,2}",
}
_PATTERNS = [re.compile(pattern) for pattern in _PARSERS.values()]
_NUMBER = re.compile(r"\d{1,5}(st|nd|rd|th)?")
_COMMON = 4.7  # Zipf; in a headline, a capital on a word this common says nothing


@dataclass(frozen=True)
class Rules:
    """Needs no training data."""

    @classmethod
    def fit(cls, training: Training, settings: None = None) -> Rules:
        """The same rules, whatever the training."""
        return cls()

    def predict(self, table: Table) -> Prediction:
        """Of all that the parsers find, what covers the most tokens. It is always certain."""
        found = _parsed(table) if table.lexicon.description.is_english else []
        starts, ends = np.array([*found, *_named_locations(table)], np.int64).reshape(-1, 2).T
        parsed = Matches(starts, ends, ends - starts, Column([""], np.zeros_like(starts)))
        return Prediction.from_tags(best_cover(parsed).segments.tags(len(table.batch)))

    def save(self, folder: Path) -> None:
        """There is nothing to save: the word lists are saved with the lexicon."""

    @classmethod
    def load(cls, folder: Path) -> Rules:
        """The same rules, whatever the folder."""
        return cls()


def _parsed(table: Table) -> list[tuple[int, int]]:
    letters = "".join(_letters(table).tolist())
    return [
        match.span()
        for share in table.batch.slices()
        for pattern in _PATTERNS
        for match in pattern.finditer(letters, share.start, share.stop)
    ]


def _named_locations(table: Table) -> list[tuple[int, int]]:
    """N-grams that end in a noun and are in the gazetteer, and abbreviations of states."""
    batch, gazetteer = table.batch, table.lexicon.gazetteer
    names = candidates(batch, gazetteer.keys(ignore_case=True))
    records, first, last = names.records(gazetteer), names.starts, names.ends - 1
    capital = batch.words.array(_may_be_a_name)[first]
    nominal = table["pos"].array(lambda tag: tag.startswith(("NN", "JJ", "FW")))[last]
    nominal = capital if table["pos"] is table.nothing else nominal
    placed = np.roll(_is_cue(table, "prepositions") | batch.words.array(",#".__contains__), 1)
    placed = (placed & ~batch.opens_doc)[first]
    major = (records["kind"] >= Kind.REGION) & ~records["alternate"]
    named = ~records["doubtful"] & ((major & (nominal | capital)) | (nominal & capital & placed))

    shouted = table["text_case"].array("upper".__eq__)[first]
    in_capitals = batch.words.array(lambda word: word.isupper() and len(word) == 2)[first]
    state = in_capitals & (first == last) & (records["kind"] == Kind.REGION) & placed & ~shouted
    kept = names.take((named | state) & ~table.in_handle_or_link[first])
    return list(zip(kept.starts.tolist(), kept.ends.tolist(), strict=True))


def _may_be_a_name(word: str) -> bool:
    """Whether it has a capital, or is in a script that has none."""
    return word[0].isalpha() and not word[0].islower()


def _letters(table: Table) -> Array:
    words = table.batch.words
    capital = words.array(lambda word: word[0].isupper())
    nominal = table["pos"].array(lambda tag: tag.startswith(("NN", "JJ")))
    nominal &= words.array(str.isalnum) & ~_is_cue(table, "hazards")
    headline = table["text_case"].array(lambda case: case in ("title", "upper"))
    common = words.array(lambda word: table.lexicon.frequencies.zipf(word.lower()) > _COMMON)
    street, building, landform = (
        _is_cue(table, name) for name in ("streets", "buildings", "landforms")
    )
    letters = {
        "-": table.in_handle_or_link,
        "9": words.array(lambda word: bool(_NUMBER.fullmatch(word))),
        "R": _is_cue(table, "routes"),
        "p": _is_cue(table, "prepositions"),
        "S": street & capital,
        "s": street,
        "O": _is_cue(table, "openers") & capital & ~headline & ~words.array("New".__eq__),
        "B": building & capital,
        "L": landform & capital,
        "b": building | landform,
        "N": nominal & capital & ~(headline & common),
        "n": nominal & ~common,
    }
    return np.select(list(letters.values()), list(letters), "-")


def _is_cue(table: Table, name: str) -> Array:
    return table["lower"].array(table.lexicon.cues[name].__contains__)
