"""Recognise a file's format from its name and first lines, and read it."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.conll import LOCATION_TYPES, find_tag_column, read_conll
from taskkit.formats.decoding import display_name, read_lines
from taskkit.formats.fields import checked_text, look_up_text
from taskkit.formats.ids import parse_id
from taskkit.formats.jsonl import read_json
from taskkit.formats.tables import Header, find_header, read_table

_HEAD_LINES = 30
_JSON_OPENING = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def read_docs(
    path: str | Path,
    *,
    texts: Mapping[str, Doc] | None = None,
    location_types: Collection[str] = LOCATION_TYPES,
) -> Iterator[Doc]:
    """Stream the documents of a file in any corpus format, or of stdin for "-".

    Args:
        texts: The tweets by id, for files that hold only ids or answers.
        location_types: The CoNLL entity types that count as locations, in any letter case.
    """
    name = display_name(path)
    suffix = Path(name.lower().removesuffix(".gz").removesuffix(".zip")).suffix
    rest = read_lines(path, keep_ends=True)
    head = list(islice(rest, _HEAD_LINES))
    lines = chain(head, rest)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_OPENING.match("".join(head)):
        yield from read_json(lines, name, texts)
        return
    header, tag_column = find_header(head), find_tag_column(head)
    if (
        header
        and (suffix in (".csv", ".tsv") or _is_certain(header))
        and not (tag_column and len(header.columns) == 1)
    ):
        yield from read_table(lines, header, name, texts)
    elif tag_column or suffix in (".conll", ".bio", ".iob"):
        yield from read_conll(lines, tag_column, name, location_types)
    elif suffix not in (".csv", ".tsv"):
        yield from _read_plain(
            lines, name, texts if texts and head and head[0].strip() in texts else None
        )
    elif "".join(head).strip():
        raise TaskkitError(
            f"{name}:1: no header row names an `id` or a `text` column. Add one, such as `id,text` "
            "or `id,locations`; for one text on each line, name the file .txt."
        )


def _is_certain(header: Header) -> bool:
    """Whether a file with no telling name is a table, rather than prose with "text" in a line."""
    if header.line > 1:
        return len(header.columns) > 1
    names_only = all(re.fullmatch(r"[\w.:]*", cell.rstrip()) for cell in header.cells)
    return names_only or len(header.columns) > 1


def _read_plain(lines: Iterator[str], name: str, texts: Mapping[str, Doc] | None) -> Iterator[Doc]:
    """A text on each line or, given `texts`, an id on each line."""
    for number, line in enumerate(lines, 1):
        try:
            if texts is None:
                yield Doc(str(number), checked_text(line.rstrip("\r\n")))
            elif line.strip():
                yield look_up_text(Doc(parse_id(line), ""), texts)
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{number}: {error}") from None
