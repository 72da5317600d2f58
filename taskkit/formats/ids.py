"""Row ids: always text, and checked before two files are matched by them."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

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


def is_zindi_id(cell: str) -> bool:
    """Whether an id is written as Zindi's are."""
    return cell.strip().startswith(ZINDI_PREFIX)


def bare_id(id: str) -> str:
    """What rows are matched by: Zindi's `ID_7` and pandas's `7.0` are everyone else's `7`."""
    id = id.removeprefix(ZINDI_PREFIX)
    return id[:-2] if id.endswith(".0") and id[:-2].isdigit() else id


def match_ids(
    expected: Sequence[str], found: Sequence[str], expected_name: str, found_name: str
) -> list[int]:
    """The position in `found` of each expected id. Refuses missing, extra and repeated ids."""
    wanted, given = list(map(bare_id, expected)), list(map(bare_id, found))
    if wanted == given and len(set(given)) == len(given):
        return list(range(len(given)))
    positions = dict(zip(given, count()))
    if len(wanted) == len(given):
        with suppress(KeyError):  # popping also catches an id that is wanted twice
            return list(map(positions.pop, wanted))
    if repeated := _repeated(wanted):
        raise TaskkitError(f"{expected_name} repeats {_listed(repeated)}. Keep one row for each.")
    wanted_set, given_set = set(wanted), set(given)
    faults = {
        "is missing": [id for id in wanted if id not in given_set],
        "has the extra": [id for id in given if id not in wanted_set],
        "repeats": _repeated(given),
    }
    told = "; ".join(f"{fault} {_listed(ids)}" for fault, ids in faults.items() if ids)
    raise TaskkitError(f"{found_name} {told}. Give it one row for each id of {expected_name}.")


def _repeated(ids: Sequence[str]) -> list[str]:
    return [id for id, rows in Counter(ids).items() if rows > 1]


def _listed(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _IDS_NAMED:,} more" if len(ids) > _IDS_NAMED else ""
    return f"{'ids' if len(ids) > 1 else 'id'} {', '.join(ids[:_IDS_NAMED])}{more}"
