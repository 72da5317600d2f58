"""Trains a system: the ALTA paper's method from start to finish."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from taskkit.doc import Doc
from taskkit.members.base import Training
from taskkit.members.crf import CrfSettings
from taskkit.members.kinds import Spec
from taskkit.pipeline.asking import Reserve
from taskkit.pipeline.folds import FoldSettings, make_folds
from taskkit.pipeline.heldout import Members, fit_members
from taskkit.pipeline.matching import profile_names
from taskkit.pipeline.postprocessing import PostProcessing, Switches, choose_steps
from taskkit.pipeline.selftraining import SelfTrainer, SelfTraining, usable
from taskkit.pipeline.stacking import STACKER, Stacker, cross_predict
from taskkit.pipeline.tagger import Tagger
from taskkit.pipeline.teaching import labelled_by, teach
from taskkit.pipeline.typer import fit_typer
from taskkit.progress import log
from taskkit.scoring.gains import Gain


@dataclass(frozen=True)
class System:
    """What to train. A system of one member has no stacker.

    Attributes:
        student: A member that the rest of the system teaches, and that then tags alone.
    """

    members: Members
    folds: FoldSettings = FoldSettings()
    stacker: CrfSettings = STACKER
    post: Switches = Switches()
    metric: str = "mean-f"
    self_training: SelfTraining = SelfTraining()
    reserve: Reserve = field(default_factory=dict)
    student: Spec | None = None

    @property
    def switches(self) -> Switches:
        """`post`, as the metric settles it."""
        return self.post.for_metric(self.metric)

    def fixed_steps(self, training: Training) -> PostProcessing:
        """The post-processing that is not left to be chosen."""
        profiles = profile_names(training.docs)
        return PostProcessing(self.switches.set_to(True), profiles, self.metric == "typed-f")


@dataclass(frozen=True)
class Trained:
    """A tagger, the held-out gain of each step left to `auto`, and what self-training did."""

    tagger: Tagger
    gains: Mapping[str, Gain] = field(default_factory=dict)
    rounds: int = 0
    added: int = 0

    def choices(self) -> list[str]:
        """A line on each choice, for the user."""
        used = {step for step, gain in self.gains.items() if gain.is_clear} | {
            *self.tagger.post.steps
        }
        return [
            f"{step} is {'on' if step in used else 'off'}: {gain} points on held-out text"
            for step, gain in self.gains.items()
        ]


def train_system(
    system: System, training: Training, jobs: int = 1, unlabelled: Sequence[Doc] = ()
) -> Trained:
    """The system or, if it has one, the student that it has taught."""
    if not system.student:
        return _stacked(system, training, jobs, unlabelled)
    if pool := usable(unlabelled, training, system.self_training):
        teacher = _stacked(system, training, jobs, unlabelled).tagger
        training = replace(training, taught=labelled_by(teacher, pool))
    else:
        log.info("There is no unlabelled text for a teacher to label, so none is trained.")
    return Trained(teach(system.student, training, system.fixed_steps(training)))


def _stacked(system: System, training: Training, jobs: int, unlabelled: Sequence[Doc]) -> Trained:
    """Fit the members, stack them, choose the post-processing, learn the types, and self-train."""
    is_stack = len(system.members) > 1
    pool = usable(unlabelled, training, system.self_training) if "crf" in system.members else []
    folds = make_folds(training.docs, system.folds, training.seed) if is_stack or pool else []
    if any(spec.traits.resumes for specs in system.members.values() for spec in specs):
        folds = folds[:1]
    members, held = fit_members(system.members, training, folds, jobs)
    held = replace(held, reserve=system.reserve)

    post, stacker, gains = system.fixed_steps(training), None, dict[str, Gain]()
    if is_stack:
        stacker = Stacker.fit(held.answered, system.stacker)
        stacked = cross_predict(held.answered, system.stacker)
        typing = held.typing if post.types_count and training.types else None
        answered = held.answered.table, stacked, held.answered.opinions
        options = system.switches.set_to("auto")
        post, gains = choose_steps(post, options, *answered, system.metric, typing)
    tagger = Tagger(training.lexicon, members, stacker, post.trimmed(), fit_typer(training))
    tagger = replace(tagger, reserve=system.reserve)
    if not pool:
        return Trained(tagger, gains)

    trainer = SelfTrainer(tagger, held.answered, system.members["crf"][0], system.self_training)
    if system.self_training.use == "auto":
        by_group = system.folds.by == "group"
        gains["self_training"] = trainer.held_out_gain(
            held, pool, by_group, system.stacker, system.metric
        )
        if not gains["self_training"].is_clear:
            return Trained(tagger, gains)
    tagger, rounds, added = trainer.teach(training, pool)
    return Trained(tagger, gains, rounds, added)
