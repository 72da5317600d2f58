"""Derives C-LLDA's word classes from the vectors of spaCy's en_core_web_lg, which are CC0."""

from itertools import islice
from pathlib import Path

import numpy as np
from marisa_trie import Trie
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from taskkit.arrays import Array
from taskkit.members.cllda.word_classes import CLUSTERINGS, WordClasses

SPELLINGS = 300_000  # later ones are mostly noise
COMMON = 60_000  # the words that place the centres
DIMENSIONS = 100
CAPITALISED = 5  # the lowest grade of a word that has a capital more often than not


def capital_grades(words: list[str], ranks: dict[str, int]) -> Array:
    """From 0, for a word that is seldom capitalised, to 8 for a name; 9 for an acronym."""
    lower, title, upper = (
        np.log2([ranks.get(change(word), len(ranks)) + 10 for word in words])
        for change in (str.lower, str.title, str.upper)
    )
    grades = np.floor(1.5 * (lower - title)).clip(-5, 3) + CAPITALISED
    return np.where(upper < np.minimum(lower, title), 9, grades)


def derive(model: Path) -> WordClasses:
    """`model` is the folder that holds `vocab/`. Its spellings are listed commonest first."""
    from spacy.vocab import Vocab

    vocab = Vocab().from_disk(model / "vocab")
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    plain = (word for word in islice(rows, SPELLINGS) if word.isascii() and word.isalpha())
    firsts: dict[str, int] = {}
    for word in plain:
        firsts.setdefault(word.lower(), rows[word])

    vectors = normalize(vocab.vectors.data[list(firsts.values())])
    vectors = normalize(PCA(DIMENSIONS, random_state=0).fit(vectors[:COMMON]).transform(vectors))
    grades = capital_grades(list(firsts), {word: n for n, word in enumerate(rows)})
    common = vectors[:COMMON], (np.arange(COMMON) + 100) ** -0.5
    names = vectors[grades >= CAPITALISED], None
    columns = [
        KMeans(size, init="random", n_init=1, max_iter=15, random_state=size)
        .fit(points, sample_weight=weights)
        .predict(vectors)
        for kind, size in CLUSTERINGS.items()
        for points, weights in [names if kind == "name" else common]
    ]
    words = Trie(list(firsts))
    order = np.argsort([words[word] for word in firsts])
    return WordClasses(words, np.column_stack([*columns, grades]).astype(np.uint16)[order])
