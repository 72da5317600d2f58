"""Row ids: always text, and checked before two files are matched by them."""

import re
from collections import Counter
from collections.abc import Sequence

from taskkit.errors import TaskkitError

ZINDI_PREFIX = "ID_"
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
_GUARDED = re.compile(r"""'(.+?)'?|="(.+)\"""")  # the two ways to stop a spreadsheet from rounding
_IDS_NAMED = 10


def parse_id(cell: str) -> str:
    """The id as typed, without the blanks or quotes around it."""
    if cell.isdigit():
        return cell
    cell = cell.strip()
    if not cell:
        raise TaskkitError("the row has no id. Give it one, or drop the row.")
    if _ROUNDED.fullmatch(cell):
        raise TaskkitError(
            f"a spreadsheet has rounded the id to {cell}. Go back to the original file, and import "
            "its id column as text."
        )
    guarded = _GUARDED.fullmatch(cell)
    return guarded[1] or guarded[2] if guarded else cell


def bare_id(id: str) -> str:
    """What rows are matched by: Zindi's `ID_7` is everyone else's `7`."""
    return id.removeprefix(ZINDI_PREFIX)


def match_ids(
    expected: Sequence[str], found: Sequence[str], expected_name: str, found_name: str
) -> list[int]:
    """The position in `found` of each expected id. Refuses missing, extra and repeated ids."""
    wanted, given = list(map(bare_id, expected)), list(map(bare_id, found))
    distinct = set(wanted)
    if len(distinct) < len(wanted):
        raise TaskkitError(
            f"{expected_name} repeats {_listed(_repeated(wanted))}. Keep one row each."
        )
    if wanted == given:
        return list(range(len(given)))
    positions = {id: position for position, id in enumerate(given)}
    if len(given) == len(wanted) and positions.keys() == distinct:
        return [positions[id] for id in wanted]
    faults = {
        "is missing": [id for id in wanted if id not in positions],
        "has the extra": [id for id in positions if id not in distinct],
        "repeats": _repeated(given),
    }
    told = "; ".join(f"{fault} {_listed(ids)}" for fault, ids in faults.items() if ids)
    raise TaskkitError(f"{found_name} {told}. Give it one row for each id of {expected_name}.")


def _repeated(ids: Sequence[str]) -> list[str]:
    return [id for id, count in Counter(ids).items() if count > 1]


def _listed(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _IDS_NAMED:,} more" if len(ids) > _IDS_NAMED else ""
    return f"{'ids' if len(ids) > 1 else 'id'} {', '.join(ids[:_IDS_NAMED])}{more}"
