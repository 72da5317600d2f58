"""Reads TOML tables into frozen dataclasses.

msgspec checks the types and the bounds. What is here forgives how people spell a setting, and puts
msgspec's verdict in the words of a TOML file.
"""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from msgspec import Meta, ValidationError, convert, inspect

from taskkit.errors import TaskkitError, unknown_name

T = TypeVar("T")

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Amount = Annotated[float, Meta(ge=0)]
Share = Annotated[float, Meta(ge=0, le=1)]
Names = Annotated[tuple[str, ...], Meta(min_length=1)]
#: A file: its name where it is read from TOML, and its `Path` once it has been found.
if TYPE_CHECKING:
    File = str | Path
else:
    File = str

_WORDS = {
    r"`array` of length >= 1": "a list of at least one name",
    r"`\w+` >= ": "at least ",
    r"`\w+` <= ": "at most ",
    r"`\w+` > ": "over ",
    r", got ": ", not ",
    r" \| null": "",
    r"`str`": "text in quotes",
    r"`int`": "a whole number",
    r"`float`": "a number",
    r"`bool`": "true or false",
    r"`array`": "a list",
    r"`object`": "a table",
}


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """The table in `text`, which an error says came from `path`."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TaskkitError(f"{path}: not valid TOML: {error}") from None


def from_table(kind: type[T], table: Mapping[str, Any], where: str, default: T | None = None) -> T:
    """The dataclass `kind`, or `default`, with the values in `table`. Errors begin with `where`."""
    try:
        return convert(_respelt(table, inspect.type_info(kind), where, default), kind)
    except ValidationError as error:
        raise TaskkitError(f"{where}: {_in_words(str(error))}") from None


def _respelt(value: Any, kind: inspect.Type, where: str, default: Any = None) -> Any:
    """`value` with names and choices in lower case, a list for a lone item, and the defaults."""
    match kind, value:
        case inspect.DataclassType(), dict():
            fields, table = {f.name: f.type for f in kind.fields}, dict(vars(default or kind.cls()))
            for key, item in value.items():
                if (name := key.lower().replace("-", "_")) not in fields:
                    raise unknown_name("setting", key, fields, where)
                table[name] = _respelt(item, fields[name], f"{where}: {key}", table[name])
            return table
        case inspect.DictType(), dict():
            return {k: _respelt(item, kind.value_type, f"{where}.{k}") for k, item in value.items()}
        case inspect.VarTupleType(), _:
            items = value if isinstance(value, list | tuple) else [value]
            return [_respelt(item, kind.item_type, where) for item in items]
        case inspect.LiteralType(), _:
            choices = {str(choice).lower(): choice for choice in kind.values}
            if str(value).lower() not in choices:
                raise unknown_name("value", str(value), choices, where)
            return choices[str(value).lower()]
    return value


def _in_words(verdict: str) -> str:
    """``Expected `int` >= 2 - at `$.folds.count` `` gives `folds.count must be at least 2.`"""
    fault, _, path = verdict.partition(" - at `$.")
    setting = path.removesuffix("`")
    if not fault.startswith("Expected "):  # a `__post_init__` has said it in full
        return f"{setting}: {fault}" if setting else fault
    for pattern, words in _WORDS.items():
        fault = re.sub(pattern, words, fault)
    return f"{setting} must be {fault.removeprefix('Expected ')}."
