"""Fits members, and has them predict, through the stage cache: nothing is computed twice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from taskkit.features.files import feature_files
from taskkit.features.table import Table
from taskkit.members.base import Member, Prediction, Training
from taskkit.members.kinds import Spec, member_class
from taskkit.members.plugins import load_plugins
from taskkit.pipeline.parallel import cores, run_all
from taskkit.progress import step
from taskkit.storage.cache import stage
from taskkit.storage.digests import digest
from taskkit.storage.values import write_array
from taskkit.text.batch import Batch
from taskkit.text.bio import tags_of, types_of

_HEAVY_AT_ONCE = 2  # an encoder takes about 3 GB to train


@dataclass(frozen=True)
class OnDisk:
    """A member that is saved in `folder`, so that training need not hold every fold's in memory."""

    kind: str
    folder: Path
    plugins: tuple[Path, ...] = ()

    def load(self) -> Member:
        """The member itself, read anew."""
        return member_class(self.kind, self.plugins).load(self.folder)

    def predict(self, table: Table) -> Prediction:
        """The member's prediction, from the cache if it has seen these texts before."""

        def build(folder: Path) -> None:
            for name, array in self.load().predict(table)._asdict().items():
                if array is not None:
                    write_array(folder / f"{name}.npy", array)

        folder = stage("prediction", digest(self.folder.name, _as_seen(table.batch)), build)
        return Prediction(**{path.stem: np.load(path) for path in folder.glob("[!.]*.npy")})


@dataclass(frozen=True)
class Job:
    """One member to fit on one set of documents. `title` names it in progress messages."""

    title: str
    spec: Spec
    training: Training

    def run(self) -> OnDisk:
        """Fit the member, unless the cache has it."""
        spec, training = self.spec, replace(self.training)  # a copy, whose columns are then freed
        load_plugins(training.plugins)  # a worker process has yet to see their columns

        def build(folder: Path) -> None:
            with step(f"Training {self.title} on {len(training.docs):,} texts"):
                member_class(spec.kind, training.plugins).fit(training, spec.settings).save(folder)

        folder = stage("member", _key(spec, training), build)
        return OnDisk(spec.kind, folder, training.plugins)


def fit_all(work: Sequence[Job], jobs: int) -> list[OnDisk]:
    """Run every job: the light ones first, so that a mistake in a template shows at once."""
    light = [i for i, job in enumerate(work) if not job.spec.traits.heavy]
    heavy = [i for i, job in enumerate(work) if job.spec.traits.heavy]
    # Rounding depends on the number of threads, so that must not depend on `jobs`.
    heavy_at_once = min(len(heavy) or 1, _HEAVY_AT_ONCE)
    fitted: dict[int, OnDisk] = {}
    for wave, width, threads in (
        (light, jobs, 1),
        (heavy, min(jobs, heavy_at_once), max(1, cores() // heavy_at_once)),
    ):
        ready = [
            replace(work[i], training=replace(work[i].training, threads=threads)) for i in wave
        ]
        fitted |= zip(wave, run_all(Job.run, ready, min(width, len(wave) or 1)), strict=True)
    return [fitted[i] for i in range(len(work))]


def _key(spec: Spec, training: Training) -> str:
    """A hash of just what this kind of member reads, so that other changes leave it cached."""
    traits, batch = spec.traits, training.table.batch
    inputs = [getattr(training, field) for field in traits.reads]
    if traits.files:
        inputs.append(feature_files(traits.files, training.features))
    if spec.kind == "crf":
        inputs.append(training.templates(spec.settings.templates))
    labels = tags_of(batch), types_of(batch, training.types)
    return digest(spec, training.seed, _as_seen(batch), labels, inputs, traits.code_digest())


def _as_seen(batch: Batch) -> object:
    docs = [(d.id, d.text, d.author_location, d.group, d.tokens) for d in batch.docs]
    return docs, batch.starts, batch.ends
