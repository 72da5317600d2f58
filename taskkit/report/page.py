"""The report: one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from os.path import relpath
from pathlib import Path
from shlex import quote
from typing import Any

import jinja2

from taskkit.collector import collector_paused
from taskkit.errors import TaskkitError
from taskkit.experiments.standings import rank_runs
from taskkit.report.analysis import Analysis
from taskkit.report.boards import NOTE, readable
from taskkit.runs.records import find_record, records
from taskkit.runs.results import load_table, new_result, result_path
from taskkit.scoring.solution import Split
from taskkit.storage.atomic import writing
from taskkit.tasks.task import Task

_COMPARED = 5  # earlier runs to offer beside the one shown
_TABLES = ("ablation", "sweep", "crossval", "crossval-groups")
_FRACTIONS = ["precision", "recall", "f", "mean_f", "low", "high", "wer", "span_f", "typed_f"]


@collector_paused()
def write_report(
    task: Task, run: str | None = None, against: Sequence[str] = (), output: Path | None = None
) -> Path:
    """Report on `run`, by default the latest with a dev score, beside the runs it is `against`."""
    output = output or new_result(task, "report.html")
    task.check_not_input(output)
    shown, *others = _runs(task, run, against) or [None]
    plot = result_path(task, "sweep.svg")
    page = _template().render(
        task=task,
        argument=quote(task.name if task.is_named else relpath(task.folder or "")),
        run=shown,
        board=readable(rank_runs(task, Split())) if task.dev else None,
        board_note=NOTE,
        tables={name: _saved_table(task, name) for name in _TABLES},
        sweep_plot=b64encode(plot.read_bytes()).decode() if plot.is_file() else None,
        comparisons=[shown.against(other) for other in others if shown and other],
    )
    with writing(output) as stream:
        stream.write(page)
    return output


def _runs(task: Task, run: str | None, against: Sequence[str]) -> Sequence[Analysis | None]:
    """The run to show, and then those to compare it with. One that is named must be usable."""
    first = [Analysis(find_record(task, run), task.dev)] if run else []
    last = [Analysis(find_record(task, name), task.dev) for name in against]
    named = {analysis.record.name for analysis in first + last}

    def usable() -> Iterator[Analysis]:
        for record in records(task):
            with suppress(TaskkitError):  # the page's leaderboard gives the reason
                if record.name not in named:
                    yield Analysis(record, task.dev)

    return [*first, *islice(usable(), (not run) + (0 if against else _COMPARED)), *last]


def _saved_table(task: Task, name: str) -> dict[str, Any] | None:
    if (table := load_table(task, name)) is None:
        return None
    saved = datetime.fromtimestamp(result_path(task, f"{name}.csv").stat().st_mtime, UTC)
    fractions = table.columns.intersection(_FRACTIONS)
    return {"frame": table.fillna(""), "fractions": fractions, "saved": saved}


def _template() -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    pages.filters["percent"] = lambda fraction: f"{100 * fraction:.2f}"
    pages.filters["thousands"] = "{:,}".format
    return pages.get_template("report.html")
