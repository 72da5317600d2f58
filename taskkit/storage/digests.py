"""Hashes of data, settings and code, which decide what is stale."""

import dataclasses
import hashlib
import json
from functools import cache
from pathlib import Path

from taskkit.paths import PACKAGE
from taskkit.storage.imports import files_behind


def file_digest(path: Path) -> str:
    """The file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_digests(folder: Path) -> dict[str, str]:
    """The hash of every file under `folder`, by relative path. Hidden files do not count."""
    return {
        path.relative_to(folder).as_posix(): file_digest(path)
        for path in sorted(folder.rglob("[!.]*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }


def digest(*parts: object) -> str:
    """A short hash of JSON values, dataclasses and arrays. A path stands for its contents."""
    text = json.dumps(parts, default=_plain, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


@cache
def code_digest(*modules: str) -> str:
    """A hash of the named modules and all that they depend on in this package, or of all of it."""
    return digest(files_behind(modules) or PACKAGE)


def _plain(value: object) -> object:
    if isinstance(value, Path):
        return folder_digests(value) if value.is_dir() else file_digest(value)
    if hasattr(value, "tobytes"):  # an array
        return hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, set | frozenset):
        return sorted(value)
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
    raise TypeError(f"cannot hash a {type(value).__name__}")
