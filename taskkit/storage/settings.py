"""Reads TOML tables into frozen dataclasses, refusing what does not fit."""

import dataclasses
import tomllib
from collections.abc import Mapping
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from taskkit.errors import TaskkitError, unknown_name

T = TypeVar("T")


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TaskkitError(f"{path}: not valid TOML: {error}") from None


def from_table(kind: type[T], table: Mapping[str, Any], where: str, default: T | None = None) -> T:
    """The dataclass `kind`, or `default`, with the values in `table`. Errors begin with `where`."""
    hints, base = get_type_hints(kind), cast(Any, default or kind())
    values = {}
    for key, value in table.items():
        name = key.lower().replace("-", "_")
        if name not in hints:
            raise unknown_name("setting", key, hints, where)
        values[name] = _checked(hints[name], value, f"{where}: {key}", getattr(base, name))
    try:
        return cast(T, dataclasses.replace(base, **values))
    except ValueError as error:
        raise TaskkitError(f"{where}: {error}") from None


def _checked(hint: Any, value: Any, where: str, default: Any = None) -> Any:
    origin, options = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):  # `X | None`: TOML has no null, so it must be an X
        return _checked(options[0], value, where)
    if origin is Literal:
        by_name = {str(option).lower(): option for option in options}
        if str(value).lower() not in by_name:
            raise unknown_name("value", str(value), by_name, where)
        return by_name[str(value).lower()]
    if origin is tuple:
        items = value if isinstance(value, list | tuple) else [value]
        return tuple(_checked(options[0], item, where) for item in items)
    if isinstance(value, dict) and isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return from_table(hint, value, where, default)
    if isinstance(value, dict) and origin is dict:
        return {key: _checked(options[1], item, f"{where}.{key}") for key, item in value.items()}
    if hint is Any or type(value) is hint:
        return value
    if hint is float and type(value) is int:
        return float(value)
    wanted = {
        str: "text in quotes",
        int: "a whole number",
        float: "a number",
        bool: "true or false",
    }
    raise TaskkitError(f"{where} must be {wanted.get(hint, 'a table')}, not {value!r}.")


def at_least(settings: object, **floors: float) -> None:
    """For `__post_init__`: refuse a setting that is under its floor."""
    for name, floor in floors.items():
        if not getattr(settings, name) >= floor:
            raise ValueError(f"{name} must be at least {floor}, not {getattr(settings, name)}.")
