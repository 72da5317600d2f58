"""Which files of a task folder hold which split."""

import re
from collections.abc import Collection, Sequence
from dataclasses import asdict
from glob import glob
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.formats.naming import best_copies, could_be_data, data_files, has_data_suffix, stem_of
from taskkit.tasks.settings import Files

SETTINGS_FILE = "task.toml"
SAMPLE_SUBMISSION = "sample_submission"

# How each split is called. The first to match wins: `test_tweets.csv` is the test split.
_NAMES = {
    SAMPLE_SUBMISSION: "(?:sample|example)(?:submissions?|sub|solution)"
    "|submission(?:sample|example|format|template)",
    "test": "test(?:ing)?",
    "dev": "dev(?:el|elopment)?|val(?:id|idation)?",
    "train": "train(?:ing)?",
    "unlabelled": "unlabell?ed",
    "tweets": "tweets?",
}
_HINTS = _NAMES | {"tweets": "tweets?|texts"}
# What may stand beside that name and still leave no doubt, as in `Train_1` and `test-data (2)`.
_FILLER = "(?:data|set|split|file|tweets?|final|public|version|v|corpus)*+"
_NOT_A_SPLIT = re.compile("submission|solution|predict|readme|licen[cs]e|requirements")
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def is_task(folder: Path) -> bool:
    """Whether the folder has a training file, or settings."""
    named = (split_called(path) for path in data_files(folder.glob("*")))
    return "train" in named or bool(settings_file(folder))


def settings_file(folder: Path) -> Path | None:
    """The folder's `task.toml`, in any letter case, if it has one."""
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
    return bool(split_called(path) and could_be_data(path)) or top in (SETTINGS_FILE, "makefile")


def split_called(path: Path) -> str | None:
    """The split that a file is plainly named after: `train.*`, `Train_1.csv`, `valid_set.txt`."""
    if (stem := stem_of(path)) in _NAMES or has_data_suffix(path):
        letters = re.sub(r"[\W\d_]", "", stem)
        for split, name in _NAMES.items():
            if re.fullmatch(f"(?:{name})|{_FILLER}(?:{name}){_FILLER}", letters):
                return split
    return None


def split_hinted(path: Path) -> str | None:
    """The split that any word of a file's name gives away, as in `emerging.dev.conll`."""
    if (split := split_called(path)) or not has_data_suffix(path):
        return split
    if re.search(_NAMES[SAMPLE_SUBMISSION], re.sub("[^a-z]", "", path.name.lower())):
        return SAMPLE_SUBMISSION
    if _NOT_A_SPLIT.search(path.name.lower()):
        return None
    words = [word.lower() for word in _WORD.findall(path.name)]
    return next(
        (s for s, name in _HINTS.items() if any(re.fullmatch(name, w) for w in words)), None
    )


def split_files(folder: Path, named: Files) -> dict[str, list[Path]]:
    """For each split, the files that the settings name, or else the one called after it.

    Where a file is plainly the training split, a mere hint in a name makes no dev split, tweets or
    unlabelled text: a run would use those without being asked.
    """
    files = {split: _matching(folder, patterns) for split, patterns in asdict(named).items()}
    given = {split for split, paths in files.items() if paths}
    taken = [path for paths in files.values() for path in paths]
    advice = f"Keep one, or choose under [files] in {SETTINGS_FILE}."
    found = find_splits(folder, given, taken, advice, hinted=("test", SAMPLE_SUBMISSION))
    if "train" not in found.keys() | given:
        found = find_splits(folder, given, taken, advice)
    return files | {split: [path] for split, path in found.items()}


def find_splits(
    folder: Path,
    given: Collection[str],
    taken: Collection[Path],
    advice: str,
    hinted: Collection[str] = _NAMES,
) -> dict[str, Path]:
    """The file for each split that is not `given`, among those that are not `taken`.

    Two candidates for one split are refused with `advice`, in which `{}` is the split. For the
    `hinted` splits, any word of a name will do where no file is plainly named.
    """
    used = {path.resolve() for path in taken}
    paths = best_copies([p for p in data_files(folder.glob("*")) if p.resolve() not in used])
    found = {}
    for split in (split for split in _NAMES if split not in given):
        files = [path for path in paths if split_called(path) == split]
        files = files or [path for path in paths if split in hinted and split_hinted(path) == split]
        if len(files) > 1:
            raise TaskkitError(
                f"{folder} has both {files[0].name} and {files[1].name} for {split}. "
                + advice.format(split.replace("_", "-"))
            )
        if files:
            found[split] = files[0]
    return found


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
