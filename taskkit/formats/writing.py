"""Write documents in any corpus format: to a stream, as a conversion, or as a submission."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import nullcontext
from itertools import zip_longest
from pathlib import Path
from typing import TextIO

from taskkit.choices import FORMATS
from taskkit.doc import Doc
from taskkit.errors import TaskkitError, unknown_name
from taskkit.formats.conll import write_conll
from taskkit.formats.conll_layout import LOCATION_TYPES
from taskkit.formats.ids import bare_id, match_ids
from taskkit.formats.jsonl import write_idrisi, write_jsonl
from taskkit.formats.mentions import mention_words
from taskkit.formats.naming import check_output
from taskkit.formats.reading import read_docs
from taskkit.formats.tables import write_alta, write_zindi
from taskkit.formats.texts import Texts
from taskkit.formats.wordlists import location_words, word_key
from taskkit.storage.atomic import scratch, writing

_WRITERS = {
    "jsonl": write_jsonl,
    "alta": write_alta,
    "zindi": write_zindi,
    "idrisi": write_idrisi,
    "conll": write_conll,
}
_WORD_VIEWS = {"alta": location_words, "zindi": mention_words}  # the formats without offsets


def write_docs(
    docs: Iterable[Doc], stream: TextIO, format: str, *, with_text: bool = False
) -> None:
    """Stream each document's answer in one of `FORMATS`; `with_text`, its text as well."""
    if format not in _WRITERS:
        raise unknown_name("format", format, FORMATS)
    _WRITERS[format](docs if format in _WORD_VIEWS else _with_offsets(docs), stream, with_text)


def convert(
    source: str | Path,
    target: str | Path,
    format: str,
    *,
    texts: Mapping[str, Doc] | None = None,
    location_types: Collection[str] = LOCATION_TYPES,
) -> None:
    """Write `source` as `format`, whole or not at all. ALTA and Zindi come out as submissions."""
    check_output(Path(target), [Path(source), *(texts.files if isinstance(texts, Texts) else ())])
    docs = read_docs(source, texts=texts, location_types=location_types)
    with nullcontext(sys.stdout) if str(target) == "-" else writing(Path(target)) as stream:
        write_docs(docs, stream, format, with_text=format not in _WORD_VIEWS)


def save_submission(
    docs: Iterable[Doc], path: str | Path, format: str, expected_ids: Iterable[str]
) -> None:
    """Write one row for each expected id, in that order, once it is seen to read back the same."""
    given = list(docs)
    order = match_ids(
        list(expected_ids), [doc.id for doc in given], "the test set", "the submission"
    )
    rows = [given[position] for position in order]
    with scratch() as folder:
        draft = folder / "submission"
        with draft.open("w", encoding="utf-8", newline="") as stream:
            write_docs(rows, stream, format)
        kinds = {span.type for doc in rows for span in doc.locations}
        for doc, copy in zip_longest(rows, read_docs(draft, location_types=kinds)):
            if not doc or not copy or _answer(doc, format) != _answer(copy, format):
                raise TaskkitError(
                    f"{path} was not written: id {(doc or copy).id} would not read back the same "
                    f"as {format}. Check that row's id and spans, or choose another format."
                )
        with writing(Path(path)) as stream:
            stream.write(draft.read_bytes().decode())


def _with_offsets(docs: Iterable[Doc]) -> Iterator[Doc]:
    for doc in docs:
        if doc.word_list and not doc.text:
            raise TaskkitError(
                f"id {doc.id} has location words but no text to find them in. Supply a tweets file."
            )
        yield doc


def _answer(doc: Doc, format: str) -> object:
    """As much of a document's answer as `format` can hold."""
    if format == "conll":
        return [word_key(span.text) for span in doc.locations]
    if format in _WORD_VIEWS:
        return bare_id(doc.id), _WORD_VIEWS[format](doc)
    return doc.id, sorted((span.start, span.end, span.text) for span in doc.locations)
