"""JSON: tweets from the Twitter API, IDRISI's files, and the lines that `tag` prints."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TextIO

from taskkit.doc import Doc, Span
from taskkit.errors import TaskkitError
from taskkit.formats.alignment import aligned
from taskkit.formats.decoding import MAX_LINE_LENGTH
from taskkit.formats.fields import FIELD_NAMES, checked_text, look_up_text
from taskkit.formats.ids import parse_id
from taskkit.formats.wordlists import location_words, parse_word_list, span_words, word_key

_NESTED = ("extended_tweet", "note_tweet", "user", "author")
_SURROGATE = re.compile("[\ud800-\udfff]")  # half an emoji, left where a tweet was cut short
_LARGEST_EXACT_FLOAT = 2**53
_encode = json.JSONEncoder(ensure_ascii=False).encode
_field_key = lru_cache(maxsize=1024)(word_key)


def read_jsonl(lines: Iterator[str], name: str, texts: Mapping[str, Doc] | None) -> Iterator[Doc]:
    """The documents of JSON lines, or of one JSON value that is spread over the whole file."""
    number = 0
    for line, value in _values(lines, name):
        try:
            for record in _records(value):
                number += 1
                yield _doc(record, number, texts)
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{line}: {error}") from None


def _values(lines: Iterator[str], name: str) -> Iterator[tuple[int, Any]]:
    for line, text in enumerate(lines, 1):
        if not text.strip():
            continue
        if text.strip() in ("[", "{", "[{") or (text[0] == "[" and text.rstrip()[-1] == ","):
            while len(text) <= MAX_LINE_LENGTH and (more := next(lines, "")):
                text += more
        try:
            yield line, json.loads(text.lstrip("\ufeff").rstrip())
        except (ValueError, RecursionError) as error:
            raise TaskkitError(
                f"{name}:{line + getattr(error, 'lineno', 1) - 1}: this is not valid JSON "
                f"({getattr(error, 'msg', 'too large')}). Put one whole object on each line."
            ) from None


def _records(value: Any) -> Iterator[dict[str, Any]]:
    """The tweets in a value: itself, its items, or a page of the API's results."""
    authors = {}
    page = value.get("data", value.get("statuses")) if isinstance(value, dict) else None
    if isinstance(page, dict | list):
        match value.get("includes"):
            case {"users": list(users)}:
                authors = {str(user.get("id")): user for user in users if isinstance(user, dict)}
        value = page
    for record in value if isinstance(value, list) else [value]:
        if not isinstance(record, dict):
            raise TaskkitError('expected an object, such as {"id": "7", "text": "Smoke in Perth"}.')
        yield {"author": authors.get(str(record.get("author_id")))} | record if authors else record


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    flat = {_field_key(key): value for key, value in record.items()}
    for parent in _NESTED:
        if isinstance(child := record.get(parent), dict):
            flat |= {_field_key(parent + key): value for key, value in child.items()}
    fields: dict[str, Any] = {}
    for field, aliases in FIELD_NAMES.items():
        for alias in aliases:
            if alias in flat and fields.get(field) is None:
                fields[field] = flat[alias]
    return fields


def _doc(record: dict[str, Any], number: int, texts: Mapping[str, Doc] | None) -> Doc:
    fields = _fields(record)
    if "id" not in fields and "text" not in fields:
        raise TaskkitError("the object has no `text` and no `id`. Rename its fields, or drop it.")
    mentions, words = fields.get("locations"), record.get("word_list")
    match mentions:
        case str():
            mentions, words = [], [mentions]
        case [str(), *_]:
            mentions, words = [], mentions
    spans = _spans(mentions, True) + _spans(record.get("other_entities"), False)
    profile = fields.get("author_location") or fields.get("location")
    doc = Doc(
        _id(fields.get("id", number)),
        checked_text(_string(fields.get("text"), "text")),
        tuple(sorted(spans, key=lambda span: span.start)),
        author_location=_string(profile, "location").strip() if isinstance(profile, str) else "",
        group=_string(fields.get("group"), "group"),
        labelled=mentions is not None,
        word_list=parse_word_list(" ".join(map(str, words))) if isinstance(words, list) else None,
    )
    if "text" not in fields:
        doc = look_up_text(doc, texts)
    elif not spans:
        doc = aligned(doc)
    for span in spans if doc.text or "text" in fields else ():
        if doc.text[span.start : span.end] != span.text:
            raise TaskkitError(
                f"the text at {span.start}-{span.end} is {doc.text[span.start : span.end]!r}, not "
                f"{span.text!r}. Count offsets in code points, from 0, with the end left out."
            )
    return doc


def _id(value: Any) -> str:
    if isinstance(value, float) and abs(value) < _LARGEST_EXACT_FLOAT and value.is_integer():
        value = int(value)
    return parse_id(_string(value, "id"))


def _string(value: Any, field: str) -> str:
    if isinstance(value, dict | list):
        raise TaskkitError(f"`{field}` holds a list or an object. Make it a string.")
    text = "" if value is None else str(value)
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _spans(mentions: Any, is_location: bool) -> list[Span]:
    listed = mentions if isinstance(mentions, list) else filter(None, [mentions])
    return [_span(mention, is_location) for mention in listed]


def _span(mention: Any, is_location: bool) -> Span:
    with suppress(AttributeError, KeyError, OverflowError, TypeError, ValueError):
        start, end = (
            int(mention.get(key, mention.get(f"{key}_offset"))) for key in ("start", "end")
        )
        text, kind = _string(mention["text"], "text"), _string(mention.get("type"), "type")
        if 0 <= start < end:
            return Span(
                text, start, end, kind or "LOC", float(mention.get("confidence", 1)), is_location
            )
    raise TaskkitError(
        f"cannot read the mention {str(mention)[:120]}. Write it as "
        '{"text": "Perth", "start": 9, "end": 14}.'
    )


def write_jsonl(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write the lines that `tag` prints or, `with_text`, all that is known of each document."""
    for doc in docs:
        record: dict[str, Any] = {"id": doc.id, **(_context(doc) if with_text else {})}
        if doc.labelled or doc.spans or not with_text:
            record["locations"] = [_mention(span, with_text) for span in doc.locations]
        if with_text and (others := [span for span in doc.spans if not span.is_location]):
            record["other_entities"] = [_mention(span, with_text) for span in others]
        if with_text and doc.word_list and location_words(doc) != span_words(doc):
            record["word_list"] = location_words(doc)
        stream.write(_encode(record) + "\n")


def write_idrisi(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write `tweet_id` and `location_mentions`."""
    for doc in docs:
        record: dict[str, Any] = {"tweet_id": doc.id, **(_context(doc) if with_text else {})}
        if doc.labelled or doc.spans or not with_text:
            record["location_mentions"] = [
                {
                    "text": span.text,
                    "type": span.type,
                    "start_offset": span.start,
                    "end_offset": span.end,
                }
                for span in doc.locations
            ]
        stream.write(_encode(record) + "\n")


def _context(doc: Doc) -> dict[str, str]:
    known = {"text": doc.text, "user_location": doc.author_location, "group": doc.group}
    # An answer that came without its text must not read back as one about an empty text.
    return {
        key: value for key, value in known.items() if value or (key == "text" and not doc.spans)
    }


def _mention(span: Span, with_type: bool) -> dict[str, Any]:
    mention = {
        "text": span.text,
        "start": span.start,
        "end": span.end,
        "confidence": round(float(span.confidence), 4),
    }
    return mention | {"type": span.type} if with_type else mention
