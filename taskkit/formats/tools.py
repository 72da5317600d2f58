"""Writes what doccano and Label Studio import. Each keeps a row's id as `tweet_id`."""

import json
from collections.abc import Iterable
from typing import Any, TextIO

from taskkit.doc import Doc
from taskkit.formats.fields import context_of


def write_doccano(docs: Iterable[Doc], stream: TextIO) -> None:
    """JSON lines for a sequence-labelling project. It counts in UTF-16, as a browser does."""
    for doc in docs:
        label = [
            [_units(doc.text[: s.start]), _units(doc.text[: s.end]), s.type] for s in doc.locations
        ]
        row = {**_data(doc), **({"label": label} if doc.labelled else {})}
        stream.write(json.dumps(row, ensure_ascii=False) + "\n")


def write_label_studio(docs: Iterable[Doc], stream: TextIO, are_guesses: bool) -> None:
    """Tasks for its template of named entities. Guesses count as labels only once approved."""
    stream.write("[")
    for number, doc in enumerate(docs):
        result = [
            {"from_name": "label", "to_name": "text", "type": "labels", "id": f"span{n}"}
            | {"value": {"start": s.start, "end": s.end, "text": s.text, "labels": [s.type]}}
            for n, s in enumerate(doc.locations)
        ]
        task: dict[str, Any] = {"data": _data(doc)}
        if doc.labelled:
            task["predictions" if are_guesses else "annotations"] = [{"result": result}]
        stream.write("," * bool(number) + "\n" + json.dumps(task, ensure_ascii=False))
    stream.write("\n]\n")


def _data(doc: Doc) -> dict[str, str]:
    return {"tweet_id": doc.id, "text": doc.text, **context_of(doc)}


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
