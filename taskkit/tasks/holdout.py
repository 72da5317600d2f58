"""The `split/` folder that `init --hold-out` makes, and whether its source has changed since."""

import io
import json
from collections.abc import Sequence
from pathlib import Path

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats import write_docs
from taskkit.paths import way_to
from taskkit.pipeline.folds import partition
from taskkit.storage.digests import digest
from taskkit.storage.values import read_json

FILES = {"train": "split/train.jsonl", "dev": "split/dev.jsonl"}

_SOURCE = "split/source.json"
_DEV_SHARE = 5  # one part in this many


def held_out_files(docs: Sequence[Doc], seed: int, source: Path, folder: Path) -> dict[str, bytes]:
    """The contents of `split/`, by path. `docs` are from `source`, wherever that is."""
    files = {}
    for path, part in zip(FILES.values(), partition(docs, _DEV_SHARE, seed)[0], strict=True):
        write_docs(part, text := io.StringIO(), "jsonl", with_text=True)
        files[path] = text.getvalue().encode()
    return files | {
        _SOURCE: json.dumps({"file": way_to(source, folder), "hash": digest(source)}).encode()
    }


def is_held_out(folder: Path, files: Sequence[Path]) -> bool:
    """Whether any of `files` is one that `init --hold-out` made."""
    return any(folder / name in files for name in FILES.values())


def check_source(folder: Path, files: Sequence[Path]) -> None:
    """Refuse `files` if they were held out from a file that has been edited since."""
    if not (is_held_out(folder, files) and (folder / _SOURCE).is_file()):
        return
    try:
        saved = read_json(folder / _SOURCE)
        source, then = (folder / saved["file"]).resolve(), saved["hash"]
    except ValueError, KeyError, TypeError:
        raise TaskkitError(f"{folder / _SOURCE} is damaged. Delete it.") from None
    if source.is_file() and digest(source) != then:
        raise TaskkitError(
            f"{source} has changed since {folder / 'split'} was made from it. Delete that folder, "
            f"and run `taskkit init {folder} --hold-out --train {source}`."
        )
