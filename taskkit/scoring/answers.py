"""Reads the two files that a score needs: the gold, and a submission."""

from collections.abc import Collection, Sequence
from pathlib import Path

from taskkit.doc import UNTYPED, Doc
from taskkit.errors import TaskkitError
from taskkit.formats import LOCATION_TYPES, texts_for
from taskkit.formats.options import Reading
from taskkit.formats.reading import read_labelled


def read_gold(path: str | Path, location_types: Collection[str] = LOCATION_TYPES) -> list[Doc]:
    """The rows of a file in which every row has a label."""
    docs = list(read_labelled(path, Reading(location_types=location_types, wanted="gold")))
    if not any(doc.locations or doc.word_list for doc in docs) and (
        kinds := sorted({span.type for doc in docs for span in doc.spans})
    ):
        raise TaskkitError(
            f"{path} has no location to score against, only the types {', '.join(kinds)}. "
            "If any of them are places, name them with --location-type."
        )
    return docs


def read_answers(path: str | Path, location_types: Collection[str] = LOCATION_TYPES) -> list[Doc]:
    """The rows of a submission, in which `LOC` is a location whatever the gold's types are."""
    return list(read_labelled(path, Reading(location_types={*location_types, UNTYPED})))


def with_texts(gold: Sequence[Doc], path: str | Path) -> Sequence[Doc]:
    """`gold` with the texts of any tweets file beside `path`, if it has none of its own."""
    if any(doc.text for doc in gold) or not (texts := texts_for(path)):
        return gold
    return list(map(Reading(texts, allow_gaps=True).with_text, gold))
