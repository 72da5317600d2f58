"""The one cache: every stage's output is a folder named by a hash of all that went into it."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from taskkit.errors import TaskkitError
from taskkit.paths import cache_folder
from taskkit.progress import step
from taskkit.storage.digests import code_digest, digest
from taskkit.storage.sealed import FORMAT_VERSION, Seal, sealing, verify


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


def is_staged(kind: str, key: str) -> bool:
    """Whether `stage` will probably have nothing to build. The folder is not checked."""
    return (cache_folder() / kind / key).is_dir()


def up_to_date(
    folder: Path, kind: str, migrate: Callable[[Path, Path], None], unread: str | None = None
) -> Seal:
    """The verified `folder` or, if an older release saved it, a copy in the present format.

    `migrate(old, new)` makes the copy, once, in the cache. The user's folder is never changed.
    """
    seal = Seal.of(folder, kind, unread)
    if seal.version == FORMAT_VERSION:
        return seal

    def build(new: Path) -> None:
        with seal.unbroken(), step(f"Copying {folder} to format {FORMAT_VERSION}, in the cache"):
            migrate(folder, new)

    return Seal.of(stage(kind, digest(seal.contents, code_digest(migrate.__module__)), build), kind)


def _is_whole(folder: Path, kind: str) -> bool:
    try:
        verify(folder, kind)
    except TaskkitError:
        return False
    return True
