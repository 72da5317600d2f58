"""Writes that either complete or leave things as they were."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TextIO

from taskkit.errors import TaskkitError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def scratch(beside: Path | None = None) -> Iterator[Path]:
    """Yield a temporary folder, and say where room is lacking if the disk fills meanwhile."""
    name, parent = (beside.name, beside.parent) if beside else ("taskkit", Path(gettempdir()))
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".part", f".{name}.", parent, ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise TaskkitError(
            f"could not write in {parent}: {error.strerror}. Make room there, and run again."
        ) from error


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to make a file or folder at; it becomes `target` if the block succeeds."""
    target = target.resolve()
    with scratch(beside=target) as folder:
        yield (draft := folder / "new")
        if draft.is_dir():
            _swap(draft, target, folder / "old")
        else:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)  # a private file stays private
            draft.replace(target)


def _swap(draft: Path, target: Path, aside: Path) -> None:
    """A rename cannot replace a folder that holds files, so the old one first moves `aside`."""
    try:
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
            target.rename(aside)
        draft.rename(target)
    except OSError as error:
        if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):  # else another run's is there, whole
            raise
    finally:
        if aside.exists() and not target.exists():
            aside.rename(target)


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
