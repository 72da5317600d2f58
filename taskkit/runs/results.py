"""Where a task's results are kept, and its tables, so that a report can show them later."""

from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from taskkit.errors import TaskkitError
from taskkit.paths import way_to
from taskkit.storage.atomic import writing
from taskkit.storage.digests import digest
from taskkit.tasks.task import Task

if TYPE_CHECKING:
    import pandas as pd

SUBMISSIONS = Path("submissions")

_OWNER = ".task"  # holds the way to the task's folder, and a hash of its data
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
            stream.write(f"{_whereabouts(task)}\n{digest(task.files)}")
    return folder / name


def _folder(task: Task) -> Path:
    """`submissions/<task>`, or `<task>-2` and so on where another task of that name came first."""
    free = []
    for suffix in chain([""], map("-{}".format, count(2))):
        owner = (folder := SUBMISSIONS / (task.name + suffix)) / _OWNER
        where, _, data = owner.read_text("utf-8").rpartition("\n") if owner.is_file() else [""] * 3
        if where == _whereabouts(task):
            return folder
        is_gone = where != _BY_NAME and not (SUBMISSIONS / where).is_dir()
        if not where or (is_gone and data == digest(task.files)):  # then it has only been moved
            free.append(folder)
        if not folder.exists():
            break
    return free[0]


def _whereabouts(task: Task) -> str:
    return _BY_NAME if task.is_named or not task.folder else way_to(task.folder, SUBMISSIONS)


def save_table(task: Task, name: str, table: pd.DataFrame) -> Path:
    """Save a table as CSV among the task's results, in place of any of that name."""
    path = new_result(task, f"{name}.csv")
    with writing(path) as stream:
        stream.write(as_csv(table))
    return path


def as_csv(table: pd.DataFrame) -> str:
    """A cell that a spreadsheet would take for a formula gets a quote before it."""
    texts = table.select_dtypes(exclude=["number", "boolean"]).map(as_text)
    return table.assign(**dict(texts.items())).to_csv(index=False, lineterminator="\n")  # type: ignore[arg-type]


def load_table(task: Task, name: str) -> pd.DataFrame | None:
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
    """The cell, with a quote before it if a spreadsheet would run it."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
