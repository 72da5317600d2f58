"""Where a task's result tables are kept, so that a report can show them later."""

from pathlib import Path
from typing import TYPE_CHECKING

from taskkit.errors import TaskkitError
from taskkit.experiments.task import Task
from taskkit.storage.atomic import writing

if TYPE_CHECKING:
    import pandas as pd

SUBMISSIONS = Path("submissions")


def result_path(task: Task, name: str) -> Path:
    return SUBMISSIONS / task.name / name


def save_table(task: Task, name: str, table: "pd.DataFrame") -> Path:
    path = result_path(task, f"{name}.csv")
    with writing(path) as stream:
        stream.write(as_csv(table))
    return path


def as_csv(table: "pd.DataFrame") -> str:
    """A cell that a spreadsheet would take for a formula gets a quote before it."""
    texts = table.select_dtypes(exclude=["number", "boolean"]).map(as_text)
    return table.assign(**dict(texts.items())).to_csv(index=False, lineterminator="\n")  # type: ignore[arg-type]


def load_table(task: Task, name: str) -> "pd.DataFrame | None":
    """The table that `save_table` saved, if it has."""
    import pandas as pd

    path = result_path(task, f"{name}.csv")
    if not path.is_file():
        return None
    try:
        table = pd.read_csv(path, keep_default_na=False, na_values=[""])
    except ValueError:
        raise TaskkitError(f"{path} is damaged. Delete it, or make it again.") from None
    return table.replace(r"^'(?=[-=+@])", "", regex=True)


def as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
