"""Scores the POS tagger and the chunker: `python benchmarks/preprocessing.py DATA`."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd
from seqeval.metrics import accuracy_score, f1_score

from taskkit.storage.decoding import read_text
from taskkit.text.chunks import chunk_tags
from taskkit.text.pos import pos_tags

Sentences = list[list[str]]


def read_columns(path: Path, *columns: int) -> list[Sentences]:
    """Columns of a file with a token on each line and a blank line after each sentence."""
    conllu = path.suffix == ".conllu"  # which also has comments, token ranges and empty nodes
    sentences = []
    for block in re.split(r"\n\s*\n", read_text(path).strip()):
        rows = [line.split("\t" if conllu else None) for line in block.split("\n")]
        sentences.append([row for row in rows if not conllu or row[0].isdigit()])
    return [[[row[column] for row in rows] for rows in sentences] for column in columns]


def score(
    tag: Callable[[Sequence[str]], list[str]], inputs: Sentences, gold: Sentences
) -> dict[str, float]:
    """Token accuracy, and the F of whole chunks where the tags are chunks."""
    predicted = [tag(sentence) for sentence in inputs]
    scores = {"tokens": sum(map(len, gold)), "accuracy": 100 * accuracy_score(gold, predicted)}
    if gold[0][0].startswith("B-"):
        scores["F"] = 100 * f1_score(gold, predicted)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds pos/ and chunking/")
    data = parser.parse_args().data

    ritter = read_columns(data / "pos/ritter_ptb.tsv", 0, 1)
    ewt = read_columns(data / "pos/en_ewt-ud-test.conllu", 1, 4)
    words, pos, chunks = read_columns(data / "chunking/test.txt", 0, 1, 2)
    rows = {
        "POS, Ritter's tweets": score(pos_tags, *ritter),
        "POS, English Web Treebank": score(pos_tags, *ewt),
        "chunks, CoNLL-2000, its tags": score(chunk_tags, pos, chunks),
        "chunks, CoNLL-2000, our tags": score(chunk_tags, list(map(pos_tags, words)), chunks),
    }
    table = pd.DataFrame.from_dict(rows, orient="index")
    print(table.to_string(float_format="{:.1f}".format, na_rep=""))


if __name__ == "__main__":
    main()
