"""The values in a JSON file, whether each has a line or they are spread over many."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from taskkit.errors import TaskkitError
from taskkit.storage.decoding import MAX_LINE_LENGTH

#: What makes the JSON of a Twitter archive into JavaScript.
ASSIGNMENT = re.compile(r"\s*(?:window\.YTD|Grailbird\.data)\.[\w.]+\s*=")

_OPENS = re.compile(r"[\s\[{]*|\s*\[.*[,{]\s*")
_BETWEEN = re.compile(r"[\s,;\[\]]*")
_LINES_AT_ONCE = 1000
_decode = json.JSONDecoder().raw_decode


def json_values(lines: Iterator[str], name: str) -> Iterator[tuple[int, Any]]:
    """Each value, with the line that it starts on. A long array comes an item at a time."""
    for line, text in enumerate(lines, 1):
        if assignment := ASSIGNMENT.match(text):
            text = text[assignment.end() :]
        if not (text := text.lstrip("\ufeff")).strip():
            continue
        try:
            value = json.loads(text.rstrip().removesuffix(";"))
        except (ValueError, RecursionError) as error:
            if not _OPENS.fullmatch(text):
                raise _invalid(name, line, error) from None
            yield from _spread(chain([text], lines), line, name)
            return
        yield line, value


def _spread(lines: Iterator[str], line: int, name: str) -> Iterator[tuple[int, Any]]:
    text, at, depth, count = "", 0, 0, _LINES_AT_ONCE
    while True:
        gap = text[at : (at := _BETWEEN.match(text, at).end())]  # type: ignore[union-attr]
        line, depth = line + gap.count("\n"), depth + gap.count("[") - gap.count("]")
        try:
            value, end = _decode(text, at)
        except (ValueError, RecursionError) as error:
            if len(text) - at <= MAX_LINE_LENGTH and (more := "".join(islice(lines, count))):
                text, at, count = text[at:] + more, 0, 2 * count  # so that time stays linear
                continue
            if at == len(text) and not depth:
                return
            line += text.count("\n", at, getattr(error, "pos", at))
            raise _invalid(name, line, error) from None
        yield line, value
        line, at, count = line + text.count("\n", at, end), end, _LINES_AT_ONCE


def _invalid(name: str, line: int, error: Exception) -> TaskkitError:
    return TaskkitError(
        f"{name}:{line}: this is not valid JSON ({getattr(error, 'msg', 'too large')}). "
        "Put one whole object on each line."
    )
