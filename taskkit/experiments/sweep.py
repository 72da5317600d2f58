"""Scores one setting at several values. Self-training's threshold gives the paper's Table 3."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from taskkit.doc import without_labels
from taskkit.errors import TaskkitError
from taskkit.experiments.training import run_key, train, unlabelled_texts
from taskkit.pipeline.parallel import cores, run_all
from taskkit.scoring import row_counts, score
from taskkit.scoring.metrics import Counts, ratio
from taskkit.scoring.significance import LEVEL, interval, p_value
from taskkit.storage.cache import stage
from taskkit.storage.settings import from_table
from taskkit.storage.values import read_json, write_array, write_json
from taskkit.tasks.settings import Settings
from taskkit.tasks.systems import system_name, system_of
from taskkit.tasks.task import Task

THRESHOLDS = ("0.70", "0.80", "0.90", "0.95")

#: Values for settings, by dotted name.
Change = Mapping[str, Any]


@dataclass(frozen=True)
class Sweep:
    """A row for each value, with `low` and `high` as a 95% interval of the column `metric`.

    Attributes:
        winner: The lines of `task.toml` that give the best row, if it beats every other by more
            than chance, in a paired test.
        leaders: The positions of the best row, and of those that it does not beat so.
    """

    table: pd.DataFrame
    metric: str
    winner: str | None
    leaders: list[int]

    def labelled(self) -> pd.DataFrame:
        """The table, indexed by each value as text."""
        name = self.table.columns[0]
        labels = ["none" if value is None else str(value) for value in self.table[name]]
        return self.table.drop(columns=name).set_index(pd.Index(labels, name=name))

    def verdict(self) -> str:
        """What the user should make of it."""
        if self.winner:
            return f"To use the winner, put this in task.toml:\n\n{self.winner}"
        tied = ", ".join(self.labelled().index[self.leaders])
        if len(self.table) == 1:
            return f"There is no winner: {tied} was the only value tried."
        return f"There is no winner: these are within noise of the best row: {tied}."


def sweep(
    task: Task,
    system: str | None = None,
    setting: str | None = None,
    values: Sequence[str] = (),
    jobs: int | None = None,
    method: str | None = None,
) -> Sweep:
    """Train with each of `values`, written as in TOML, and score on dev.

    Without a `setting`, they are thresholds for a `method` of self-training: the task's if it names
    one, and otherwise the paper's.
    """
    name, tried = system_name(task, system), list(map(_parsed, values or THRESHOLDS))
    task.split("dev")
    if setting and not values:
        raise TaskkitError(f"say which values of {setting} to try, with --values.")
    if setting and method:
        raise TaskkitError("--method is for a sweep of thresholds. Leave it out with --setting.")
    own = task.settings.self_training
    method = method or own.method or ("agreement" if own.distil else "paper")
    changes: list[Change] = [{setting: value} for value in tried] if setting else []
    if not setting:
        changes += [
            {"self_training.use": False} | ({"self_training.distil": False} if own.distil else {})
        ]
        used = {"self_training.use": True, "self_training.method": method}
        changes += [used | {"self_training.threshold": threshold} for threshold in tried]
        tried.insert(0, None)
    variants = [_changed(task, change) for change in changes]
    if not setting:
        _check_can_self_train(variants[-1], name)

    # The first row fits, on all cores, whatever the rows share.
    rows = [_row(variants[0], name, jobs)]
    rows += run_all(partial(_row, name=name, jobs=1), variants[1:], jobs or cores())
    table = pd.DataFrame(row for row, _ in rows)
    if not setting:
        table.insert(0, "method", ["none"] + [method] * (len(rows) - 1))
    table.insert(0, setting or "threshold", pd.Series(tried, dtype=object))
    metric = task.settings.metric.replace("-", "_")
    best = int(table[metric].argmin() if metric == "wer" else table[metric].argmax())
    leaders = [n for n, (_, counts) in enumerate(rows) if p_value(rows[best][1], counts) >= LEVEL]
    winner = _as_toml(changes[best]) if len(leaders) == 1 < len(rows) else None
    return Sweep(table, metric, winner, leaders)


def _row(task: Task, name: str, jobs: int | None) -> tuple[dict[str, Any], Counts]:
    """One row of the table, and the counts behind its metric for each dev text."""
    system = system_of(task, name)

    def build(folder: Path) -> None:
        trained = train(task, system, jobs=jobs)
        answers = trained.tagger.tag(without_labels(task.dev))
        scores, counts = score(task.dev, answers), row_counts(task.dev, answers, system.metric)
        row: dict[str, float] = {"rounds": trained.rounds, "added": trained.added}
        row |= {key: getattr(scores, key) for key in ("precision", "recall", "f", "mean_f")}
        row[system.metric.replace("-", "_")] = ratio(*counts.sum(axis=0))
        row["low"], row["high"] = interval(counts)
        write_json(folder / "row.json", row)
        write_array(folder / "counts.npy", counts)

    folder = stage("sweep", run_key(task, system), build)
    return dict(read_json(folder / "row.json")), np.load(folder / "counts.npy")


def _check_can_self_train(task: Task, name: str) -> None:
    system = system_of(task, name)
    if "crf" not in system.members:
        raise TaskkitError(f"self-training retrains the crf member, which {name} does not have.")
    if not unlabelled_texts(task, system):
        raise TaskkitError(
            f"{task.name} has no text to self-train on. Add unlabelled.csv, run `taskkit fetch`, "
            'or, if the rules allow, set `sources = ["test"]` under [self_training] in task.toml.'
        )


def _changed(task: Task, change: Change) -> Task:
    """The values are set together, since one may be valid only with another."""
    table: dict[str, Any] = {}
    for name, value in change.items():
        *tables, key = name.split(".")
        reduce(lambda outer, inner: outer.setdefault(inner, {}), tables, table)[key] = value
    return replace(task, settings=from_table(Settings, table, "the sweep", task.settings))


def _parsed(value: str) -> Any:
    """A number (`.7` too), true or false; anything else is text."""
    try:
        return tomllib.loads(f"value = {'0' * value.startswith('.')}{value}")["value"]
    except tomllib.TOMLDecodeError:
        return value


def _as_toml(change: Change) -> str:
    table = next(iter(change)).rpartition(".")[0]
    lines = [f"{name.rpartition('.')[2]} = {json.dumps(value)}" for name, value in change.items()]
    return "\n".join([f"[{table}]", *lines] if table else lines)
