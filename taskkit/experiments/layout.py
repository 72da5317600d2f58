"""Which files of a task folder hold which split."""

from collections.abc import Sequence
from dataclasses import asdict
from glob import glob
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.experiments.settings import Files
from taskkit.formats.naming import could_be_data, data_files, files_named

SETTINGS_FILE = "task.toml"


def is_task(folder: Path) -> bool:
    return bool(files_named(folder, "train") or settings_file(folder))


def settings_file(folder: Path) -> Path | None:
    return max(
        (path for path in folder.glob("*") if path.name.lower() == SETTINGS_FILE), default=None
    )


def is_reserved(folder: Path, path: Path) -> bool:
    """Whether the task in `folder` reads what is at `path`, or would if something were."""
    if not path.resolve().is_relative_to(folder.resolve()):
        return False
    top, *deeper = path.resolve().relative_to(folder.resolve()).as_posix().lower().split("/")
    if deeper:
        return top in ("features", "gazetteer")
    is_split = top.partition(".")[0] in asdict(Files()) and could_be_data(path)
    return is_split or top in (SETTINGS_FILE, "makefile")


def split_files(folder: Path, named: Files) -> dict[str, list[Path]]:
    """For each split, the files that the settings name, or else the one called after it."""
    return {
        split: _matching(folder, patterns) or _called(folder, split)
        for split, patterns in asdict(named).items()
    }


def _matching(folder: Path, patterns: Sequence[str]) -> list[Path]:
    files = []
    for pattern in patterns:
        matches = data_files(folder / name for name in glob(pattern, root_dir=folder))  # noqa: PTH207
        if not (found := [folder / pattern] if (folder / pattern).is_file() else matches):
            raise TaskkitError(
                f"{folder / SETTINGS_FILE}: no file matches {pattern!r}. "
                "Give a path from the task's folder, with / and not \\ between its parts."
            )
        files += found
    return files


def _called(folder: Path, split: str) -> list[Path]:
    if len(files := files_named(folder, split)) > 1:
        raise TaskkitError(
            f"{folder} has both {files[0].name} and {files[1].name}. "
            f"Keep one, or choose under [files] in {SETTINGS_FILE}."
        )
    return files
