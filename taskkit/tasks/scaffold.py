"""Makes a folder of someone's files into a task. It only ever adds files."""

import json
import os
import shlex
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from taskkit.errors import TaskkitError
from taskkit.features.files import feature_files
from taskkit.formats.naming import data_files, has_data_suffix
from taskkit.paths import shipped
from taskkit.progress import log
from taskkit.storage.atomic import replacing
from taskkit.tasks import holdout
from taskkit.tasks.layout import (
    SAMPLE_SUBMISSION,
    SETTINGS_FILE,
    find_splits,
    settings_file,
    split_called,
    split_files,
)
from taskkit.tasks.settings import Settings
from taskkit.tasks.task import SAMPLE, Task

_STARTER = Path(__file__).with_name("starter")
_FILES_TABLE = b"\n[files]\n"


def init(
    folder: Path, given: Mapping[str, Path], hold_out: bool = False, **settings: Any
) -> list[Path]:
    """Add what `folder` lacks, and return the new files. Nothing is written until the data reads.

    Args:
        given: Files by split. One from outside the folder is copied in.
        hold_out: Make a dev split from a fifth of the training file.
        settings: For task.toml, those that are set.
    """
    if folder.exists() and not folder.is_dir():
        raise TaskkitError(f"{folder} is a file. Name a folder, and give the file with --train.")
    new, settings = _starter_files(), {name: value for name, value in settings.items() if value}
    if toml := settings_file(folder):
        del new[SETTINGS_FILE]
        own = Settings.read(toml)
        is_to_split = hold_out and own.files.train == (holdout.FILES["train"],)
        if settings or given.keys() - {"train"} or (not is_to_split and (given or hold_out)):
            raise TaskkitError(
                f"{toml} exists. Name the files under its [files], and set the rest."
            )
        if is_to_split:
            named = split_files(folder, replace(own.files, train=(), dev=()))
            splits = {s: named[s][0] for s in ("train", "tweets") if named[s]} | dict(given)
            if "train" not in splits:
                raise TaskkitError("give the file to hold dev out of, with --train.")
            new |= _files_to_add(folder, splits, own, hold_out)[0]
    else:
        data, names = _files_to_add(
            folder, _splits(folder, given), replace(Settings(), **settings), hold_out
        )
        top = new[SETTINGS_FILE].removesuffix(_FILES_TABLE)
        new |= data | {SETTINGS_FILE: top + _as_toml(settings) + _FILES_TABLE + _as_toml(names)}

    missing = {folder / name: content for name, content in new.items()}
    missing = {path: content for path, content in missing.items() if not os.path.lexists(path)}
    for path, content in sorted(missing.items(), key=lambda item: item[0].name == SETTINGS_FILE):
        with replacing(path) as draft:  # task.toml comes last, so an interrupted init can be rerun
            draft.write_bytes(content)
    return list(missing)


def _as_toml(values: Mapping[str, object]) -> bytes:
    """JSON's strings and lists are TOML's too."""
    lines = (f"{name} = {json.dumps(v, ensure_ascii=False)}\n" for name, v in values.items())
    return "".join(lines).encode()


def _splits(folder: Path, given: Mapping[str, Path]) -> dict[str, Path]:
    """The file for each split: as given, or else by its name, or else the sample's."""
    present = (has_data_suffix(p) or split_called(p) for p in data_files(folder.glob("*")))
    source = folder
    if not any(present) and not given:
        _check_has_no_data(folder)
        log.info("%s has no data, so it gets the sample's. Replace the CSV files.", folder)
        source = shipped(SAMPLE)
    splits = {**given, **find_splits(source, given, given.values(), "Choose with --{}.")}
    if "train" not in splits:
        raise TaskkitError(f"no file in {folder} has `train` in its name. Give one with --train.")
    return splits


def _check_has_no_data(folder: Path) -> None:
    """Or the sample would stand in for data that `init` passed over."""
    for path in folder.glob("*.numbers"):
        raise TaskkitError(f"{path} is a Numbers spreadsheet. Save it as CSV or .xlsx.")
    for path in data_files(folder.glob("[!.]*/*")):
        if has_data_suffix(path) and path.parent.name not in ("features", "gazetteer"):
            raise TaskkitError(f"{path} is in a subfolder. Give the files with --train and --test.")


def _files_to_add(
    folder: Path, splits: Mapping[str, Path], settings: Settings, hold_out: bool
) -> tuple[dict[str, bytes], dict[str, str]]:
    """The data files to add, and the name of each split's file within the folder."""
    task = Task(folder.name, {split: [path] for split, path in splits.items()}, settings)
    new, names = {}, {}
    for split, path in splits.items():
        log.info("%s: %s in %s", split, _contents(task, split), path)
        if path.resolve().is_relative_to(folder.resolve()):
            names[split] = path.resolve().relative_to(folder.resolve()).as_posix()
        elif not (hold_out and split == "train"):  # a copy would hide later edits to the original
            names[split] = split + "".join(path.suffixes[-2:])
            new[names[split]] = path.read_bytes()
    if hold_out:
        if "dev" in splits:
            raise TaskkitError(f"{splits['dev']} is the dev split already. Drop --hold-out.")
        new |= holdout.held_out_files(task.train, settings.seed, splits["train"], folder)
        names |= holdout.FILES
    elif "dev" not in splits:
        log.info("With no dev split, `make crossval` gives a score, and the report has no errors.")
    for name, content in new.items():
        path = folder / name
        if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content):
            raise TaskkitError(f"{path} exists, and holds something else. Move it, or use it.")
    return new, names


def _contents(task: Task, split: str) -> str:
    if split == SAMPLE_SUBMISSION and task.sample:
        return f"the {task.sample.format} format"
    return "the texts" if split == "tweets" else f"{len(getattr(task, split)):,} tweets"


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
