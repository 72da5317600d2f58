"""Where the shipped files and the user's cache are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """The `features`, `gazetteer` or `sample` folder: the wheel's copy, or else the checkout's."""
    packed = PACKAGE / "shipped" / name
    return packed if packed.is_dir() else PACKAGE.parent / name


def cache_folder() -> Path:
    """The folder for what can be rebuilt: `TASKKIT_CACHE`, or the platform's cache folder."""
    return Path(os.environ.get("TASKKIT_CACHE") or user_cache_path("taskkit"))


def way_to(path: Path, start: Path) -> str:
    """`path` as seen from the folder `start`, so that the two can be moved together."""
    try:
        return Path(os.path.relpath(path.resolve(), start.resolve())).as_posix()
    except ValueError:  # Windows has no way to another drive
        return path.resolve().as_posix()
