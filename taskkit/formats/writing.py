"""Write documents in any corpus format: to a stream, as a conversion, or as a submission."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Literal, TextIO

from taskkit.choices import EXPORTS, FORMATS, SHEETS
from taskkit.doc import UNTYPED, Doc
from taskkit.errors import TaskkitError, unknown_name
from taskkit.formats.conll import tagged_tokens, write_conll
from taskkit.formats.entity_types import LOCATION_TYPES, checked_types
from taskkit.formats.ids import bare_id, match_ids
from taskkit.formats.jsonl import write_idrisi, write_jsonl
from taskkit.formats.options import Reading
from taskkit.formats.outputs import check_output, output_stream
from taskkit.formats.reading import read, read_labelled
from taskkit.formats.samples import Sample
from taskkit.formats.sheets import sheet_of, write_csv, write_workbook
from taskkit.formats.tables import answer_cell, write_alta, write_zindi
from taskkit.formats.texts import files_read
from taskkit.formats.tools import write_doccano, write_label_studio
from taskkit.formats.wordlists import parse_word_list
from taskkit.progress import log
from taskkit.storage.atomic import scratch, writing
from taskkit.storage.unpacking import display_name

_WRITERS = {
    "jsonl": write_jsonl,
    "alta": write_alta,
    "zindi": write_zindi,
    "idrisi": write_idrisi,
    "conll": write_conll,
}
_WORD_VIEWS = ("alta", "zindi")  # the formats without offsets
_MAY_LACK_LABELS = ("jsonl", "idrisi", *EXPORTS)


def suffix_of(format: str) -> str:
    """The suffix of a file in that format, with its dot."""
    return ".csv" if format in _WORD_VIEWS else ".conll" if format == "conll" else ".jsonl"


def write_docs(
    docs: Iterable[Doc],
    stream: TextIO,
    format: str,
    *,
    with_text: bool = False,
    with_types: bool = False,
) -> None:
    """Stream each document's answer in one of `FORMATS`; `with_text`, its text as well.

    `jsonl` gives the type `LOC` only `with_text` or `with_types`, and any other always.
    """
    if format not in _WRITERS:
        raise unknown_name("format", format, FORMATS)
    write = partial(write_jsonl, with_types=True) if with_types and format == "jsonl" else None
    (write or _WRITERS[format])(
        docs if format in _WORD_VIEWS else _with_offsets(docs), stream, with_text
    )


def convert(
    source: str | Path,
    target: str | Path,
    format: str,
    *,
    texts: Mapping[str, Doc] | None = None,
    location_types: Collection[str] = LOCATION_TYPES,
    id_column: str | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
) -> None:
    """Write `source` as `format`, whole or not at all. ALTA and Zindi come out as submissions.

    An unlabelled row is refused in those two and in `conll`.
    """
    reading = Reading(texts, location_types, id_column, text_column, label_column, "gold")
    read_source = _read_any if format in _MAY_LACK_LABELS else read_labelled
    save_docs(read_source(source, reading), target, format, files_read(source, texts))


def format_of(target: str | Path) -> str:
    """The format for a file, if none is named: a sheet by its suffix, or else JSON lines."""
    suffix = Path(target).suffix.lower().removeprefix(".")
    return suffix if suffix in SHEETS else "jsonl"


def save_docs(
    docs: Iterable[Doc],
    target: str | Path,
    format: str,
    inputs: Iterable[Path],
    spans: Literal["labels", "to correct", "answers"] = "labels",
) -> None:
    """Write `docs`, with their texts, in any of `FORMATS` or `EXPORTS`, whole or not at all.

    `target` may be "-", and is none of the `inputs`. `spans` says what the spans are.
    """
    if format == "xlsx":
        if Path(target).suffix.lower() != ".xlsx":
            raise TaskkitError("a workbook is a file whose name ends in .xlsx. Give one to write.")
        check_output(Path(target), inputs, is_text=False)
        with sheet_of(docs, spans != "answers") as rows:
            write_workbook(rows, Path(target))
        return
    with output_stream(target, inputs) as stream:
        if format in SHEETS:
            with sheet_of(docs, spans != "answers") as rows:
                write_csv(rows, stream, "\t" if format == "tsv" else ",")
        elif format == "doccano":
            write_doccano(_with_offsets(docs), stream)
        elif format == "label-studio":
            write_label_studio(_with_offsets(docs), stream, are_guesses=spans != "labels")
        else:
            write_docs(docs, stream, format, with_text=format not in _WORD_VIEWS)


def save_submission(
    docs: Iterable[Doc],
    path: str | Path,
    format: str,
    expected_ids: Iterable[str],
    sample: Sample | None = None,
) -> None:
    """Write one row for each expected id, in that order, once it is seen to read back the same.

    A `sample` in that format decides the columns, and the order and spelling of the ids.
    """
    given, ids = list(docs), list(expected_ids)
    order = match_ids(ids, [doc.id for doc in given], "the test set", "the submission")
    rows = [given[position] for position in order]
    if sample and sample.has_every_row(ids):
        pairs = zip(sample.order_of(ids), sample.ids, strict=True)
        rows = [replace(rows[position], id=id) for position, id in pairs]
    types = {span.type for doc in rows for span in doc.locations}
    reading = Reading(location_types=types)
    with scratch() as folder:
        draft = folder / f"submission{suffix_of(format)}"
        with draft.open("w", encoding="utf-8", newline="") as stream:
            if sample and (header := sample.header):
                reading = Reading(label_column=header.cells[header.columns["labels"]])
                sample.write(rows, stream)
            else:
                write_docs(rows, stream, format, with_types=types != {UNTYPED})
        for doc, copy in zip_longest(rows, read(draft, reading)):
            if not doc or not copy or _answer(doc, format) != _answer(copy, format):
                raise TaskkitError(
                    f"{path} was not written: id {(doc or copy).id} would not read back the same "
                    f"as {format}. Check that row's id and spans, or choose another format."
                )
        with writing(Path(path)) as stream:
            stream.write(draft.read_bytes().decode())


def _read_any(source: str | Path, reading: Reading) -> Iterator[Doc]:
    name, count = display_name(source), 0
    for doc in checked_types(read(source, reading), name, reading.location_types):
        count += not doc.labelled
        yield doc
    if count:
        log.info(
            "%s: %s rows are unlabelled. --label-column names a column of labels.",
            name,
            f"{count:,}",
        )


def _with_offsets(docs: Iterable[Doc]) -> Iterator[Doc]:
    """`docs`, and then an error if they are word lists without any text. Some may lack theirs."""
    has_text, stranded = False, None
    for doc in docs:
        has_text = has_text or bool(doc.text)
        stranded = stranded or (doc.id if doc.word_list else None)
        yield doc
    if stranded and not has_text:
        raise TaskkitError(
            f"id {stranded} has location words but no text to find them in. Supply a tweets file."
        )


def _answer(doc: Doc, format: str) -> object:
    """As much of a document's answer as `format` can hold."""
    if format == "conll":
        return tagged_tokens(doc)
    if format in _WORD_VIEWS:
        return bare_id(doc.id), sorted(parse_word_list(answer_cell(doc, format)))
    return doc.id, sorted((span.start, span.end, span.text) for span in doc.locations)
