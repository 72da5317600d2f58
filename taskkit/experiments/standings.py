"""Leaderboards of files, of a task's own runs, or of both."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from taskkit.errors import TaskkitError
from taskkit.formats import LOCATION_TYPES
from taskkit.runs.records import records
from taskkit.scoring.answers import read_answers
from taskkit.scoring.leaderboard import Entries, file_entries, leaderboard
from taskkit.scoring.solution import Solution, Split
from taskkit.tasks.task import Task


def standings(
    gold: str,
    files: Sequence[Path],
    split: Split,
    *,
    metric: str | None = None,
    runs_of: str | None = None,
    data: Path | None = None,
    location_types: Sequence[str] = (),
) -> pd.DataFrame:
    """Rank `files` against the solution file `gold`, with the submissions of the task `runs_of`.

    If `gold` is a task, they are ranked with its runs, against its dev split.
    """
    path = Path(gold)
    is_task = path.is_dir() or not (path.exists() or path.suffix)
    if is_task:
        task = Task.open(gold, data, location_types=location_types)
        table = rank_runs(task, split, file_entries(files, task.settings.location_types), metric)
    else:
        runs: Entries = {}
        types = location_types or LOCATION_TYPES
        if runs_of:
            task = Task.open(runs_of, data, location_types=location_types)
            metric, types = metric or task.settings.metric, task.settings.location_types
            runs = {r.name: partial(read_answers, r.submission, types) for r in records(task)}
        entries = {**file_entries(files, types), **runs}
        table = leaderboard(Solution.read(path, split, types), entries, metric or "mean-f")
    if table.empty:
        raise TaskkitError("there is nothing to rank. Name some files, or run `taskkit submit`.")
    return table


def rank_runs(
    task: Task, split: Split, others: Entries | None = None, metric: str | None = None
) -> pd.DataFrame:
    """The task's runs, and any `others`, scored against the labels that dev has now."""
    dev = task.split("dev")
    runs = {record.name: partial(record.dev_answers, dev) for record in records(task)}
    solution = Solution("the dev split", dev, split.usage(dev))
    return leaderboard(solution, {**runs, **(others or {})}, metric or task.settings.metric)
