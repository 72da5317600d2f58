"""The files in `features/`. A task's own replaces the shipped one of the same name."""

from pathlib import Path

from taskkit.errors import unknown_name
from taskkit.paths import shipped


def feature_files(pattern: str, own: Path | None = None) -> dict[str, Path]:
    """The files in force that match a glob, by their names within `features/`."""
    return {
        path.relative_to(folder).as_posix(): path
        for folder in filter(None, (shipped("features"), own))
        for path in sorted(folder.glob(pattern))
        if path.is_file() and not path.name.startswith(".")
    }


def feature_file(name: str, own: Path | None = None) -> Path:
    for folder in filter(None, (own, shipped("features"))):
        if (folder / name).is_file():
            return folder / name
    raise unknown_name("file", name, feature_files("*", own), str(own or shipped("features")))
