"""Reads TOML tables into frozen dataclasses.

msgspec checks the types and the bounds. What is here forgives how people spell a setting, and puts
msgspec's verdict in the words of a TOML file.
"""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

from msgspec import Meta, ValidationError, convert, inspect

from taskkit.errors import TaskkitError, unknown_name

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

_FAULT = re.compile(r"Expected (.*?)(?:, got `\w+`)? - at `\$\.(\w+)(?:\[(\d+)\])?`")
_WORDS = {
    r"`array` of length >= 1": "a list of at least one name",
    r"`\w+` >= ": "at least ",
    r"`\w+` <= ": "at most ",
    r"`\w+` > ": "over ",
    r" \| null": "",
    r"`str`": "text in quotes",
    r"`int`": "a whole number",
    r"`float`": "a number",
    r"`bool`": "true or false",
}


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """The table in `text`, which an error says came from `path`."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TaskkitError(f"{path}: not valid TOML: {error}") from None


def from_table[T](
    kind: type[T], table: Mapping[str, Any], where: str, default: T | None = None
) -> T:
    """The dataclass `kind`, or `default`, with the values in `table`. Errors begin with `where`."""
    return cast(T, _read(table, inspect.type_info(kind), where, default))


def _read(value: Any, kind: inspect.Type, where: str, default: Any = None) -> Any:
    """`value` with names and choices in any case, a list for a lone item, and tables validated."""
    match kind, value:
        case inspect.DataclassType(), dict():
            fields, table = {f.name: f.type for f in kind.fields}, dict(vars(default or kind.cls()))
            for key, item in value.items():
                if (name := key.lower().replace("-", "_")) not in fields:
                    raise unknown_name("setting", key, fields, where)
                table[name] = _read(item, fields[name], f"{where}: {key}", table[name])
            return _validated(table, kind.cls, where)
        case inspect.DictType(), dict():
            return {
                key: _read(item, kind.value_type, f"{where}.{key}") for key, item in value.items()
            }
        case inspect.DataclassType() | inspect.DictType(), _:
            raise TaskkitError(f"{where} must be a table, not {value!r}.")
        case inspect.VarTupleType(), _:
            items = value if isinstance(value, list | tuple) else [value]
            return [_read(item, kind.item_type, where) for item in items]
        case inspect.UnionType(), _:  # `X | None`: TOML has no null, so it must be an X
            return _read(value, kind.types[0], where)
        case inspect.LiteralType(), _:
            choices = {str(choice).lower(): choice for choice in kind.values}
            if str(value).lower() not in choices:
                raise unknown_name("value", str(value), choices, where)
            return choices[str(value).lower()]
    return value


def _validated(table: dict[str, Any], kind: type, where: str) -> Any:
    """``Expected `int` >= 2 - at `$.count` `` becomes `count must be at least 2, not 1.`"""
    try:
        return convert(table, kind)
    except ValidationError as error:
        if not (fault := _FAULT.fullmatch(str(error))):  # a `__post_init__` has said it in full
            raise TaskkitError(f"{where}: {error}") from None
    wanted, name, position = fault.groups()
    for pattern, words in _WORDS.items():
        wanted = re.sub(pattern, words, wanted)
    found = table[name][int(position)] if position else table[name]
    raise TaskkitError(f"{where}: {name} must be {wanted}, not {found!r}.")
