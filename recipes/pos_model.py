"""Rebuilds the shipped POS model from MASC: `python recipes/pos_model.py DATA`."""

import argparse
import gzip
import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from nltk.tag import PerceptronTagger

from taskkit.storage.atomic import replacing
from taskkit.text.contacts import blank_contacts
from taskkit.text.pos import MODEL, as_prose

Sentence = list[tuple[str, str]]

SEED = 0
EPOCHS = 5
SMALLEST_WEIGHT = 0.7  # tagging time grows with the number of weights kept
CASINGS: dict[Callable[[str], str], float] = {
    str: 0.72,
    str.lower: 0.18,
    str.capitalize: 0.06,
    str.upper: 0.04,
}
PENN_TAGS = {
    *"CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS".split(),  # noqa: SIM905
    *"RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : '' $ -LRB- -RRB-".split(),  # noqa: SIM905
}
MASC_TO_PENN = {"(": "-LRB-", ")": "-RRB-", "-": ":", "...": ":", '"': "''", "``": "''"}
CORRECTIONS = {"i": "PRP", "u": "PRP", "$": "$"}  # MASC often takes these for nouns


def read_masc(folder: Path) -> Iterator[Sentence]:
    """The `word_TAG` lines whose tags are all Penn's."""
    for path in sorted(folder.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            pairs = (token.rpartition("_") for token in line.split())
            sentence = [
                (word, CORRECTIONS.get(word) or MASC_TO_PENN.get(tag, tag))
                for word, _, tag in pairs
            ]
            if sentence and all(word and tag in PENN_TAGS for word, tag in sentence):
                yield sentence


def recased(sentence: Sentence) -> Sentence:
    """The sentence in a casing drawn at random, since capitals in a tweet are weak evidence."""
    [recase] = random.choices(list(CASINGS), list(CASINGS.values()))
    return [(as_prose(recase(word)), tag) for word, tag in sentence]


def pruned(weights: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    """The weights that are large enough to matter, to one decimal place.

    MASC holds e-mails, so features that name an address or a phone number are dropped.
    """
    rows = {
        feature: {tag: round(w, 1) for tag, w in row.items() if abs(w) >= SMALLEST_WEIGHT}
        for feature, row in weights.items()
        if blank_contacts(feature) == feature
    }
    return {feature: row for feature, row in rows.items() if row}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds pos/masc/*.txt")
    masc = parser.parse_args().data / "pos" / "masc"

    random.seed(SEED)  # NLTK shuffles with the global generator
    sentences = [recased(sentence) for sentence in read_masc(masc)]
    if not sentences:
        parser.error(f"{masc} holds no tagged text")
    random.shuffle(sentences)
    tagger = PerceptronTagger(load=False)
    tagger.train(sentences, nr_iter=EPOCHS)

    model = pruned(tagger.model.weights), tagger.tagdict, sorted(tagger.classes)
    text = json.dumps(model, sort_keys=True, separators=(",", ":"))
    with replacing(MODEL) as draft:
        draft.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{MODEL}: {len(sentences):,} sentences, {MODEL.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
