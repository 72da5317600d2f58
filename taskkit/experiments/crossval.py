"""Scores a system on parts of the training split that it did not train on."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import pandas as pd

from taskkit.doc import Doc, without_labels
from taskkit.errors import TaskkitError
from taskkit.experiments.training import train
from taskkit.pipeline.folds import Fold, partition
from taskkit.pipeline.parallel import cores, run_all
from taskkit.pipeline.system import System
from taskkit.scoring import row_counts, score
from taskkit.scoring.significance import interval
from taskkit.tasks.systems import system_of
from taskkit.tasks.task import Task

FOLDS = 5


@dataclass(frozen=True)
class _FoldTask(Task):
    """A task whose test split is a fold, so that every choice is made without that fold."""

    fold: Fold = Fold([], [])

    @property
    def train(self) -> list[Doc]:
        return self.fold.train

    @property
    def test(self) -> list[Doc]:
        return without_labels(self.fold.held_out)


def cross_validate(
    task: Task, name: str, folds: int | None = None, by_group: bool = False, jobs: int | None = None
) -> pd.DataFrame:
    """Scores for each fold, and then for all together. `low` and `high` bound mean F.

    `by_group` holds out whole groups: one at a time, unless there are to be fewer `folds`.
    """
    system, docs, jobs = system_of(task, name), task.train, jobs or cores()
    if by_group and (loose := next((doc for doc in docs if not doc.group), None)):
        raise TaskkitError(
            f"id {loose.id} of the training split has no group. Add an `event` column, "
            "or give each event a file of its own under [files] in task.toml."
        )
    count = folds or (len(docs) if by_group else FOLDS)
    parts = partition(docs, count, task.settings.seed, by_group=by_group)
    groups = (", ".join(sorted({doc.group for doc in part.held_out})) for part in parts)
    titles = list(groups) if by_group else [f"fold {n + 1}" for n in range(len(parts))]
    for title, part in zip(titles, parts, strict=True):
        if not any(doc.locations for doc in part.train):
            raise TaskkitError(f"without {title}, no location is left to train on. Label more.")

    task = task.with_settings(language=task.languages)
    fields = vars(replace(task, files={**task.files, "test": task.files["train"]}))
    work = [_FoldTask(**fields, fold=part) for part in parts]
    # An encoder takes gigabytes, so its folds take turns and share the cores within each.
    is_heavy = any(spec.traits.heavy for specs in system.members.values() for spec in specs)
    across, within = (1, jobs) if is_heavy else (min(jobs, len(work)), 1)
    answers = list(run_all(partial(_tag_fold, system, within), work, across))

    gold = [part.held_out for part in parts]
    rows = list(map(_scores, titles, gold, answers))
    rows.append(_scores("all", [*chain(*gold)], [*chain(*answers)]))
    table = pd.DataFrame(rows).assign(system=name)
    return table.drop(
        columns=list({"wer", "span_f", "typed_f"} - {task.settings.metric.replace("-", "_")})
    )


def _tag_fold(system: System, jobs: int, task: Task) -> list[Doc]:
    return train(task, system, jobs=jobs).tagger.tag(task.test)


def _scores(title: str, gold: list[Doc], answers: list[Doc]) -> dict[str, object]:
    # Unlike a submission, a training split may repeat an id.
    gold, answers = (
        [replace(d, id=str(n)) for n, d in enumerate(side)] for side in (gold, answers)
    )
    scores = score(gold, answers)
    low, high = interval(row_counts(gold, answers, "mean-f"))
    named = {key: getattr(scores, key) for key in ("rows", "precision", "recall", "f", "mean_f")}
    others = {"wer": scores.wer, "span_f": scores.strict_f}
    others["typed_f"] = scores.typed_f if scores.types else scores.strict_f
    return {"held_out": title, **named, "low": low, "high": high, **others}
