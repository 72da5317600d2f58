"""Trains a system on a task. A whole run is cached, so that a rerun is immediate."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from taskkit.doc import Doc
from taskkit.experiments.articles import article_sentences
from taskkit.pipeline.parallel import cores
from taskkit.pipeline.system import System, Trained, train_system
from taskkit.runs.run import Run, save_run
from taskkit.storage.cache import stage
from taskkit.storage.digests import code_digest, digest
from taskkit.tasks.systems import training_of
from taskkit.tasks.task import Task
from taskkit.text.contacts import without_contacts


def unlabelled_texts(task: Task, system: System) -> list[Doc]:
    """The texts that the system may self-train on."""
    sources = system.self_training.sources if system.self_training.use else ()
    return [
        without_contacts(doc)
        for source in sources
        for doc in (article_sentences(task) if source == "articles" else getattr(task, source))
    ]


def train(
    task: Task, system: System, *, with_dev: bool = False, jobs: int | None = None
) -> Trained:
    """Train `system` on the task's training split, and on its dev split if asked."""
    training = training_of(task, system, with_dev)
    if system.folds.by == "auto":
        groups = {doc.group for doc in training.docs}
        to_tag = task.test if task.files.get("test") else []
        are_new = to_tag and all(doc.group and doc.group not in groups for doc in to_tag)
        folds = replace(system.folds, by="group" if are_new and len(groups) > 1 else "text")
        system = replace(system, folds=folds)
    return train_system(system, training, jobs or cores(), unlabelled_texts(task, system))


def run(
    task: Task,
    system: System,
    splits: Sequence[str],
    with_dev: bool = False,
    jobs: int | None = None,
) -> Run:
    """Train `system` and tag the `splits`, unless the cache has that run already."""

    def build(folder: Path) -> None:
        save_run(folder, task, train(task, system, with_dev=with_dev, jobs=jobs), splits)

    folder = stage("run", digest(run_key(task, system), splits, with_dev), build)
    return Run(task, system, unlabelled_texts(task, system), folder)


def run_key(task: Task, system: System) -> str:
    """A hash of all that decides what a system learns from a task."""
    texts = unlabelled_texts(task, system)
    return digest(task.digest(), texts, task.settings, system, code_digest())
