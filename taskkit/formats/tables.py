"""CSV and TSV: tweets, ALTA word lists and Zindi's files."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, tee
from typing import TextIO

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.alignment import aligned
from taskkit.formats.fields import checked_text, look_up_text
from taskkit.formats.headers import Header
from taskkit.formats.ids import ZINDI_PREFIX, bare_id, parse_id
from taskkit.formats.mentions import mention_words
from taskkit.formats.wordlists import (
    NO_LOCATION,
    ZindiWords,
    location_words,
    parse_word_list,
    word_key,
)

_FENCE = ["```"]  # what closes a table that was pasted from Markdown


def read_table(
    lines: Iterator[str], header: Header, name: str, texts: Mapping[str, Doc] | None
) -> Iterator[Doc]:
    """The documents of a table whose `lines` keep their ends."""
    rows = _rows(lines, header, name)
    first = list(islice(rows, 1))
    columns, zindi = dict(header.columns), False
    if first and "location" in columns:
        zindi = "id" in columns and first[0][1][columns["id"]].strip().startswith(ZINDI_PREFIX)
        role = "locations" if zindi or "text" not in columns else "author_location"
        zindi = zindi and "locations" not in columns
        columns.setdefault(role, columns["location"])
    id_at, text_at, author_at, group_at, words_at = map(
        columns.get, ("id", "text", "author_location", "group", "locations")
    )
    parse_words = _parse_zindi if zindi else parse_word_list
    for number, (line, row) in enumerate(chain(first, rows), 1):
        try:
            doc = Doc(
                str(number) if id_at is None else parse_id(row[id_at]),
                "" if text_at is None else checked_text(row[text_at]),
                (),
                (),
                "" if author_at is None else row[author_at].strip(),
                "" if group_at is None else row[group_at].strip(),
                words_at is not None,
                None if words_at is None else parse_words(row[words_at]),
            )
            doc = look_up_text(doc, texts) if text_at is None else aligned(doc)
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{line}: {error}") from None
        yield doc


def _parse_zindi(cell: str) -> ZindiWords:
    return ZindiWords(cell.split())


def _rows(lines: Iterator[str], header: Header, name: str) -> Iterator[tuple[int, list[str]]]:
    """The rows under the header that hold something, with their line numbers, all of one width."""
    names = [word_key(cell) for cell in header.cells]
    for column in header.columns.values():
        if names.count(names[column]) > 1:
            raise TaskkitError(
                f"{name}:{header.line}: two columns are called {names[column]!r}. Rename one."
            )
    width, needed = len(names), header.columns.get("text", 0) + 1
    named = max(column for column, name in enumerate(names) if name) + 1
    lines = islice(lines, header.line, None)
    if header.delimiter == "\t":
        records = _tab_records(lines, width)
    else:
        records = _csv_records(lines, header.delimiter, header.is_padded)
    line = header.line + 1
    try:
        for lines_read, row in records:
            # `""` alone on a line is how a one-column table writes an empty text.
            filled = "".join(row).strip() or (row and "text" in header.columns and width == 1)
            if filled and row != _FENCE and not _repeats(header, row):
                if len(row) < needed or (len(row) > named and _spills(header, row, named)):
                    raise TaskkitError(
                        f"{name}:{line}: the row has {len(row)} cells and the header has {named}. "
                        f"Quote any cell that holds {header.delimiter!r} or a line break."
                    )
                yield line, row if len(row) >= width else row + [""] * (width - len(row))
            line = header.line + lines_read + 1
    except csv.Error as error:
        raise TaskkitError(
            f"{name}:{line}: a quoted cell is not closed properly ({error}). "
            'Write each " inside it as "".'
        ) from None


def _repeats(header: Header, row: list[str]) -> bool:
    """Whether the row is the header again, perhaps after a joined file's byte-order mark."""
    if row[0].startswith("\ufeff"):
        row = [row[0][1:].strip('"'), *row[1:]]
    return row == header.cells


def _spills(header: Header, row: list[str], named: int) -> bool:
    """Whether cells past the `named` ones show that an unquoted separator has cut a cell."""
    width, after_text = len(header.cells), header.columns.get("text", -1) + 1
    if "".join(row[named if after_text == named else width :]).strip():
        return True
    goes_on = row[after_text].startswith(" ") and not row[after_text].isspace()  # as prose would
    return bool(after_text) and goes_on and len(row) > width and not header.is_padded


def _csv_records(
    lines: Iterator[str], delimiter: str, padded: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=True)
    return ((reader.line_num, row) for row in reader)


def _tab_records(lines: Iterator[str], width: int) -> Iterator[tuple[int, list[str]]]:
    """Spreadsheets quote cells and scripts do not, so quotes count if they make a sound row."""
    lines_read = 0
    while line := next(lines, ""):
        row, length = line.rstrip("\r\n").split("\t") if line.strip() else [], 1
        if '"' in line:
            lines, ahead = tee(lines)
            try:
                used, quoted = next(_csv_records(chain([line], ahead), "\t", padded=False))
            except csv.Error:
                used, quoted = 0, []
            del ahead  # or it would hold on to every later line
            if len(quoted) == width and not any("\t" in cell and "\n" in cell for cell in quoted):
                row, length = quoted, used
                list(islice(lines, used - 1))
        lines_read += length
        yield lines_read, row


def write_alta(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write `id,locations`."""
    rows = ((doc.id, doc.text, " ".join(location_words(doc)) or NO_LOCATION) for doc in docs)
    _write(chain([("id", "text", "locations")], rows), stream, with_text)


def write_zindi(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write `tweet_id,location`."""
    rows = (
        (ZINDI_PREFIX + bare_id(doc.id), doc.text, " ".join(mention_words(doc))) for doc in docs
    )
    _write(chain([("tweet_id", "text", "location")], rows), stream, with_text)


def _write(rows: Iterable[tuple[str, str, str]], stream: TextIO, with_text: bool) -> None:
    plain = csv.writer(stream, lineterminator="\n")
    quoting = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for id, text, answer in rows:
        writer = quoting if with_text and "\r" in text else plain  # which may not quote a lone \r
        writer.writerow((id, text, answer) if with_text else (id, answer))
