"""Finds data files by name, among the scripts, backups and spreadsheets kept beside them."""

import re
from collections.abc import Iterable
from pathlib import Path

from taskkit.errors import TaskkitError

_STRAY = re.compile(r"(\.|~\$).*|.*(\.(bak|orig|swp)|~)|thumbs\.db|desktop\.ini", re.IGNORECASE)
_CODE_OR_NOTES = (".py", ".ipynb", ".r", ".sh", ".log", ".md", ".html", ".toml")
_DATA = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".conll", ".bio", ".iob")
PACKED = (".gz", ".zip")
SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


def is_stray(path: Path) -> bool:
    """Whether the file is hidden, a backup, or an editor's own."""
    return bool(_STRAY.fullmatch(path.name))


def could_be_data(path: Path) -> bool:
    return not is_stray(path) and path.suffix.lower() not in _CODE_OR_NOTES


def data_files(paths: Iterable[Path]) -> list[Path]:
    return [path for path in sorted(paths) if path.is_file() and could_be_data(path)]


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files among `paths`, and the data files in the folders among them."""
    return [f for path in paths for f in (data_files(path.iterdir()) if path.is_dir() else [path])]


def has_data_suffix(path: Path) -> bool:
    return path.suffix.lower() in _DATA + PACKED


def has_suffix(path: Path, *suffixes: str) -> bool:
    """Whether any of its suffixes is one of these, in any case: `a.TXT.gz` has `.txt`."""
    return any(suffix.lower() in suffixes for suffix in path.suffixes)


def files_named(folder: Path, stem: str) -> list[Path]:
    """The data files called `stem.*`, in any case. Those with a usual suffix hide the others."""
    stems = {stem, stem.replace("ll", "l")}  # `unlabeled` too
    named = data_files(p for p in folder.glob("*") if p.name.lower().partition(".")[0] in stems)
    return list(filter(has_data_suffix, named)) or named


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse to write over one of `inputs`, by any name, or under a suffix that would mislead."""
    if output.is_file() and any(path.exists() and output.samefile(path) for path in inputs):
        raise TaskkitError(f"{output} is one of the input files. Write somewhere else.")
    if output.suffix.lower() in PACKED + SPREADSHEETS:
        raise TaskkitError(
            f"{output} would hold plain text. Give it a name without {output.suffix}."
        )
