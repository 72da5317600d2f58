"""Finds a data file by its name, among the scripts, backups and spreadsheets kept beside it."""

import re
from pathlib import Path

_DATA = re.compile(r"[^.].*\.(csv|tsv|txt|jsonl?|ndjson|conll|bio|iob|gz|zip)", re.IGNORECASE)
_NEVER_DATA = re.compile(r".*(\.(py|ipynb|r|sh|log|md|html|toml|bak|orig|swp)|~)", re.IGNORECASE)


def has_data_suffix(path: Path) -> bool:
    return path.is_file() and bool(_DATA.fullmatch(path.name))


def files_named(folder: Path, stem: str) -> list[Path]:
    """The files called `stem.*`, in any case. Those with a usual suffix hide the others."""
    stems = {stem, stem.replace("ll", "l")}  # `unlabeled` too
    named = [
        path
        for path in sorted(folder.glob("*"))
        if path.name.lower().partition(".")[0] in stems
        and path.is_file()
        and not _NEVER_DATA.fullmatch(path.name)
    ]
    return list(filter(has_data_suffix, named)) or named
