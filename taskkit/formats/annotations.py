"""Spans as corpora and annotation tools write them: doccano, Label Studio, Prodigy and others."""

import re
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple

from taskkit.doc import UNTYPED, Span
from taskkit.errors import TaskkitError
from taskkit.formats.collectors import Record
from taskkit.formats.entity_types import OTHER_TYPES, type_key
from taskkit.formats.fields import as_string
from taskkit.formats.options import Reading

#: The names that the parts of a mention go by, as `word_key` gives them.
_PARTS = {
    alias: part
    for part, aliases in {
        "start": ("start", "startoffset", "startidx", "startchar", "begin"),
        "end": ("end", "endoffset", "endidx", "endchar"),
        "type": ("type", "label", "labels", "entitygroup", "entity", "tag", "category"),
        "text": ("text", "normalizedtext"),
        "confidence": ("confidence", "score"),
    }.items()
    for alias in aliases
}
#: Fields in which an empty list means no entity. Under another name, spans are known by shape.
_SPAN_FIELDS = ("spans", "entities", "ents", "label", "labels")
_TWITTERS = ("hashtags", "cashtags")  # shaped like spans, and no labels
_BIO_PREFIX = re.compile(r"^[BIESLU]-")


def _label_studio(record: Record) -> list[Any] | None:
    """The annotation that is marked as the ground truth, or else the latest."""
    done = [
        annotation
        for annotation in record.get("annotations") or record.get("completions") or ()
        if not (annotation.get("was_cancelled") or annotation.get("skipped"))
    ]
    if not done:
        return None
    chosen = max(done[::-1], key=lambda a: (bool(a.get("ground_truth")), a.get("updated_at", "")))
    if "result" not in chosen:  # older doccano has the spans themselves here
        return done
    return [part["value"] for part in chosen["result"] if "start" in part.get("value", ())]


def _label_studio_min(record: Record) -> list[Any] | None:
    return (_by_shape(record) or []) if record["annotation_id"] else None


def _prodigy(record: Record) -> list[Any] | None:
    if record.get("answer", "accept") != "accept":
        return None
    spans = record.get("spans", [] if "answer" in record and "tokens" in record else None)
    return spans and [span for span in spans if span.get("answer") != "reject"]


class _Tool(NamedTuple):
    """Whether a field's value is this tool's, and a row's mentions: None if it was not done."""

    is_its: Callable[[Any], bool]
    mentions: Callable[[Record], list[Any] | None]


#: By the field that marks a tool's export.
_TOOLS = {
    "annotations": _Tool(lambda value: isinstance(value, list), _label_studio),
    "completions": _Tool(lambda value: isinstance(value, list), _label_studio),
    "annotation_id": _Tool(lambda _: True, _label_studio_min),
    "_input_hash": _Tool(lambda _: True, _prodigy),
    "answer": _Tool(lambda value: value in ("accept", "reject", "ignore"), _prodigy),
}


def tool_mark(record: Record) -> str | None:
    """The field that shows the record to be from a tool that says which rows are done."""
    return next((m for m, tool in _TOOLS.items() if m in record and tool.is_its(record[m])), None)


def is_blank(record: Record) -> bool:
    """Whether its labels are as empty as those of a row that nobody has seen."""
    is_empty = record.get("locations") == "" or any(record.get(k) == [] for k in _SPAN_FIELDS)
    return is_empty and not tool_mark(record)


def entity_mentions(record: Record) -> list[Any] | None:
    """The mentions, of any type, in a record that has no `locations`. None if it is unlabelled."""
    mark = tool_mark(record)
    try:
        return _TOOLS[mark].mentions(record) if mark else _by_shape(record)
    except AttributeError, TypeError:
        raise TaskkitError(
            f"cannot read the labels beside `{mark}`. Name their field with --label-column."
        ) from None


def _by_shape(record: Record) -> list[Any] | None:
    lists = {key: value for key, value in record.items() if isinstance(value, list)}
    found = [key for key, value in lists.items() if value and _is_mention(value[0], key)]
    if len(found) > 1:
        raise TaskkitError(
            f"both `{found[0]}` and `{found[1]}` hold spans. Choose one with --label-column."
        )
    if found:
        return lists[found[0]]
    return [] if any(lists.get(key) == [] for key in _SPAN_FIELDS) else None


