"""Where a task's results are kept, and its tables, so that a report can show them later."""

from contextlib import suppress
from itertools import chain, count
from os.path import relpath
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from taskkit.errors import TaskkitError
from taskkit.experiments.task import Task
from taskkit.storage.atomic import writing

if TYPE_CHECKING:
    import pandas as pd

SUBMISSIONS = Path("submissions")

_OWNER = ".task"  # holds the way from `SUBMISSIONS` to the task's folder, or else:
_BY_NAME = "a task known by name"


def result_path(task: Task, name: str) -> Path:
    """Where the task's result of that name is, if it has one."""
    return _folder(task) / name


def new_result(task: Task, name: str) -> Path:
    """Where to write a result. Its folder is from now on this task's."""
    SUBMISSIONS.mkdir(exist_ok=True)
    with FileLock(SUBMISSIONS / ".lock"):
        folder = _folder(task)
        with writing(folder / _OWNER) as stream:
            stream.write(_identity(task))
    return folder / name


def _folder(task: Task) -> Path:
    """`submissions/<task>`, or `<task>-2` and so on where another task of that name came first.

    A folder whose task is no longer there is free, since this task may be that one, moved.
    """
    free = []
    for suffix in chain([""], map("-{}".format, count(2))):
        folder = SUBMISSIONS / (task.name + suffix)
        owner = (folder / _OWNER).read_text("utf-8") if (folder / _OWNER).is_file() else None
        if owner == _identity(task):
            return folder
        if owner is None or (owner != _BY_NAME and not (SUBMISSIONS / owner).is_dir()):
            free.append(folder)
        if not folder.exists():
            break
    return free[0]


def _identity(task: Task) -> str:
    if task.folder is None or task.is_named:
        return _BY_NAME
    with suppress(ValueError):  # Windows has no relative path to another drive
        return Path(relpath(task.folder.resolve(), SUBMISSIONS.resolve())).as_posix()
    return task.folder.resolve().as_posix()


def save_table(task: Task, name: str, table: "pd.DataFrame") -> Path:
    path = new_result(task, f"{name}.csv")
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
