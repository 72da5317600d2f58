"""Runs independent pieces of work on several cores, and gives their results in order."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, cast

from taskkit.progress import log, show_progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """The cores that this process may use, which in a container can be fewer than it sees."""
    import joblib

    return int(joblib.cpu_count())


def run_all(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """`map(function, items)` in `jobs` processes."""
    if jobs == 1:
        return map(function, items)
    import joblib

    # joblib replaces a worker that has grown, as one does that trains an encoder, and says so.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    run = joblib.Parallel(jobs, return_as="generator", batch_size=1, max_nbytes=None)
    calls = (joblib.delayed(_work)(function, item, bool(log.handlers)) for item in items)
    return cast(Iterator[Result], run(calls))


def _work(function: Callable[[Item], Result], item: Item, with_progress: bool) -> Result:
    if with_progress:
        show_progress()
    return function(item)
