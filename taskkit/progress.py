"""Progress messages. They go to the `taskkit` logger, which the command prints to stderr."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger("taskkit")


@contextmanager
def step(description: str) -> Iterator[None]:
    """Say that a slow step has begun, and then how long it took."""
    log.info("%s ...", description)
    began = time.perf_counter()
    yield
    log.info("%s: done in %.0f s", description, time.perf_counter() - began)


def roughly(seconds: float) -> str:
    """A time with no more digits than a guess deserves: `3 minutes`, `35 minutes`, `2.5 hours`."""
    minutes = round(seconds / 60) if seconds < 900 else 5 * round(seconds / 300)
    return (
        f"{round(minutes / 30) / 2:g} hours"
        if minutes > 90
        else f"{minutes} minute{'s' * (minutes != 1)}"
    )


def show_progress() -> None:
    """Print the messages to stderr."""
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
