"""Tables with a row for each token and a column that says which text it is in, as on Kaggle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from taskkit.doc import Doc
from taskkit.formats.conll import Row, document_of
from taskkit.formats.conll_layout import TOKEN_HEADINGS, parse_tag
from taskkit.formats.fields import FIELD_NAMES
from taskkit.formats.headers import Header, headers_in, rows_under
from taskkit.formats.ids import parse_id
from taskkit.formats.options import Reading
from taskkit.formats.rows import table_rows

_NAMES = {
    "token": TOKEN_HEADINGS,
    "tag": ("nertag", "nertags", "ner", "label", "labels", "tag", "tags", "bio", "iob"),
    "id": ("tweetid", "docid"),
    "sentence": ("sentenceid", "sentenceidx", "sentenceno", "sentid", "sentence", "id"),
}


def find_token_header(head: Sequence[str]) -> Header | None:
    """A header that names tokens and what groups them, over rows that bear it out."""
    for header in headers_in(head, _NAMES):
        if "token" not in header.columns or not header.columns.keys() & {"id", "sentence"}:
            continue
        rows = [row for row in rows_under(header, head) if len(row) >= len(header.cells)]
        at = header.columns.get("id", header.columns.get("sentence", 0))
        if header.names[at] == "id" and all(a[at] != b[at] for a, b in pairwise(rows)):
            continue  # it numbers the tokens
        if (tag_at := header.columns.get("tag")) is not None:
            sound = [row for row in rows if parse_tag(row[tag_at].strip())]
        elif any(cell.strip().lower() in FIELD_NAMES["text"] for cell in header.cells):
            continue  # tweets, perhaps with a count of their words
        else:
            sound = [row for row in rows if " " not in row[header.columns["token"]].strip()]
        if 2 * len(sound) > len(rows):
            return header
    return None


def read_token_table(
    lines: Iterator[str], header: Header, name: str, reading: Reading
) -> Iterator[Doc]:
    """The documents. The sentence's cell may be filled on every row, or only on its first."""
    token_at, tag_at = header.columns["token"], header.columns.get("tag")
    key_at = header.columns.get("id", header.columns.get("sentence", 0))
    others = [at for at in range(token_at + 1, len(header.cells)) if at not in (tag_at, key_at)]
    rows: list[Row] = []
    key, number = "", 0

    def document() -> Doc:
        id = parse_id(key) if key and "id" in header.columns else str(number)
        return document_of(id, rows, tag_at is not None, name, reading)

    for line, cells in table_rows(lines, header, name):
        cells = [cell.strip() for cell in cells]
        if cells[key_at] not in ("", key) or not number:
            if rows:
                yield document()
            key, number, rows = cells[key_at], number + 1, []
        tag = "O" if tag_at is None else cells[tag_at]
        rows.append(Row(line, cells[token_at], tuple(cells[at] for at in others), tag))
    if rows:
        yield document()
