"""Makes a folder of someone's files into a task. It only ever adds files."""

import io
import json
import os
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.experiments.layout import SETTINGS_FILE, settings_file
from taskkit.experiments.task import SAMPLE, Task
from taskkit.features.files import feature_files
from taskkit.formats import write_docs
from taskkit.formats.naming import SPREADSHEETS, data_files, has_data_suffix
from taskkit.paths import shipped
from taskkit.pipeline.folds import partition
from taskkit.progress import log
from taskkit.storage.atomic import replacing

_STARTER = Path(__file__).with_name("starter")
# Words that give a file's split away. The first to match wins: `test_tweets.csv` is the test split.
_HINTS = {
    "": {"submission", "samplesubmission", "solution", "readme", "license", "requirements"},
    "test": {"test", "testing"},
    "dev": {"dev", "devel", "development", "val", "valid", "validation"},
    "train": {"train", "training"},
    "unlabelled": {"unlabelled", "unlabeled"},
    "tweets": {"tweets", "texts"},
}
_DEV_SHARE = 5  # one part in this many


def init(folder: Path, given: Mapping[str, Path], hold_out: bool = False) -> list[Path]:
    """Add what `folder` lacks, and return the new files. Nothing is written until the data reads.

    Args:
        given: Files by split. One from outside the folder is copied in.
        hold_out: Make a dev split from a fifth of the training file.
    """
    if folder.exists() and not folder.is_dir():
        raise TaskkitError(f"{folder} is a file. Name a folder, and give the file with --train.")
    new = _starter_files()
    if settings_file(folder):
        del new[SETTINGS_FILE]
        if given or hold_out:
            raise TaskkitError(
                f"{folder / SETTINGS_FILE} exists. Name the files under its [files]."
            )
    else:
        data, names = _files_to_add(folder, _splits(folder, given), hold_out)
        new |= data
        # JSON's strings are TOML's too.
        lines = (
            f"{split} = {json.dumps(name, ensure_ascii=False)}\n" for split, name in names.items()
        )
        new[SETTINGS_FILE] += "".join(lines).encode()

    missing = {folder / name: content for name, content in new.items()}
    missing = {path: content for path, content in missing.items() if not os.path.lexists(path)}
    for path, content in sorted(missing.items(), key=lambda item: item[0].name == SETTINGS_FILE):
        with replacing(path) as draft:  # task.toml comes last, so an interrupted init can be rerun
            draft.write_bytes(content)
    return list(missing)


def _splits(folder: Path, given: Mapping[str, Path]) -> dict[str, Path]:
    """The file for each split: as given, or else by its name, or else the sample's."""
    present = [p for p in data_files(folder.glob("*")) if has_data_suffix(p) or p.name in _HINTS]
    if not present and not given:
        _check_has_no_data(folder)
        log.info("%s has no data, so it gets the sample's. Replace the CSV files.", folder)
        present = sorted(shipped(SAMPLE).glob("*.csv"))
    splits, taken = dict(given), {path.resolve() for path in given.values()}
    for path in present:
        words = set(re.findall(r"[a-z]+", path.name.lower()))
        split = next((split for split, hints in _HINTS.items() if words & hints), "")
        if not split or split in given or path.resolve() in taken:
            continue
        if splits.setdefault(split, path) != path:
            raise TaskkitError(
                f"{splits[split]} and {path} could both be {split}. Choose with --{split}."
            )
    if "train" not in splits:
        raise TaskkitError(f"no file in {folder} has `train` in its name. Give one with --train.")
    return splits


def _check_has_no_data(folder: Path) -> None:
    """Or the sample would stand in for data that `init` passed over."""
    for path in data_files([*folder.glob("*"), *folder.glob("[!.]*/*")]):
        if path.suffix.lower() in SPREADSHEETS:
            raise TaskkitError(f"{path} is a spreadsheet. Save it as CSV.")
        if has_data_suffix(path) and path.parent.name not in ("features", "gazetteer"):
            raise TaskkitError(f"{path} is in a subfolder. Give the files with --train and --test.")


def _files_to_add(
    folder: Path, splits: Mapping[str, Path], hold_out: bool
) -> tuple[dict[str, bytes], dict[str, str]]:
    """The data files to add, and the name of each split's file within the folder."""
    task = Task(folder.name, {split: [path] for split, path in splits.items()})
    new, names = {}, {}
    for split, path in splits.items():
        rows = "the texts" if split == "tweets" else f"{len(getattr(task, split)):,} tweets"
        log.info("%s: %s in %s", split, rows, path)
        if path.resolve().is_relative_to(folder.resolve()):
            names[split] = path.resolve().relative_to(folder.resolve()).as_posix()
        else:
            names[split] = split + "".join(path.suffixes[-2:])
            new[names[split]] = path.read_bytes()
    if hold_out:
        if "dev" in splits:
            raise TaskkitError(f"{splits['dev']} is the dev split already. Drop --hold-out.")
        fold = partition(task.train, _DEV_SHARE, task.settings.seed)[0]
        for split, docs in (("train", fold.train), ("dev", fold.held_out)):
            write_docs(docs, text := io.StringIO(), "jsonl", with_text=True)
            names[split] = f"split/{split}.jsonl"
            new[names[split]] = text.getvalue().encode()
    elif "dev" not in splits:
        log.info("With no dev split, `make crossval` gives a score, and the report has no errors.")
    for name, content in new.items():
        path = folder / name
        if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content):
            raise TaskkitError(f"{path} exists, and holds something else. Move it, or use it.")
    return new, names


def _starter_files() -> dict[str, bytes]:
    sources = {f"features/{name}": path for name, path in feature_files("*").items()}
    sources["gazetteer/stop.txt"] = shipped("gazetteer") / "stop.txt"
    sources |= {
        p.relative_to(_STARTER).as_posix(): p for p in _STARTER.rglob("[!.]*") if p.is_file()
    }
    files = {name: path.read_bytes() for name, path in sorted(sources.items())}
    python = shlex.quote(sys.executable).replace("$", "$$").replace("#", r"\#")
    files["Makefile"] = files["Makefile"].replace(b"@PYTHON@", os.fsencode(python))
    return files
