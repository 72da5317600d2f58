"""The error that a user's mistake raises."""

import difflib
from collections.abc import Iterable


class TaskkitError(Exception):
    """Bad input or a bad request. The message says what was found, where, and what to do."""


def unknown_name(kind: str, name: str, valid: Iterable[str], where: str = "") -> TaskkitError:
    """The error for a name that is not among `valid`, pointing to the nearest one."""
    names = sorted(valid)
    nearest = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return TaskkitError(f"{where + ': ' if where else ''}unknown {kind} {name!r}. {advice}")
