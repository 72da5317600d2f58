"""Coordinates, as a file gives them."""

from pathlib import Path

from taskkit.errors import TaskkitError

Point = tuple[float | None, float | None]


def point_of(lat: str, lon: str, path: Path, line: int) -> Point:
    """Degrees, with a decimal point or comma. Two empty cells are no point."""
    if not lat and not lon:
        return None, None
    try:
        north, east = float(lat.replace(",", ".")), float(lon.replace(",", "."))
        if abs(north) <= 90 and abs(east) <= 180:
            return north, east
    except ValueError:
        pass
    raise TaskkitError(
        f"{path}:{line}: {lat[:20]!r} and {lon[:20]!r} are not a latitude and a longitude. "
        "Give degrees north, up to 90, and then east, up to 180, as in -31.95 and 115.86."
    )
