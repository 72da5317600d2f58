"""Folders that carry their kind, a format version and a checksum for every file."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.storage.atomic import replacing
from taskkit.storage.digests import digest, file_digest, folder_digests
from taskkit.storage.values import read_json, write_json

MANIFEST = "manifest.json"
FORMAT_VERSION = 2


@contextmanager
def sealing(target: Path, kind: str) -> Iterator[Path]:
    """Yield an empty folder to fill; it is sealed and becomes `target` if the block succeeds."""
    check_replaceable(target, kind)
    with replacing(target) as draft:
        draft.mkdir()
        yield draft
        manifest = {"kind": kind, "format": FORMAT_VERSION, "files": folder_digests(draft)}
        write_json(draft / MANIFEST, manifest)
        check_replaceable(target, kind)  # again: filling the folder may have taken long


def check_replaceable(target: Path, kind: str) -> None:
    """Refuse a `target` that holds anything but an earlier folder of this kind."""
    check_outside_sealed(target)
    if not target.exists():
        return
    if not target.is_dir():
        raise TaskkitError(f"{target} is a file, and a {kind} is a folder. Choose another name.")
    ours = {MANIFEST, *_checksums(target, kind)} if (target / MANIFEST).exists() else set()
    for path in target.rglob("*"):
        if path.is_file() and path.relative_to(target).as_posix() not in ours | {".DS_Store"}:
            raise TaskkitError(
                f"{target} holds {path.name}, which saving a {kind} there would delete. "
                "Choose a new or empty folder."
            )


def check_outside_sealed(path: Path) -> None:
    """Refuse a path inside a model, a gazetteer or a run's record: writing there would spoil it."""
    for folder in path.resolve().parents:
        with suppress(OSError, ValueError):
            match read_json(folder / MANIFEST):
                case {"kind": str(kind), "format": int(), "files": dict()}:
                    raise TaskkitError(f"{path} is inside a {kind}. Write somewhere else.")


def verify(folder: Path, kind: str, unread: str | None = None) -> None:
    """Refuse a `folder` that is not a whole, unaltered one of this kind.

    A subfolder that will stay `unread` is not checked.
    """
    checksums = _checksums(folder, kind)
    names = [name for name in checksums if not (unread and name.startswith(f"{unread}/"))]

    def is_whole(name: str) -> bool:
        return (folder / name).is_file() and file_digest(folder / name) == checksums[name]

    with ThreadPoolExecutor() as pool:  # hashing lets other threads run, and files can be large
        damaged = [
            name for name, whole in zip(names, pool.map(is_whole, names), strict=True) if not whole
        ]
    if damaged:
        raise TaskkitError(
            f"{folder / damaged[0]} is missing or has changed since the {kind} was saved. "
            f"Copy the {kind} again, or rebuild it."
        )


@dataclass(frozen=True)
class Seal:
    """A verified folder, and a hash of what it held then."""

    folder: Path
    kind: str
    contents: str
    version: int

    @classmethod
    def of(cls, folder: Path, kind: str, unread: str | None = None) -> Seal:
        """Verify `folder`, and note what it holds."""
        version, checksums = _manifest(folder, kind)
        seal = cls(folder.absolute(), kind, digest(checksums), version)
        verify(folder, kind, unread)
        return seal

    @contextmanager
    def unbroken(self) -> Iterator[None]:
        """Refuse what the block has read, if the folder no longer holds what it did."""
        try:
            yield
        finally:
            if digest(_checksums(self.folder, self.kind)) != self.contents:
                raise TaskkitError(
                    f"{self.folder} was replaced while it was being read. Run the command again."
                )


def copy_contents(folder: Path, target: Path) -> None:
    """Copy a sealed folder's files, to be sealed again as part of another."""
    target.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():  # not `copytree`, which turns a full disk into a list of strings
        if path.is_dir():
            copy_contents(path, target / path.name)
        elif path.name != MANIFEST:
            shutil.copyfile(path, target / path.name)


def _checksums(folder: Path, kind: str) -> dict[str, str]:
    return _manifest(folder, kind)[1]


def _manifest(folder: Path, kind: str) -> tuple[int, dict[str, str]]:
    path = folder / MANIFEST
    if not path.is_file():
        raise TaskkitError(f"{folder} is not a {kind}: there is no {path}.")
    try:
        manifest = read_json(path)
        found, version, files = manifest["kind"], int(manifest["format"]), dict(manifest["files"])
    except ValueError, KeyError, TypeError:
        raise TaskkitError(f"{path} is damaged. Copy the {kind} again, or rebuild it.") from None
    if found != kind:
        raise TaskkitError(f"{folder} is a {found}, not a {kind}.")
    if version > FORMAT_VERSION:
        raise TaskkitError(
            f"{folder} has format {version}, and this taskkit reads up to {FORMAT_VERSION}. "
            "Upgrade taskkit."
        )
    return version, files
