"""The one cache: every stage's output is a folder named by a hash of all that went into it."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from taskkit.errors import TaskkitError
from taskkit.paths import cache_folder
from taskkit.storage.sealed import sealing, verify


def stage(kind: str, key: str, build: Callable[[Path], object]) -> Path:
    """The folder that `build` fills for `key`, built now only if no whole one is cached.

    A second process that wants the same folder waits for the first, rather than repeat its work.
    """
    folder = cache_folder() / kind / key
    if _is_whole(folder, kind):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f".{key}.lock"):
        if not _is_whole(folder, kind):
            for leftover in (folder, *folder.parent.glob(f".{key}.*.part")):
                shutil.rmtree(leftover, ignore_errors=True)
            with sealing(folder, kind) as draft:
                build(draft)
    return folder


def _is_whole(folder: Path, kind: str) -> bool:
    try:
        verify(folder, kind)
    except TaskkitError:
        return False
    return True
