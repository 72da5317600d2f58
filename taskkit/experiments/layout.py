"""Which files of a task folder hold which split."""

from collections.abc import Sequence
from dataclasses import asdict
from glob import glob
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.experiments.settings import Files
from taskkit.formats.naming import files_named

SETTINGS_FILE = "task.toml"


def is_task(folder: Path) -> bool:
    return bool(files_named(folder, "train")) or (folder / SETTINGS_FILE).exists()


def split_files(folder: Path, named: Files) -> dict[str, list[Path]]:
    """For each split, the files that the settings name, or else the one called after it."""
    return {
        split: _matching(folder, patterns) or _called(folder, split)
        for split, patterns in asdict(named).items()
    }


def _matching(folder: Path, patterns: Sequence[str]) -> list[Path]:
    files = []
    for pattern in patterns:
        exact = [pattern] if (folder / pattern).is_file() else []
        if not (names := exact or sorted(glob(pattern, root_dir=folder))):  # noqa: PTH207
            raise TaskkitError(f"{folder / SETTINGS_FILE}: no file matches {pattern!r}.")
        files += [folder / name for name in names]
    return files


def _called(folder: Path, split: str) -> list[Path]:
    if len(files := files_named(folder, split)) > 1:
        raise TaskkitError(
            f"{folder} has both {files[0].name} and {files[1].name}. "
            f"Keep one, or choose under [files] in {SETTINGS_FILE}."
        )
    return files
