"""Where a task's result tables are kept, so that a report can show them later."""

from pathlib import Path
from typing import TYPE_CHECKING

from taskkit.experiments.task import Task
from taskkit.storage.atomic import writing

if TYPE_CHECKING:
    import pandas as pd

SUBMISSIONS = Path("submissions")


def result_path(task: Task, name: str) -> Path:
    return SUBMISSIONS / task.name / name


def save_table(task: Task, name: str, table: "pd.DataFrame") -> Path:
    """Save as CSV. A cell that a spreadsheet would take for a formula gets a quote before it."""
    path = result_path(task, f"{name}.csv")
    with writing(path) as stream:
        table.map(as_text).to_csv(stream, index=False, lineterminator="\n")
    return path


def as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell
