"""Fits members, and has them predict, through the stage cache: nothing is computed twice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

import numpy as np

from taskkit.features.files import feature_files
from taskkit.features.table import Table
from taskkit.members.base import Member, Prediction, Resumable, Training
from taskkit.members.kinds import KINDS, Spec, member_class
from taskkit.members.plugins import load_plugins
from taskkit.pipeline.parallel import cores, run_all
from taskkit.progress import log, roughly, step
from taskkit.storage.cache import is_staged, stage
from taskkit.storage.digests import digest
from taskkit.storage.values import write_array
from taskkit.text.batch import Batch
from taskkit.text.bio import tags_of, types_of

_HEAVY_AT_ONCE = 2  # an encoder takes about 3 GB to train
_LONG = 60  # seconds

#: Jobs by their place in the work, and how many of them run at once.
type _Wave = tuple[dict[int, Job], int]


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
    """One member to fit on one set of documents.

    Attributes:
        title: Names it in progress messages.
        earlier: The job whose model this one resumes, if it does not start afresh.
    """

    title: str
    spec: Spec
    training: Training
    earlier: Job | None = None

    def run(self) -> OnDisk:
        """Fit the member, unless the cache has it."""
        spec, training = self.spec, replace(self.training)  # a copy, whose columns are then freed

        def build(folder: Path) -> None:
            with step(f"Training {self.title} on {len(training.docs):,} texts"):
                if self.earlier:
                    begun = cast(Resumable, self.earlier.run().load())
                    begun.resume(training, spec.settings, self.earlier.training.docs).save(folder)
                else:
                    kind = member_class(spec.kind, training.plugins)
                    kind.fit(training, spec.settings).save(folder)

        return OnDisk(spec.kind, stage("member", self.key(training), build), training.plugins)

    def key(self, training: Training | None = None) -> str:
        """Its name in the cache. `training` is a copy of its own, if one is in hand."""
        load_plugins(self.training.plugins)  # a worker process has yet to see their columns
        own = _key(self.spec, training or replace(self.training))
        return digest(self.earlier.key(), own) if self.earlier else own

    def seconds(self) -> float:
        """About how long it will take, if its kind of member can tell."""
        kind = member_class(self.spec.kind, self.training.plugins)
        seen = [self.earlier.training.docs] if self.earlier else []
        guess = getattr(kind, "seconds", None) if self.spec.kind in KINDS else None
        return float(guess(self.training, self.spec.settings, *seen)) if guess else 0.0


def fit_all(work: Sequence[Job], jobs: int) -> list[OnDisk]:
    """Run every job: the light ones first, so that a mistake in a template shows at once."""
    ranks = [job.spec.traits.heavy + bool(job.earlier) for job in work]
    waves = [_wave({i: work[i] for i, r in enumerate(ranks) if r == n}, jobs) for n in range(3)]
    _say_how_long(waves)
    fitted: dict[int, OnDisk] = {}
    for wave, width in waves:
        fitted |= zip(wave, run_all(Job.run, list(wave.values()), width), strict=True)
    return [fitted[i] for i in range(len(work))]


def _wave(work: dict[int, Job], jobs: int) -> _Wave:
    # Rounding depends on the number of threads, so that must not depend on `jobs`.
    is_heavy = any(job.spec.traits.heavy for job in work.values())
    at_once = min(len(work), _HEAVY_AT_ONCE) if is_heavy else max(len(work), 1)
    threads = max(1, cores() // at_once) if is_heavy else 1
    ready = {i: replace(j, training=replace(j.training, threads=threads)) for i, j in work.items()}
    return ready, min(jobs, at_once)


def _say_how_long(waves: Sequence[_Wave]) -> None:
    def seconds(is_due: Callable[[Job], bool]) -> float:
        times = [([job.seconds() for job in w.values() if is_due(job)], n) for w, n in waves]
        return sum(max([sum(each) / width, *each]) for each, width in times)

    # Looking in the cache means reading every text, so a short run does not.
    is_long = seconds(lambda _: True) > _LONG
    if is_long and (left := seconds(lambda job: not is_staged("member", job.key()))) > _LONG:
        log.info("Training will take about %s on this machine.", roughly(left))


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
