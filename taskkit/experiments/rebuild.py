"""Makes a submission again from its record."""

from dataclasses import replace
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.experiments.submit import answer
from taskkit.experiments.training import unlabelled_texts
from taskkit.progress import log
from taskkit.runs import provenance
from taskkit.runs.records import Record
from taskkit.runs.results import new_result
from taskkit.tasks.systems import system_of
from taskkit.tasks.task import Task


def rebuild(
    task: Task, record: Record, output: Path | None = None, jobs: int | None = None
) -> Path:
    """Run with the record's settings and templates. A result that differs from it is an error."""
    request = record.request
    output = output or new_result(task, "rebuilt") / (record.name + request.suffix)
    task.check_not_input(output)
    settings = provenance.restored(record.facts["settings"], task.settings, str(record.folder))
    task = replace(task, settings=settings, features=record.folder / "features")

    if changed := "; ".join(changes(task, record)):
        log.warning("Changed since %s was recorded: %s.", record.name, changed)
    answer(task, request, output, jobs)
    if output.read_bytes() != record.submission.read_bytes():
        cause = (
            f"Restore what has changed: {changed}"
            if changed
            else "No recorded input has changed, but other hardware can round differently"
        )
        raise TaskkitError(f"{output} differs from the original, {record.submission}. {cause}.")
    return output


def changes(task: Task, record: Record) -> list[str]:
    """The inputs and libraries that are not as the record has them."""
    system = system_of(task, record.request.system)
    then = record.facts["hashes"]
    now = provenance.hashes(task, system, unlabelled_texts(task, system))
    changed = (name for name in then | now if then.get(name) != now.get(name))
    inputs = [f"the {name}" for name in changed if name not in record.incomparable]
    then, now = record.facts["versions"], provenance.versions()
    return inputs + [f"{n} {then[n]} is now {now[n]}" for n in now if then.get(n, now[n]) != now[n]]
