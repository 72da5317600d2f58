"""JSON: collected tweets, annotated ones, IDRISI's files, and the lines that `tag` prints."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from json import dumps
from typing import Any, TextIO

from msgspec import json

from taskkit.doc import UNTYPED, Doc, Span, new_doc
from taskkit.errors import TaskkitError
from taskkit.formats.annotations import (
    entity_mentions,
    in_text_order,
    is_blank,
    spans_of,
    tool_mark,
)
from taskkit.formats.collectors import Record, links_in, original_of, records_in
from taskkit.formats.fields import as_string, checked_text, context_of
from taskkit.formats.ids import is_zindi_id, parse_id
from taskkit.formats.json_values import json_values
from taskkit.formats.mentions import parse_names, with_names
from taskkit.formats.options import Reading
from taskkit.formats.unfinished import Tail
from taskkit.formats.wordlists import ZindiWords, location_words, span_words

_LARGEST_EXACT_FLOAT = 2**53


def read_jsonl(lines: Iterator[str], name: str, reading: Reading) -> Iterator[Doc]:
    """The documents of JSON lines, or of JSON that is spread over the whole file."""
    number, tail = 0, Tail()
    has_spans = relies_on_spans = False
    for line, value in json_values(lines, name):
        try:
            for record in records_in(value):
                number += 1
                doc = _doc(record, number, reading)
                if reading.wanted == "gold":
                    if reading.allow_gaps and not doc.labelled and tool_mark(record):
                        tail.skipped += 1
                        continue
                    tail.add(doc, line, not doc.spans and is_blank(record))
                    has_spans = has_spans or bool(doc.spans or doc.word_list)
                    if not has_spans and doc.labelled:
                        relies_on_spans |= (
                            "labels" not in _fields(record, reading) and doc.word_list is None
                        )
                yield replace(doc, cells=_cells(record, doc)) if reading.keeps_cells else doc
        except TaskkitError as error:
            raise TaskkitError(f"{name}:{line}: {error}") from None
    if relies_on_spans and not has_spans:
        raise TaskkitError(
            f"{name}: no row has a span. If the labels are names in a field, choose it with "
            "--label-column, or as `label_column` in task.toml."
        )
    tail.check(name, "move them up among the others")


def _cells(record: Record, doc: Doc) -> tuple[tuple[str, str], ...]:
    """A cell for each field, with JSON for a list or object, and the text if none holds it."""
    cells = {
        as_string(key, "a name"): as_string(
            dumps(held, ensure_ascii=False) if isinstance(held, dict | list | bool) else held, key
        )
        for key, held in record.items()
    }
    return *cells.items(), *([] if doc.text in cells.values() else [("whole_text", doc.text)])


def _fields(record: Record, reading: Reading) -> dict[str, Any]:
    """The value of each field that the record has, under the best of its names that is not null."""
    for parent in reading.parents:
        if isinstance(child := record.get(parent), dict):
            record = record | {parent + key: value for key, value in child.items()}
    fields: dict[str, Any] = {}
    for field, key in reading.fields_among(tuple(record)):
        if fields.get(field) is None:
            fields[field] = record[key]
    return fields


def _doc(record: Record, number: int, reading: Reading) -> Doc:
    fields = _fields(record, reading)
    reading.check_named(fields, record)
    if "id" not in fields and "text" not in fields:
        raise TaskkitError(
            "the object has no `text` and no `id`. Name its text with --text-column, or drop it."
        )
    id, original = _id(fields.get("id", number)), original_of(record)
    if is_zindi_id(id) and "location" in fields and "labels" not in fields:
        record, fields["labels"] = {"zindi_answer": fields.pop("location") or ""} | record, []
    # A retweet is cut short, but any offsets that it comes with count into it as it is.
    if original and not (reading.text_column or _labels(record, fields)):
        whole = _fields(original, reading)
        fields |= {key: whole[key] for key in ("text", "links") if whole.get(key)}
    text = checked_text(as_string(fields["text"], "text")) if "text" in fields else None
    labels = None if reading.wanted == "texts" else _labels(record, fields)
    profile = fields.get("author_location") or fields.get("location")
    doc = new_doc(
        id,
        text or "",
        () if labels is None or not text else _spans(labels, text, record, fields, reading),
        (),
        as_string(profile, "location").strip() if isinstance(profile, str) else "",
        as_string(fields.get("group"), "group"),
        labels is not None,
        None,
        links_in(fields["links"]) if "links" in fields else (),
        bool(original),
    )
    if text is None:
        doc = reading.with_text(doc)
    if labels and not text and not (text == "" and reading.allow_gaps):
        doc = replace(doc, spans=_spans(labels, doc.text or text, record, fields, reading))
    return _with_words(doc, labels, record) if doc.labelled else doc


def _labels(record: Record, fields: dict[str, Any]) -> Any:
    """Names in a string, mentions in a list, or None for an unlabelled row."""
    labels = fields.get("labels")
    if "labels" not in fields or (not labels and tool_mark(record)):  # from an imported sheet
        fields.pop("labels", None)
        labels = entity_mentions(record)
    match labels:
        case [str(), *_]:
            return ";".join(map(str, labels))
    return labels


def _spans(
    labels: Any, text: str | None, record: Record, fields: dict[str, Any], reading: Reading
) -> tuple[Span, ...]:
    are_places = "labels" in fields and reading.labels_are_places
    spans = [] if isinstance(labels, str) else spans_of(labels, text, reading, are_places)
    if others := record.get("other_entities"):
        spans += [replace(s, is_location=False) for s in spans_of(others, text, reading, False)]
    return in_text_order(spans)


def _with_words(doc: Doc, labels: Any, record: Record) -> Doc:
    """`doc` with its word list: the names that are its labels, or the list that we saved."""
    if isinstance(labels, str):
        return with_names(doc, labels)
    if is_zindi := "zindi_answer" in record:
        cell = as_string(record["zindi_answer"], "zindi_answer")
    elif isinstance(words := record.get("word_list"), list):
        cell = " ".join(map(str, words))
    else:
        return doc
    if doc.spans:
        return replace(doc, word_list=parse_names(cell, is_zindi))
    return with_names(doc, cell, is_zindi)


def _id(value: Any) -> str:
    if isinstance(value, float) and abs(value) < _LARGEST_EXACT_FLOAT and value.is_integer():
        value = int(value)
    return parse_id(as_string(value, "id"))


def write_jsonl(
    docs: Iterable[Doc], stream: TextIO, with_text: bool, with_types: bool = False
) -> None:
    """Write the lines that `tag` prints or, `with_text`, all that is known of each document."""
    for doc in docs:
        record: dict[str, Any] = {"id": doc.id, **(_context(doc) if with_text else {})}
        if doc.labelled or doc.spans or not with_text:
            record["locations"] = [
                _mention(span, with_text or with_types) for span in doc.locations
            ]
        if with_text and (others := [span for span in doc.spans if not span.is_location]):
            record["other_entities"] = [_mention(span, with_text) for span in others]
        if with_text and isinstance(doc.word_list, ZindiWords):
            record["zindi_answer"] = " ".join(doc.word_list)
        elif with_text and doc.word_list and location_words(doc) != span_words(doc):
            record["word_list"] = location_words(doc)
        stream.write(_line(record))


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
        stream.write(_line(record))


def _line(record: dict[str, Any]) -> str:
    return json.format(json.encode(record), indent=0).decode() + "\n"


def _context(doc: Doc) -> dict[str, Any]:
    known = {"text": doc.text, **context_of(doc), "urls": doc.links}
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
    return mention | {"type": span.type} if with_type or span.type != UNTYPED else mention
