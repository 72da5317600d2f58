"""The files in `features/`. A task's own replaces the shipped one of that name, in any case."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from taskkit.errors import unknown_name
from taskkit.formats.naming import is_stray
from taskkit.paths import shipped
from taskkit.text.frequency import ENGLISH


def feature_files(pattern: str, own: Path | None = None) -> dict[str, Path]:
    """The files in force, by their lower-case paths in `features/`. `*` matches `/` too."""
    files = {
        path.relative_to(folder).as_posix().lower(): path
        for folder in filter(None, (shipped("features"), own))
        for path in sorted([*folder.glob("*"), *folder.glob("[!.]*/*")])
        if path.is_file() and not is_stray(path)
    }
    return {name: path for name, path in files.items() if fnmatchcase(name, pattern)}


def feature_file(name: str, own: Path | None = None) -> Path:
    """The file of that name which is in force. An unknown name is refused with the nearest."""
    if own and (own / name).is_file():
        return own / name
    if name.lower() not in (files := feature_files("*", own)):
        raise unknown_name("file", name, files, str(own or shipped("features")))
    return files[name.lower()]


def in_force(name: str, own: Path | None, languages: Sequence[str]) -> Path | None:
    """As `feature_file`, for a list that is shipped in English.

    Without English among the `languages`, only a task's own counts, and a mere copy is not one.
    """
    path, english = feature_file(name, own), shipped("features") / name
    is_english = english.is_file() and path.read_bytes() == english.read_bytes()
    return None if is_english and ENGLISH not in languages else path
