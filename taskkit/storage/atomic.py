"""Writes that either complete or leave things as they were."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to make a file or folder at; it becomes `target` if the block succeeds."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{target.name}.", suffix=".part", dir=target.parent))
    try:
        draft = scratch / "new"
        yield draft
        if draft.is_dir() and target.is_dir():
            target.rename(scratch / "old")  # a rename cannot replace a folder that holds files
        draft.replace(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def writing(target: Path) -> Iterator[TextIO]:
    """Yield a UTF-8 stream whose contents become `target` if the block succeeds."""
    if target.exists() and not target.is_file():  # a device or pipe must never be renamed over
        with target.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    with replacing(target) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
