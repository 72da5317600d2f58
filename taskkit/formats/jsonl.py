"""JSON: collected tweets, annotated ones, IDRISI's files, and the lines that `tag` prints."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TextIO

from taskkit.doc import Doc, Span
from taskkit.errors import TaskkitError
from taskkit.formats.annotations import entity_mentions, spans_of
from taskkit.formats.collectors import Record, links_in, original_of, records_in
from taskkit.formats.entity_types import type_key
from taskkit.formats.fields import FIELD_NAMES, checked_text
from taskkit.formats.ids import ZINDI_PREFIX, parse_id
from taskkit.formats.json_values import json_values
from taskkit.formats.mentions import with_names
from taskkit.formats.options import Reading
from taskkit.formats.unfinished import Tail
from taskkit.formats.wordlists import ZindiWords, location_words, parse_word_list, span_words

_NESTED = ("extended_tweet", "note_tweet", "user", "author")
_SURROGATE = re.compile("[\ud800-\udfff]")  # half an emoji, left where a tweet was cut short
_LARGEST_EXACT_FLOAT = 2**53
_encode = json.JSONEncoder(ensure_ascii=False).encode


def read_jsonl(lines: Iterator[str], name: str, reading: Reading) -> Iterator[Doc]:
    """The documents of JSON lines, or of JSON that is spread over the whole file."""
    number, tail = 0, Tail()
    for line, value in json_values(lines, name):
        try:
            for record in records_in(value):
                number += 1
                doc = _doc(record, number, reading)
                if reading.wanted == "gold":  # doccano exports the rows that nobody has seen too
                    tail.add(doc, line, "Comments" in record and not doc.spans)
                yield doc
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{line}: {error}") from None
    tail.check(name, "move them up among the others")


def _fields(record: Record, reading: Reading) -> dict[str, Any]:
    flat = {type_key(key): value for key, value in record.items()}
    for parent in (*_NESTED, *(name.partition(".")[0] for name in reading.named.values())):
        if isinstance(child := record.get(parent), dict):
            flat |= {type_key(parent + key): value for key, value in child.items()}
    fields: dict[str, Any] = {}
    for field, aliases in reading.field_names.items():
        for alias in aliases:
            if alias in flat and fields.get(field) is None:
                fields[field] = flat[alias]
    return fields


def _doc(record: Record, number: int, reading: Reading) -> Doc:
    fields = _fields(record, reading)
    reading.check_named(fields, record)
    if "id" not in fields and "text" not in fields:
        raise TaskkitError(
            "the object has no `text` and no `id`. Name its text with --text-column, or drop it."
        )
    id, original = _id(fields.get("id", number)), original_of(record)
    if id.startswith(ZINDI_PREFIX) and "location" in fields and "labels" not in fields:
        record = {"zindi_answer": fields.pop("location") or ""} | record
    # A retweet is cut short, but any offsets that it comes with count into it as it is.
    if original and not (reading.text_column or fields.get("labels") or entity_mentions(record)):
        whole = _fields(original, reading)
        fields |= {key: whole[key] for key in ("text", "links") if whole.get(key)}
    profile = fields.get("author_location") or fields.get("location")
    doc = Doc(
        id,
        checked_text(_string(fields.get("text"), "text")),
        author_location=_string(profile, "location").strip() if isinstance(profile, str) else "",
        group=_string(fields.get("group"), "group"),
        links=links_in(fields.get("links")),
        is_retweet=bool(original),
    )
    labels = None if reading.wanted == "texts" else _labels(record, fields)
    if "text" not in fields:
        doc = reading.with_text(replace(doc, labelled=labels is not None))
    if labels is None:
        return doc
    return _labelled(doc, labels, record, reading, has_text=bool(doc.text) or "text" in fields)


def _labels(record: Record, fields: dict[str, Any]) -> Any:
    if "labels" in fields:
        return fields["labels"]
    return [] if "zindi_answer" in record else entity_mentions(record)


def _labelled(doc: Doc, labels: Any, record: Record, reading: Reading, has_text: bool) -> Doc:
    """`doc` with `labels`, which are names or mentions, and with our own fields beside them."""
    match labels:
        case str() | [str(), *_]:
            return with_names(
                doc, labels if isinstance(labels, str) else ";".join(map(str, labels))
            )
    text = doc.text if has_text else None
    are_places = any(type_key(key) in FIELD_NAMES["labels"] for key in record)
    others = spans_of(record.get("other_entities"), text, reading, False)
    spans = spans_of(labels, text, reading, are_places)
    spans += [replace(span, is_location=False) for span in others]
    words, answer = record.get("word_list"), record.get("zindi_answer")
    listed: tuple[str, ...] | None = None
    if isinstance(answer, str) or isinstance(words, list):
        is_zindi = isinstance(answer, str)
        cell = _string(answer, "zindi_answer") if is_zindi else " ".join(map(str, words or ()))
        if not spans:
            return with_names(doc, cell, is_zindi)
        listed = ZindiWords(cell.split()) if is_zindi else parse_word_list(cell)
    spans.sort(key=lambda span: span.start)
    return replace(doc, spans=tuple(spans), labelled=True, word_list=listed)


def _id(value: Any) -> str:
    if isinstance(value, float) and abs(value) < _LARGEST_EXACT_FLOAT and value.is_integer():
        value = int(value)
    return parse_id(_string(value, "id"))


def _string(value: Any, field: str) -> str:
    if isinstance(value, dict | list):
        raise TaskkitError(f"`{field}` holds a list or an object. Make it a string.")
    text = "" if value is None else str(value)
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def write_jsonl(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write the lines that `tag` prints or, `with_text`, all that is known of each document."""
    for doc in docs:
        record: dict[str, Any] = {"id": doc.id, **(_context(doc) if with_text else {})}
        if doc.labelled or doc.spans or not with_text:
            record["locations"] = [_mention(span, with_text) for span in doc.locations]
        if with_text and (others := [span for span in doc.spans if not span.is_location]):
            record["other_entities"] = [_mention(span, with_text) for span in others]
        if with_text and isinstance(doc.word_list, ZindiWords):
            record["zindi_answer"] = " ".join(doc.word_list)
        elif with_text and doc.word_list and location_words(doc) != span_words(doc):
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


def _context(doc: Doc) -> dict[str, Any]:
    known = {
        "text": doc.text,
        "user_location": doc.author_location,
        "group": doc.group,
        "urls": doc.links,
    }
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
