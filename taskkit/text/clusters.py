"""Reads Brown clusters in the `paths` format: a string of bits, a word, and perhaps a count."""

from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.storage.decoding import read_lines


def read_clusters(path: Path) -> dict[str, str]:
    """The path of each word, in lower case. Of words that differ only in case, the first counts."""
    clusters: dict[str, str] = {}
    for number, line in enumerate(read_lines(path), 1):
        match line.split():
            case []:
                pass
            case [bits, word, *_] if not bits.strip("01"):
                clusters.setdefault(word.lower(), bits)
            case _:
                raise TaskkitError(f"{path}:{number}: expected bits and a word: `0110 perth 12`.")
    return clusters
