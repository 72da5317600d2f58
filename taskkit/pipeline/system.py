"""Trains a system: the ALTA paper's method from start to finish."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from taskkit.doc import without_labels
from taskkit.members.base import Prediction, Training
from taskkit.members.crf import Crf, CrfSettings
from taskkit.members.kinds import Spec
from taskkit.pipeline.fitting import Fitted, Job, fit_all
from taskkit.pipeline.folds import Fold, FoldSettings, make_folds
from taskkit.pipeline.postprocessing import PostProcessing, Switches, choose_steps, profile_names
from taskkit.pipeline.stacking import STACKER, concatenate, cross_predict, stacker_inputs
from taskkit.pipeline.tagger import Tagger
from taskkit.scoring.gains import Gain

#: For each member, the models to average: one as a rule, more for several seeds or encoders.
Members = Mapping[str, Sequence[Spec]]
Models = dict[str, list[Fitted]]


@dataclass(frozen=True)
class System:
    """What to train. A system of one member has no stacker, and holds nothing out."""

    members: Members
    folds: FoldSettings = FoldSettings()
    stacker: CrfSettings = STACKER
    post: Switches = Switches()
    metric: str = "mean-f"


@dataclass(frozen=True)
class Trained:
    """A tagger, and the held-out gain of each step that was left to `auto`."""

    tagger: Tagger
    gains: Mapping[str, Gain] = field(default_factory=dict)

    def choices(self) -> list[str]:
        """A line on each choice, for the user."""
        return [
            f"{step} is {'on' if gain.is_clear else 'off'}: {gain} points on held-out text"
            for step, gain in self.gains.items()
        ]


def train_system(system: System, training: Training, jobs: int = 1) -> Trained:
    post = PostProcessing(system.post.set_to(True), profile_names(training.docs))
    folds = (
        make_folds(training.docs, system.folds, training.seed) if len(system.members) > 1 else []
    )
    members, fold_members = fit_members(system.members, training, folds, jobs)
    if not folds:
        return Trained(Tagger(training.lexicon, members, post=post.trimmed()))

    held_out = replace(training, docs=[doc for fold in folds for doc in fold.held_out])
    opinions = held_out_predictions(fold_members, training, folds)
    inputs = stacker_inputs(opinions.values())
    stacker = Crf.fit(held_out, system.stacker, inputs)

    stacked = cross_predict(held_out, system.stacker, inputs)
    options = system.post.set_to("auto")
    post, gains = choose_steps(post, options, held_out.table, stacked, opinions, system.metric)
    return Trained(Tagger(training.lexicon, members, stacker, post.trimmed()), gains)


def fit_members(
    members: Members, training: Training, folds: Sequence[Fold], jobs: int
) -> tuple[Models, list[Models]]:
    """The models that will tag, and those of each fold.

    A cheap member is fitted once more on all the data; a costly one averages its folds' models.
    """
    parts = {f", fold {number}": fold.train for number, fold in enumerate(folds, 1)}
    plan = [
        (name, part, Job(name + part, spec, replace(training, docs=docs)))
        for name, specs in members.items()
        for spec in specs
        for part, docs in (
            parts if folds and spec.traits.costly else {"": training.docs} | parts
        ).items()
    ]
    models: dict[str, Models] = {part: {name: [] for name in members} for part in ("", *parts)}
    for (name, part, job), fitted in zip(
        plan, fit_all([job for *_, job in plan], jobs), strict=True
    ):
        models[part][name].append(fitted)
        if part and job.spec.traits.costly:
            models[""][name].append(fitted)
    return models.pop(""), list(models.values())


def held_out_predictions(
    fold_members: Sequence[Models], training: Training, folds: Sequence[Fold]
) -> dict[str, Prediction]:
    """Each member's predictions for the folds' held-out texts, from models that never saw them."""
    taggers = [Tagger(training.lexicon, members) for members in fold_members]
    asked = [
        tagger.ask_members(tagger.table(without_labels(fold.held_out)))
        for tagger, fold in zip(taggers, folds, strict=True)
    ]
    return {name: concatenate(answers[name] for answers in asked) for name in asked[0]}
