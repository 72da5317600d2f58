"""Leaderboards of files, of a task's own runs, or of both."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.experiments.records import Record, records
from taskkit.experiments.task import Task
from taskkit.formats import read_docs
from taskkit.scoring.leaderboard import Entries, file_entries, leaderboard
from taskkit.scoring.solution import Solution, Split


def standings(
    gold: str,
    files: Sequence[Path],
    split: Split,
    *,
    metric: str | None = None,
    runs_of: str | None = None,
    data: Path | None = None,
) -> pd.DataFrame:
    """Rank `files` against the solution file `gold`, with the submissions of the task `runs_of`.

    If `gold` is a task, they are ranked with its runs, against its dev split.
    """
    path, entries = Path(gold), dict(file_entries(files))
    is_task = path.is_dir() or not (path.exists() or path.suffix)
    if is_task:
        task = Task.open(gold, data)
        table = rank_runs(task, split, entries, metric)
    else:
        if runs_of:
            task = Task.open(runs_of, data)
            entries |= {record.name: partial(_submitted, record) for record in records(task)}
            metric = metric or task.settings.metric
        table = leaderboard(Solution.read(path, split), entries, metric or "mean-f")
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


def _submitted(record: Record) -> list[Doc]:
    return list(read_docs(record.submission))
