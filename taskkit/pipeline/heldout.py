"""Fits members so that each has predictions on text that it did not train on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import without_labels
from taskkit.features.table import Table
from taskkit.members.base import Training
from taskkit.members.kinds import Spec
from taskkit.pipeline.asking import Reserve, ask
from taskkit.pipeline.fitting import Job, OnDisk, fit_all
from taskkit.pipeline.folds import Fold
from taskkit.pipeline.stacking import Answered, concatenate
from taskkit.pipeline.typer import Typer, fit_typer
from taskkit.text.bio import Segments

#: For each member, the models to average: one as a rule, more for several seeds or encoders.
Members = Mapping[str, Sequence[Spec]]
Models = dict[str, list[OnDisk]]


@dataclass(frozen=True)
class HeldOut:
    """The folds of `whole`, and the members fitted on each."""

    whole: Training
    folds: Sequence[Fold]
    models: Sequence[Models]
    reserve: Reserve = field(default_factory=dict)

    @cached_property
    def answered(self) -> Answered:
        """All the held-out texts, and what the models that never saw them make of them."""
        asked = []
        for fold, models in zip(self.folds, self.models, strict=True):
            table = Table.of(without_labels(fold.held_out), self.whole.lexicon)
            asked.append(ask(table, models, self.reserve))
        docs = [doc for fold in self.folds for doc in fold.held_out]
        opinions = {name: concatenate(answers[name] for answers in asked) for name in asked[0]}
        return Answered(replace(self.whole, docs=docs), opinions)

    @cached_property
    def fold_numbers(self) -> Array:
        """The fold that each of those texts is held out of."""
        return np.repeat(np.arange(len(self.folds)), [len(fold.held_out) for fold in self.folds])

    @cached_property
    def typers(self) -> list[Typer | None]:
        """Each fold's typer, if there are types."""
        return [fit_typer(replace(self.whole, docs=fold.train)) for fold in self.folds]

    def typing(self, segments: Segments) -> Array:
        """The types of segments of those texts, each from the typer that never saw its text."""
        table, opinions = self.answered.table, self.answered.opinions
        folds = self.fold_numbers[table.batch.owners[segments.starts]]
        chances = np.zeros((len(folds), len(self.whole.types)))
        for number, typer in enumerate(filter(None, self.typers)):
            own = Segments(*(edges[folds == number] for edges in segments))
            chances[folds == number] = typer.chances(table, opinions.values(), own)
        return chances


def fit_members(
    members: Members, training: Training, folds: Sequence[Fold], jobs: int
) -> tuple[Models, HeldOut]:
    """The models that will tag, and those of each fold.

    A cheap member is fitted once more on all the data, and a costly one averages its folds' models.
    One that resumes has a single fold, and its model goes on to learn from the held-out text.
    """
    final: Models = {name: [] for name in members}
    per_fold: list[Models] = [{name: [] for name in members} for _ in folds]
    plan: list[tuple[Job, list[list[OnDisk]]]] = []  # each job, and the lists that its model joins
    for name, specs in members.items():
        for number, spec in enumerate(specs, 1):
            title, traits = f"{name} {number} of {len(specs)}" if specs[1:] else name, spec.traits
            if not (folds and (traits.costly or traits.resumes)):
                plan.append((Job(title, spec, training), [final[name]]))
            for count, (fold, models) in enumerate(zip(folds, per_fold, strict=True), 1):
                job = Job(f"{title}, fold {count}", spec, replace(training, docs=fold.train))
                plan.append((job, [models[name], *([final[name]] if traits.costly else [])]))
                if traits.resumes:
                    rest = replace(training, docs=fold.held_out)
                    plan.append((Job(f"{title} further", spec, rest, job), [final[name]]))
    for (_, lists), fitted in zip(plan, fit_all([job for job, _ in plan], jobs), strict=True):
        for joined in lists:
            joined.append(fitted)
    return final, HeldOut(training, folds, per_fold)
