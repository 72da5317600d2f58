"""Coordinates, as a file gives them."""

from pathlib import Path

from taskkit.errors import TaskkitError

Point = tuple[float | None, float | None]

_MISSING = ("", "na", "n/a", "nan", "null")
_PLAIN = str.maketrans(",−", ".-")


def point_of(lat: str, lon: str, path: Path, line: int) -> Point:
    """Degrees, with a decimal point or comma. Two cells that are empty, or `NA`, are no point."""
    if lat.lower() in _MISSING and lon.lower() in _MISSING:
        return None, None
    try:
        north, east = float(lat.translate(_PLAIN)), float(lon.translate(_PLAIN))
        if abs(north) <= 90 and abs(east) <= 180:
            return north, east
    except ValueError:
        pass
    raise TaskkitError(
        f"{path}:{line}: {lat[:20]!r} and {lon[:20]!r} are not a latitude and a longitude. "
        "Give degrees north, up to 90, and then east, up to 180, as in -31.95 and 115.86."
    )
