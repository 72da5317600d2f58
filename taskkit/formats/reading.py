"""Recognise a file's format from its name and first lines, and read it."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.conll import read_conll
from taskkit.formats.conll_layout import looks_like_conll
from taskkit.formats.entity_types import LOCATION_TYPES, checked_types
from taskkit.formats.fields import checked_text, find_tweet
from taskkit.formats.headers import HEAD_LINES, find_header
from taskkit.formats.ids import parse_id
from taskkit.formats.json_values import ASSIGNMENT
from taskkit.formats.jsonl import read_jsonl
from taskkit.formats.naming import CONLL, JSON, TABLES, inner_suffix
from taskkit.formats.options import Reading
from taskkit.formats.spreadsheets import table_lines
from taskkit.formats.tables import read_table
from taskkit.formats.token_tables import find_token_header, read_token_table
from taskkit.storage.unpacking import display_name

_AROUND_AN_ID = ' \t\r\n",;='
_JSON_OPENING = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def read_docs(
    path: str | Path,
    *,
    texts: Mapping[str, Doc] | None = None,
    location_types: Collection[str] = LOCATION_TYPES,
    id_column: str | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
) -> Iterator[Doc]:
    """Stream the documents of a file in any corpus format, or of stdin for "-".

    Args:
        texts: The tweets by id, for files that hold only ids or answers.
        location_types: The entity types that count as locations, in any letter case.
        id_column, text_column, label_column: Names that replace the usual ones.
    """
    return read(path, Reading(texts, location_types, id_column, text_column, label_column))


def read(path: str | Path, reading: Reading) -> Iterator[Doc]:
    """Stream the documents of a file, as `reading` says."""
    name, suffix = display_name(path), inner_suffix(Path(path))
    rest = table_lines(path, reading.field_names)
    head = list(islice(rest, HEAD_LINES))
    lines = chain(head, rest)
    if is_json(suffix, head):
        yield from read_jsonl(lines, name, reading)
        return
    is_table = suffix in TABLES or bool(reading.named)
    header = find_header(head, is_table, reading.field_names)
    if not reading.text_column and (token_header := find_token_header(head)):
        yield from read_token_table(lines, token_header, name, reading)
    elif (not header or header.fields < 2) and _is_conll(suffix, head, reading):
        yield from read_conll(lines, head, name, reading)
    elif header:
        yield from read_table(lines, header, name, reading)
    elif suffix not in TABLES and _holds_ids(head, reading.texts):
        yield from _read_plain(lines, name, reading)
    elif not is_table:
        yield from _read_plain(lines, name, None)
    elif "".join(head).strip():
        wanted = " or ".join(f"a {name!r}" for name in reading.named.values())
        raise TaskkitError(
            f"{name}:1: no header row names {wanted or 'an `id` or a `text`'} column. Add one, "
            "such as `id,text`, or name yours with --text-column; for one text on each line, "
            "name the file .txt."
        )


def read_labelled(path: str | Path, reading: Reading) -> Iterator[Doc]:
    """Stream a file whose labels matter. Any that were not understood are refused."""
    for doc in checked_types(read(path, reading), display_name(path), reading.location_types):
        if not doc.labelled and not (reading.allow_gaps and not doc.text.strip()):
            raise TaskkitError(
                f"{display_name(path)}: id {doc.id} has no label. Label the row or remove it; NONE "
                "stands for no place. If the labels are in a column, call it `locations`, or name "
                "it with `convert --label-column` or as `label_column` in task.toml."
            )
        yield doc


def is_json(suffix: str, head: list[str]) -> bool:
    """Whether a file is JSON, by its suffix or its first lines."""
    opening = "".join(head)
    return suffix in JSON or bool(_JSON_OPENING.match(opening) or ASSIGNMENT.match(opening))


def _is_conll(suffix: str, head: list[str], reading: Reading) -> bool:
    is_bare = (
        reading.expects_tokens and suffix not in TABLES and " " not in "".join(map(str.strip, head))
    )
    return suffix in CONLL or is_bare or looks_like_conll(head)


def _holds_ids(head: list[str], texts: Mapping[str, Doc] | None) -> bool:
    """Whether most lines are a single word, and those are numbers or have a text."""
    cells = [cell for line in head if (cell := line.strip(_AROUND_AN_ID))]
    words = [cell.strip("'") for cell in cells if " " not in cell]
    if not words or 2 * len(words) < len(cells) or not texts:
        return False
    return all(map(str.isdigit, words)) or any(find_tweet(word, texts) for word in words)


def _read_plain(lines: Iterator[str], name: str, ids: Reading | None) -> Iterator[Doc]:
    """A text on each line or, given how to read `ids`, an id on each line."""
    for number, line in enumerate(lines, 1):
        try:
            if ids is None:
                yield Doc(str(number), checked_text(line.rstrip("\r\n")))
            elif cell := line.strip(_AROUND_AN_ID):
                yield ids.with_text(Doc(parse_id(cell), ""))
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{number}: {error}") from None
