"""Derives C-LLDA's word classes from the vectors of spaCy's en_core_web_lg, which are CC0."""

from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from word_vectors import CAPITALISED, capital_grades, in_lower_case, read_vectors

from taskkit.members.cllda.word_classes import CLUSTERINGS, WordClasses

SPELLINGS = 300_000  # later ones are mostly noise
COMMON = 60_000  # the words that place the centres
DIMENSIONS = 100


def derive(model: Path) -> WordClasses:
    """`model` is the folder that holds `vocab/`. Its spellings are listed commonest first."""
    rows, data = read_vectors(model)
    plain = (word for word in islice(rows, SPELLINGS) if word.isascii() and word.isalpha())
    firsts = in_lower_case(plain, rows)

    vectors = normalize(data[list(firsts.values())])
    vectors = normalize(PCA(DIMENSIONS, random_state=0).fit(vectors[:COMMON]).transform(vectors))
    grades = capital_grades(list(firsts), rows)
    common = vectors[:COMMON], (np.arange(COMMON) + 100) ** -0.5
    names = vectors[grades >= CAPITALISED], None
    columns = [
        KMeans(size, init="random", n_init=1, max_iter=15, random_state=size)
        .fit(points, sample_weight=weights)
        .predict(vectors)
        for kind, size in CLUSTERINGS.items()
        for points, weights in [names if kind == "name" else common]
    ]
    return WordClasses.of(list(firsts), np.column_stack([*columns, grades]).astype(np.uint16))
