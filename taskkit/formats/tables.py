"""CSV, TSV and spreadsheets: tweets, ALTA word lists and Zindi's files."""

import ast
import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from taskkit.doc import Doc, new_doc
from taskkit.errors import TaskkitError
from taskkit.formats.alignment import aligned
from taskkit.formats.annotations import in_text_order, spans_of
from taskkit.formats.collectors import links_in
from taskkit.formats.fields import checked_text
from taskkit.formats.headers import Header
from taskkit.formats.ids import ZINDI_PREFIX, bare_id, is_zindi_id, parse_id
from taskkit.formats.mentions import FORMULA_MARKS, mention_words, parse_names, parted, would_run
from taskkit.formats.options import Reading
from taskkit.formats.rows import table_rows
from taskkit.formats.unfinished import Tail
from taskkit.formats.wordlists import NO_LOCATION, is_empty, location_words

_SPANS_OPENING = ("[{", "[[", "[(")
_NAMES_OPENING = ("['", '["', "[]")
_NUMBER = re.compile(r"-[\d.]+")


class _Dialect(NamedTuple):
    """A program's tables, known by any of the columns in `marks`.

    Attributes:
        line_break: What it writes for one in a text.
        spans: The column in which it lists spans.
        done: The column that is empty in a row that nobody has labelled.
    """

    marks: tuple[str, ...] = ()
    line_break: str = ""
    spans: str = ""
    done: str = ""


_DIALECTS = {
    "twarc-csv": _Dialect(
        ("twarcversion", "twarcretrievedat", "referencedtweetsretweetedid"), line_break="\\n"
    ),
    "Label Studio": _Dialect(("annotationid",), spans="label", done="annotationid"),
}


def read_table(lines: Iterator[str], header: Header, name: str, reading: Reading) -> Iterator[Doc]:
    """The documents of a table whose `lines` keep their ends."""
    rows, names, tail = table_rows(lines, header, name), header.names, Tail()
    first = list(islice(rows, 1))
    dialect = next((d for d in _DIALECTS.values() if {*d.marks} & {*names}), _Dialect())
    columns, is_zindi = _roles(header, dialect, first[0][1] if first else None, reading)
    id_at, text_at, author_at, group_at, links_at, labels_at, done_at = map(
        columns.get, ("id", "text", "author_location", "group", "links", "labels", "done")
    )
    are_places = done_at is None and reading.labels_are_places
    is_gold, line = reading.wanted == "gold", header.line
    try:
        reading.check_named(header.columns, header.cells)
    except TaskkitError as error:
        raise TaskkitError(f"{name}:{line}: {error}") from None
    for number, (line, row) in enumerate(chain(first, rows), 1):
        cell = None if labels_at is None else row[labels_at]
        if done_at is not None and not row[done_at]:
            cell = None
        elif cell and cell.startswith(_NAMES_OPENING) and isinstance(listed := _parsed(cell), list):
            cell = ";".join(map(str, listed))
        has_spans = cell is not None and (done_at is not None or cell.startswith(_SPANS_OPENING))
        try:
            text = "" if text_at is None else checked_text(row[text_at])
            if cell and not has_spans and text.startswith("'") and would_run(text[1:]):
                text = text[1:]  # it only kept a spreadsheet from running the text
            doc = new_doc(
                str(number) if id_at is None else parse_id(row[id_at]),
                text.replace(dialect.line_break, "\n") if dialect.line_break else text,
                (),
                (),
                "" if author_at is None else row[author_at].strip(),
                "" if group_at is None else row[group_at].strip(),
                cell is not None,
                None if cell is None or has_spans else parse_names(cell, is_zindi),
                () if links_at is None else links_in(row[links_at]),
            )
            doc = reading.with_text(doc) if text_at is None else aligned(doc)
            if cell and has_spans:
                spans = spans_of(_parsed(cell), doc.text or None, reading, are_places)
                doc = replace(doc, spans=in_text_order(spans))
            elif cell and doc.spans:
                doc = parted(doc, cell)
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{line}: {error}") from None
        if is_gold and reading.allow_gaps and cell is None and done_at is not None:
            tail.skipped += 1
            continue
        if is_gold and cell is not None:
            tail.add(doc, line, done_at is None and is_empty(cell))
        if reading.keeps_cells:
            cells = tuple(zip(map(str.strip, header.cells), row, strict=False))
            doc = replace(doc, cells=(*cells, ("text", doc.text)) if text_at is None else cells)
        yield doc
    tail.check(name, f"write {NO_LOCATION} in the last")


def _roles(
    header: Header, dialect: _Dialect, first: Sequence[str] | None, reading: Reading
) -> tuple[dict[str, int], bool]:
    """The column of each field, and whether the labels are in Zindi's convention."""
    columns, names = dict(header.columns), header.names
    is_zindi = bool(first and "id" in columns and is_zindi_id(first[columns["id"]]))
    if "answer" in columns and (is_zindi or "text" not in columns):
        columns.setdefault("labels", columns["answer"])
    if dialect.spans and dialect.spans in names and "labels" not in columns:
        columns |= {"labels": names.index(dialect.spans), "done": names.index(dialect.done)}
    if columns.get("location") not in (None, columns.get("labels")):
        columns.setdefault("author_location", columns["location"])
    is_zindi = is_zindi and "labels" in columns and names[columns["labels"]] != "locations"
    if reading.wanted == "texts":
        columns.pop("labels", None)
    return columns, is_zindi


def _parsed(cell: str) -> Any:
    """A list, as JSON or as pandas prints one. Anything else is given back as it is."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return parse(cell)
    return cell


def answer_cell(doc: Doc, format: str) -> str:
    """The document's `alta` or `zindi` answer. Zindi takes an empty cell for a missing one."""
    if format == "alta":
        return " ".join(location_words(doc)) or NO_LOCATION
    return " ".join(mention_words(doc)).lstrip(FORMULA_MARKS) or " "


def id_cell(id: str) -> str:
    """`id`, unless a spreadsheet would run it."""
    if would_run(id) and not _NUMBER.fullmatch(id):
        raise TaskkitError(
            f"a spreadsheet would run the id {id!r} as a formula. Change the id, or write jsonl."
        )
    return id


def write_alta(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write `id,locations`."""
    rows = ((id_cell(doc.id), doc.text, answer_cell(doc, "alta")) for doc in docs)
    _write(chain([("id", "text", "locations")], rows), stream, with_text)


def write_zindi(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write `tweet_id,location`."""
    rows = (
        (ZINDI_PREFIX + id_cell(bare_id(doc.id)), doc.text, answer_cell(doc, "zindi"))
        for doc in docs
    )
    _write(chain([("tweet_id", "text", "location")], rows), stream, with_text)


def _write(rows: Iterable[tuple[str, str, str]], stream: TextIO, with_text: bool) -> None:
    plain = csv.writer(stream, lineterminator="\n")
    quoting = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for id, text, answer in rows:
        writer = quoting if with_text and "\r" in text else plain  # which may not quote a lone \r
        writer.writerow((id, text, answer) if with_text else (id, answer))