def _is_mention(item: Any, field: str) -> bool:
    match _parts(item):
        case {"start": _} if field in _SPAN_FIELDS:
            return True
        case {"start": int(), "end": int(), "type": str() | list()}:
            return field not in _TWITTERS
    return False


def spans_of(mentions: Any, text: str | None, reading: Reading, are_places: bool) -> list[Span]:
    """Mentions as spans of `text`, if that is known.

    A span is a location if its type is one or, where the field says that they `are_places`,
    unless its type is surely something else.
    """
    listed = mentions if isinstance(mentions, list) else filter(None, [mentions])
    return [_span(mention, text, reading, are_places) for mention in listed]


def in_text_order(spans: list[Span]) -> tuple[Span, ...]:
    """The spans, by where they start."""
    return tuple(sorted(spans, key=attrgetter("start")))


def _parts(mention: Any) -> dict[str, Any]:
    if isinstance(mention, dict):
        return {_PARTS[k]: v for key, v in mention.items() if (k := type_key(str(key))) in _PARTS}
    is_row = isinstance(mention, list | tuple)
    return dict(zip(("start", "end", "type"), mention, strict=False)) if is_row else {}


def _span(mention: Any, text: str | None, reading: Reading, are_places: bool) -> Span:
    parts = _parts(mention)
    with suppress(KeyError, OverflowError, TypeError, ValueError):
        start, end, kinds = int(parts["start"]), int(parts["end"]), parts.get("type") or UNTYPED
        kinds = [as_string(k, "type") for k in (kinds if isinstance(kinds, list) else [kinds])]
        kinds = [_BIO_PREFIX.sub("", kind) if kind[1:2] == "-" else kind for kind in kinds]
        kind = next(filter(reading.is_location, kinds), kinds[0])
        is_location = reading.is_location(kind) or (
            (are_places or not parts.get("type")) and type_key(kind) not in OTHER_TYPES
        )
        if 0 <= start < end:
            name = as_string(parts["text"], "text") if "text" in parts or text is None else None
            found = (name or "", start, end) if text is None else _placed(text, start, end, name)
            confidence = float(1 if parts.get("confidence") is None else parts["confidence"])
            return Span(*(found if are_places else _trimmed(*found)), kind, confidence, is_location)
    raise TaskkitError(
        f"cannot read the mention {str(mention)[:120]}. Write it as "
        '{"text": "Perth", "start": 9, "end": 14}.'
    )


def _trimmed(name: str, start: int, end: int) -> tuple[str, int, int]:
    """A selection made with a mouse often takes in a blank."""
    if not (core := name.strip()):
        return name, start, end
    start += name.index(core)
    return core, start, start + len(core)


def _placed(text: str, start: int, end: int, name: str | None) -> tuple[str, int, int]:
    """The mention's text and offsets. Tools that run in a browser count an emoji as two."""
    found = text[start:end]
    if found and found == name:
        return found, start, start + len(found)
    units = text.encode("utf-16-le")
    first, stop = (len(units[: 2 * at].decode("utf-16-le", "ignore")) for at in (start, end))
    if name is None:
        fits, fits_units = end <= len(text), 2 * end <= len(units)
        is_better = _is_whole(text, first, stop) and not (fits and _is_whole(text, start, end))
        if fits and not (fits_units and is_better):
            return found, start, end
        name = text[first:stop] if fits_units else None
    if name and text[first:stop] == name:
        return name, first, stop
    fault = f"is {found!r}, not {name!r}" if end <= len(text) else "is past the end"
    raise TaskkitError(
        f"the text at {start}-{end} {fault}. Count offsets in code points, from 0, with the end "
        "left out."
    )


def _is_whole(text: str, start: int, end: int) -> bool:
    """Whether the stretch cuts no word, and has no blank at either end."""
    cuts = (at for at in (start, end) if 0 < at < len(text) and text[at - 1 : at + 1].isalnum())
    return not any(cuts) and text[start:end] == text[start:end].strip()
