"""Recognise a file's format from its name and first lines, and read it."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.conll import read_conll
from taskkit.formats.conll_layout import LOCATION_TYPES, looks_like_conll
from taskkit.formats.decoding import read_lines
from taskkit.formats.fields import checked_text, find_tweet, look_up_text
from taskkit.formats.headers import HEAD_LINES, find_header, is_surely_header
from taskkit.formats.ids import parse_id
from taskkit.formats.jsonl import read_jsonl
from taskkit.formats.tables import read_table
from taskkit.formats.unpacking import display_name

_TABLE_SUFFIXES = (".csv", ".tsv")
_AROUND_AN_ID = ' \t\r\n",;='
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
    head = list(islice(rest, HEAD_LINES))
    lines = chain(head, rest)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_OPENING.match("".join(head)):
        yield from read_jsonl(lines, name, texts)
        return
    header = find_header(head)
    fields = len(header.columns) if header else 0
    if fields < 2 and (suffix in (".conll", ".bio", ".iob") or looks_like_conll(head)):
        yield from read_conll(lines, head, name, location_types)
    elif header and (suffix in _TABLE_SUFFIXES or is_surely_header(header)):
        yield from read_table(lines, header, name, texts)
    elif suffix not in _TABLE_SUFFIXES:
        yield from _read_plain(lines, name, texts if _holds_ids(head, texts) else None)
    elif "".join(head).strip():
        raise TaskkitError(
            f"{name}:1: no header row names an `id` or a `text` column. Add one, such as `id,text` "
            "or `id,locations`; for one text on each line, name the file .txt."
        )


def _holds_ids(head: list[str], texts: Mapping[str, Doc] | None) -> bool:
    """Whether most lines are a single word, and those are numbers or have a text."""
    cells = [cell for line in head if (cell := line.strip(_AROUND_AN_ID))]
    words = [cell.strip("'") for cell in cells if " " not in cell]
    if not words or 2 * len(words) < len(cells) or not texts:
        return False
    return all(map(str.isdigit, words)) or any(find_tweet(word, texts) for word in words)


def _read_plain(lines: Iterator[str], name: str, texts: Mapping[str, Doc] | None) -> Iterator[Doc]:
    """A text on each line or, given `texts`, an id on each line."""
    for number, line in enumerate(lines, 1):
        try:
            if texts is None:
                yield Doc(str(number), checked_text(line.rstrip("\r\n")))
            elif cell := line.strip(_AROUND_AN_ID):
                yield look_up_text(Doc(parse_id(cell), ""), texts)
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{number}: {error}") from None
