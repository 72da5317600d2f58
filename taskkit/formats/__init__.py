"""Readers and writers for every corpus format, and the word-list views of a `Doc`."""

from taskkit.choices import FORMATS
from taskkit.formats.alignment import align, unaligned_words
from taskkit.formats.conll import write_conll_rows
from taskkit.formats.entity_types import LOCATION_TYPES
from taskkit.formats.reading import read_docs
from taskkit.formats.texts import read_with_texts, texts_for
from taskkit.formats.wordlists import location_names, location_words, word_key
from taskkit.formats.writing import convert, save_submission, write_docs

__all__ = [
    "FORMATS",
    "LOCATION_TYPES",
    "align",
    "convert",
    "location_names",
    "location_words",
    "read_docs",
    "read_with_texts",
    "save_submission",
    "texts_for",
    "unaligned_words",
    "word_key",
    "write_conll_rows",
    "write_docs",
]
