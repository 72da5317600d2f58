"""Derives the small tagger's word vectors from those of spaCy's en_core_web_lg, which are CC0.

python recipes/word_vectors.py FOLDER, where FOLDER holds that model's `vocab/`.
"""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from taskkit.arrays import Array
from taskkit.members.small.model import VECTORS
from taskkit.text.wordtable import WordTable

WORDS, DIMENSIONS = 150_000, 40
#: The lowest of the `capital_grades` of a word that has a capital more often than not.
CAPITALISED = 5


def read_vectors(model: Path) -> tuple[dict[str, int], Array]:
    """Each spelling's row, the commonest first, and the rows."""
    from spacy.vocab import Vocab

    vocab = Vocab().from_disk(model / "vocab")
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    return rows, vocab.vectors.data


def in_lower_case(spellings: Iterable[str], rows: dict[str, int]) -> dict[str, int]:
    """Each word, with the row of its commonest spelling."""
    firsts: dict[str, int] = {}
    for word in spellings:
        firsts.setdefault(word.lower(), rows[word])
    return firsts


def capital_grades(words: list[str], spellings: Iterable[str]) -> Array:
    """From 0, for a word that is seldom capitalised, to 8 for a name; 9 for an acronym."""
    ranks = {word: rank for rank, word in enumerate(spellings)}
    lower, title, upper = (
        np.log2([ranks.get(change(word), len(ranks)) + 10 for word in words])
        for change in (str.lower, str.title, str.upper)
    )
    grades = np.floor(1.5 * (lower - title)).clip(-5, 3) + CAPITALISED
    return np.where(upper < np.minimum(lower, title), 9, grades)


def derive(model: Path) -> WordTable:
    """The main axes of names and of common words, and last how often a word has a capital."""
    rows, data = read_vectors(model)
    firsts = dict(islice(in_lower_case(filter(str.isalpha, rows), rows).items(), WORDS))
    vectors, grades = normalize(data[list(firsts.values())]), capital_grades(list(firsts), rows)
    names, common = vectors[grades >= CAPITALISED][:30_000], vectors[:10_000]
    reduced = PCA(DIMENSIONS - 1, random_state=0).fit(np.vstack([names, common])).transform(vectors)
    numbers = np.column_stack([reduced / reduced.std(), (grades - CAPITALISED + 0.5) / 2])
    return WordTable.of(list(firsts), (16 * numbers).round().clip(-127, 127).astype(np.int8))


if __name__ == "__main__":
    derive(Path(sys.argv[1])).write(VECTORS, "vectors")
