"""Finds data files by name, among the scripts, backups and copies kept beside them."""

import re
from collections.abc import Iterable
from pathlib import Path

_STRAY = re.compile(r"(\.|~\$).*|.*(\.(bak|orig|swp)|~)|thumbs\.db|desktop\.ini", re.IGNORECASE)
_CODE_OR_NOTES = (".py", ".ipynb", ".r", ".sh", ".log", ".md", ".html", ".toml")
JSON = (".json", ".jsonl", ".ndjson", ".js")
CONLL = (".conll", ".conll2003", ".bio", ".iob", ".iob2", ".bilou")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", *SPREADSHEETS)
PACKED = (".gz", ".bz2", ".xz", ".zip")
_DATA = (".txt", *TABLES, *JSON, *CONLL, *PACKED)
_SECOND_BEST = (*SPREADSHEETS, ".js")  # as likely a working copy, or a script


def is_stray(path: Path) -> bool:
    """Whether the file is hidden, a backup, or an editor's own."""
    return bool(_STRAY.fullmatch(path.name))


def could_be_data(path: Path) -> bool:
    """Whether the file is neither stray, nor code or notes."""
    return not is_stray(path) and path.suffix.lower() not in _CODE_OR_NOTES


def data_files(paths: Iterable[Path]) -> list[Path]:
    """The files among `paths` that could be data, sorted."""
    return [path for path in sorted(paths) if path.is_file() and could_be_data(path)]


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files among `paths`, and the data files in the folders among them."""
    return [f for path in paths for f in (data_files(path.iterdir()) if path.is_dir() else [path])]


def has_data_suffix(path: Path) -> bool:
    """Whether its last suffix is that of a format, or of packing."""
    return path.suffix.lower() in _DATA


def inner_suffix(path: Path) -> str:
    """The suffix under any packing, in lower case: `a.CSV.gz` has `.csv`."""
    return (path.with_suffix("") if path.suffix.lower() in PACKED else path).suffix.lower()


def stem_of(path: Path) -> str:
    """The name before all its suffixes, in lower case."""
    return path.name.lower().partition(".")[0]


def has_suffix(path: Path, *suffixes: str) -> bool:
    """Whether any of its suffixes is one of these, in any case: `a.TXT.gz` has `.txt`."""
    return any(suffix.lower() in suffixes for suffix in path.suffixes)


def files_named(folder: Path, stem: str) -> list[Path]:
    """The data files called `stem.*`, in any case."""
    return best_copies(data_files(path for path in folder.glob("*") if stem_of(path) == stem))


def best_copies(paths: list[Path]) -> list[Path]:
    """`paths`, less those that a namesake hides: `a.csv` hides `a.xlsx`, which hides `a.pkl`."""

    def rank(path: Path) -> int:
        return has_data_suffix(path) * (1 if path.suffix.lower() in _SECOND_BEST else 2)

    best = {stem_of(path): rank(path) for path in sorted(paths, key=rank)}
    return [path for path in paths if rank(path) == best[stem_of(path)]]
