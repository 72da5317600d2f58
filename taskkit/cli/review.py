"""Subcommands that compare runs and submissions, and look into them."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from taskkit.choices import Metric
from taskkit.cli.options import Data, Jobs, Json, Optimised, Scheduler, SystemName, TaskName, Types
from taskkit.cli.printing import print_rows, print_table
from taskkit.progress import log

app = Typer()

_RUN = "A run's name or folder, or a system's name for its latest run."


@app.command()
def leaderboard(
    gold: Annotated[str, Argument(help="A solution file, or a task to rank its runs on dev.")],
    files: Annotated[list[Path] | None, Argument(help="Submissions, or folders of them.")] = None,
    format: Annotated[
        Literal["table", "csv", "markdown", "latex", "json"],
        Option(case_sensitive=False, help="What to print."),
    ] = "table",
    as_json: Json = False,
    metric: Annotated[Metric | None, Option(help="The score to rank by.")] = None,
    public: Annotated[
        float, Option(min=0, max=1, help="The share of public rows, if there is no Usage column.")
    ] = 0.5,
    seed: Annotated[int, Option(help="Chooses those rows.")] = 0,
    task: Annotated[str | None, Option(help="Rank this task's recorded submissions too.")] = None,
    location_types: Types = None,
    data: Data = None,
) -> None:
    """Rank submissions by private score, with intervals and tests between neighbours."""
    from taskkit.experiments.standings import standings
    from taskkit.report.boards import render_board
    from taskkit.scoring.solution import Split

    split = Split(public, seed)
    table = standings(
        gold,
        files or (),
        split,
        metric=metric,
        runs_of=task,
        data=data,
        location_types=location_types or (),
    )
    print(render_board(table, "json" if as_json else format))


@app.command()
def crossval(
    task: TaskName,
    system: SystemName = None,
    metric: Optimised = None,
    folds: Annotated[int | None, Option(min=2, help="5, or one for each group.")] = None,
    by_group: Annotated[bool, Option("--by-group", help="Hold out whole events.")] = False,
    as_json: Json = False,
    location_types: Types = None,
    data: Data = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Score a system by k-fold or leave-one-group-out on the training split."""
    from taskkit.experiments.crossval import cross_validate
    from taskkit.runs.results import save_table
    from taskkit.tasks.systems import system_name
    from taskkit.tasks.task import Task

    opened = Task.open(task, data, location_types=location_types, metric=metric)
    table = cross_validate(opened, system_name(opened, system), folds, by_group, jobs)
    if as_json:
        print_rows(table)
    else:
        print_table(table.drop(columns="system").set_index("held_out").rename_axis(None))
    log.info("Wrote %s", save_table(opened, "crossval-groups" if by_group else "crossval", table))


@app.command()
def rebuild(
    task: TaskName,
    run: Annotated[str, Argument(help=_RUN)] = "latest",
    output: Annotated[Path | None, Option("--output", "-o", help="The file to write.")] = None,
    data: Data = None,
    jobs: Jobs = None,
) -> None:
    """Make a submission again from its record, and check that it is the same."""
    from taskkit.experiments.rebuild import rebuild
    from taskkit.runs.records import find_record
    from taskkit.tasks.task import Task

    opened = Task.open(task, data)
    record = find_record(opened, run)
    rebuilt = rebuild(opened, record, output, jobs)
    print(f"{rebuilt} is identical to the submission of {record.name}.")


@app.command()
def report(
    task: TaskName,
    run: Annotated[str | None, Option(help=_RUN)] = None,
    against: Annotated[list[str] | None, Option(help="A run to compare it with.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="The file to write.")] = None,
    location_types: Types = None,
    data: Data = None,
) -> None:
    """Write one HTML file with a task's scores and every dev error. It trains nothing."""
    from taskkit.report.page import write_report
    from taskkit.tasks.task import Task

    log.info(
        "Wrote %s",
        write_report(
            Task.open(task, data, location_types=location_types), run, against or (), output
        ),
    )
