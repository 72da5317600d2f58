"""Systems by name: the presets, each member alone, and a task's own."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from taskkit.errors import TaskkitError, unknown_name
from taskkit.features.lexicon import Lexicon
from taskkit.members import ready
from taskkit.members.base import Training
from taskkit.members.kinds import KINDS, NEURAL_INSTALL, Spec, check_installed
from taskkit.pipeline.asking import Reserve
from taskkit.pipeline.folds import fingerprints
from taskkit.pipeline.heldout import Members
from taskkit.pipeline.system import System
from taskkit.progress import log
from taskkit.tasks.cllda_inputs import settings_for
from taskkit.tasks.layout import SETTINGS_FILE
from taskkit.tasks.settings import listed
from taskkit.tasks.task import SAMPLE, Task
from taskkit.text.contacts import without_contacts
from taskkit.text.frequency import ENGLISH


class Preset(NamedTuple):
    """A system that every task has.

    Attributes:
        thorough: Whether it spares no time: its encoders are larger, and each reads every text.
        student: The member that it teaches.
    """

    members: tuple[str, ...]
    thorough: bool = False
    student: str | None = None


_BY_CHANCE = 0.01  # the share of texts that two unrelated collections may have in common
_BEST = ("crf", "encoder")
PRESETS = {
    "stack": Preset(("crf", "ner", "rules", "cllda")),
    "best": Preset(_BEST),
    "max": Preset(_BEST, thorough=True),
    "fast": Preset(_BEST, student="small"),
}
BUILT_IN = (*PRESETS["stack"].members, "encoder", "small", "ready")


def system_name(task: Task, asked: str | None = None) -> str:
    """The system asked for, or the task's, or the best that this install can run."""
    if name := asked or task.settings.system:
        return name
    name = "stack" if task.name == SAMPLE else "best"
    if all(KINDS[member].is_installed() for member in PRESETS[name].members):
        return name
    log.info("Using the crf system. For `stack` and `best`, run %s.", NEURAL_INSTALL)
    return "crf"


def system_of(task: Task, name: str) -> System:
    """The system of that name, with the task's settings. One that cannot run is refused."""
    settings = task.settings
    members = [*BUILT_IN, *settings.members]
    systems = {member: Preset((member,)) for member in members} | PRESETS
    systems |= {own: Preset(system.members) for own, system in settings.systems.items()}
    if name not in systems:
        raise unknown_name("system", name, systems)
    if not (preset := systems[name]).members:
        raise TaskkitError(f"{SETTINGS_FILE}: system {name} has no members. List at least one.")
    for member in preset.members:
        if member not in members:
            raise unknown_name("member", member, members, SETTINGS_FILE)
    specs = {member: specs_of(task, member, preset.thorough) for member in preset.members}
    student = Spec(preset.student, _start_for(task)) if preset.student else None
    for spec in filter(None, [student, *(first for first, *_ in specs.values())]):
        check_installed(spec.kind)
    steps = settings.stacker, settings.post, settings.metric, settings.self_training
    is_thrifty = not preset.thorough and len(specs) > 1 and not settings.encoder.models
    return System(specs, settings.folds, *steps, _reserve(specs) if is_thrifty else {}, student)


def training_of(task: Task, system: System, with_dev: bool = False) -> Training:
    """What the system learns from. The ready-made tagger, on its own, keeps its lexicon."""
    kinds = [spec.kind for specs in system.members.values() for spec in specs]
    is_alone = kinds == ["ready"] and system.post.geonames is not True
    return task.training(with_dev, Lexicon.load(ready.FOLDER) if is_alone else None)


def _start_for(task: Task) -> Path | None:
    """A student starts as the ready-made tagger, unless that has seen the task's texts."""
    if task.languages != (ENGLISH,):
        return None
    docs = map(without_contacts, [*task.train, *task.dev])
    is_seen = np.isin(fingerprints(docs), np.load(ready.FOLDER / ready.SEEN))
    return ready.FOLDER if is_seen.sum() <= _BY_CHANCE * len(is_seen) else None


def _reserve(specs: Members) -> Reserve:
    """Of several default encoders, the last is the small one. The others wait for its doubts."""
    models = [spec.settings.model for spec in specs.get("encoder", ()) if spec.kind == "encoder"]
    count = sum(model != models[-1] for model in models)
    return {"encoder": count} if count else {}


def specs_of(task: Task, member: str, thorough: bool = False) -> list[Spec]:
    """The models that make up a member. A `thorough` encoder has larger ones, and more."""
    if member in task.settings.members:
        return [_own_spec(task, member)]
    if member == "ready" and (task.folder is None or task.name == SAMPLE):  # all the known tasks
        raise TaskkitError(
            f"the ready member has seen {task.name}'s labels, so it may not run on it."
        )
    if member == "encoder":
        runs = task.settings.encoder.runs(task.folder, task.languages, thorough)
        return [Spec(member, run) for run in runs]
    if member == "cllda":
        return [Spec(member, settings_for(task, task.data))]
    return [Spec(member, getattr(task.settings, member, None))]


def _own_spec(task: Task, member: str) -> Spec:
    table = dict(task.settings.members[member])
    if "class" in table:
        return Spec(str(table.pop("class")).rpartition(":")[2], table)
    if list(table) != ["predictions"]:
        raise TaskkitError(
            f'{SETTINGS_FILE}: [members.{member}] needs either `class = "file.py:Name"` or '
            '`predictions = ["file.csv"]`.'
        )
    return Spec("outside", list(map(task.path, listed(table["predictions"]))))
