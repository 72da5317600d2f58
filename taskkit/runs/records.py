"""Every submission's record: a sealed folder that no later run replaces."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock

from taskkit.doc import Doc
from taskkit.errors import TaskkitError, unknown_name
from taskkit.formats.writing import suffix_of
from taskkit.runs import provenance
from taskkit.runs.evidence import EVIDENCE, member_file, read_tagged
from taskkit.runs.results import new_result, result_path
from taskkit.runs.run import Run
from taskkit.scoring import Scores
from taskkit.scoring.pairing import in_gold_order
from taskkit.storage.atomic import writing
from taskkit.storage.digests import digest, folder_digests
from taskkit.storage.sealed import FORMAT_VERSION, Seal, sealing
from taskkit.storage.values import read_json
from taskkit.tasks.task import Task

KIND = "record"
_LATEST = "latest"


@dataclass(frozen=True)
class Request:
    """What `submit` was asked for."""

    system: str
    split: str
    format: str
    with_dev: bool

    @property
    def suffix(self) -> str:
        """The suffix of the submission's file."""
        return suffix_of(self.format)


@dataclass(frozen=True)
class Record:
    """A record's folder, which is read only as far as it is asked about."""

    folder: Path

    @property
    def name(self) -> str:
        """The system's name and a short hash, such as `crf-8babab71`."""
        return self.folder.name

    @cached_property
    def facts(self) -> dict[str, Any]:
        """The contents of `record.json`, once the folder is seen to be as it was written."""
        return dict(read_json(self._seal.folder / "record.json"))

    @cached_property
    def _seal(self) -> Seal:
        return Seal.of(self.folder, KIND)

    @property
    def incomparable(self) -> tuple[str, ...]:
        """The inputs that it hashed in another way than a new record would."""
        is_old = self._seal.version < FORMAT_VERSION
        return ("gazetteer", "unlabelled text") if is_old else ()

    @property
    def made(self) -> str:
        """When, or nothing if the record is damaged: whoever goes on to use it is told so."""
        try:
            return str(self.facts["made"])
        except TaskkitError:
            return ""

    @property
    def request(self) -> Request:
        """What the run was asked for."""
        return Request(**self.facts["request"])

    @property
    def submission(self) -> Path:
        """Its own copy of the submission."""
        return self.folder / f"submission{self.request.suffix}"

    @cached_property
    def evidence(self) -> dict[str, Any]:
        """What `save_evidence` wrote. Only a run with a dev score has it."""
        return dict(read_json(self.folder / EVIDENCE))

    def dev_answers(self, dev: list[Doc]) -> list[Doc]:
        """The run's answers, if they are for the tweets that are in `dev` now."""
        if not self.facts["dev"]:
            cause = "trained on dev" if self.request.with_dev else "had no dev split"
            raise TaskkitError(f"{self.name} {cause}, so it has no dev score.")
        answers = read_tagged(self.folder / "dev.jsonl")
        if {(d.id, d.text) for d in answers} != {(d.id, d.text) for d in dev}:
            raise TaskkitError(f"{self.name} tagged other dev tweets. Submit it again.")
        return in_gold_order(dev, answers)

    def member_answers(self, dev: list[Doc]) -> dict[str, list[Doc]]:
        """Each member's answers in the order of `dev`, if the run has several members."""
        return {
            name: in_gold_order(dev, read_tagged(self.folder / member_file(number)))
            for number, name in enumerate(self.evidence["members"])
        }

    def differences(self, later: Record) -> list[str]:
        """What was changed to make the `later` run: `crf.c2: 5.0 → 1.0`, or an input's name."""
        (then, old), (now, new) = self._recipe(), later._recipe()
        unsaid = {"members", *{*self.incomparable} ^ {*later.incomparable}}
        return [
            f"{key}: {then.get(key, 'unset')} → {now.get(key, 'unset')}"
            for key in then | now
            if then.get(key) != now.get(key)
        ] + [name for name in old | new if old.get(name) != new.get(name) and name not in unsaid]

    def _recipe(self) -> tuple[dict[str, Any], dict[str, str]]:
        settings = dict(_flattened(self.facts["settings"] | {"system": self.request.system}))
        files = folder_digests(self.folder / "features")
        return settings, self.facts["hashes"] | {f"features/{n}": d for n, d in files.items()}


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def keep(run: Run, request: Request, submission: Path, dev: Scores | None) -> Record:
    """Record a run and its `submission`, unless the same has been recorded already."""
    task = run.task

    def build(folder: Path) -> None:
        shutil.copyfile(submission, folder / f"submission{request.suffix}")
        for file in [*run.folder.glob("dev*.jsonl"), *run.folder.glob(EVIDENCE)]:
            shutil.copyfile(file, folder / file.name)
        provenance.copy_features(task.features, folder / "features")
        facts = {
            "task": task.name,
            "made": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "request": asdict(request),
            "seed": task.settings.seed,
            "dev": dev and dev.as_dict(),
            "choices": run.choices,
            "hashes": provenance.hashes(task, run.system, run.unlabelled),
            "versions": provenance.versions(),
            "settings": provenance.shareable(task.settings),
        }
        (folder / "record.json").write_text(json.dumps(facts, indent=2) + "\n", encoding="utf-8")

    stem, key = re.sub(r"[^\w-]", "_", request.system), digest(run.folder.name, request, submission)
    folder = new_result(task, "runs") / f"{stem}-{key[:8]}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / ".lock"):
        while folder.exists() and not Record(folder).made:  # it may hold the user's edits
            folder = folder.with_name(folder.name + "_")
        if not folder.exists():
            with sealing(folder, KIND) as draft:
                build(draft)
        with writing(folder.parent / _LATEST) as stream:
            stream.write(folder.name + "\n")
    return Record(folder)


def records(task: Task) -> list[Record]:
    """The task's records: that of the last `submit` first, and the rest from newest to oldest."""
    folder = result_path(task, "runs")
    pointer = folder / _LATEST
    latest = pointer.read_text(encoding="utf-8").strip() if pointer.is_file() else ""
    found = (Record(path) for path in sorted(folder.glob("[!.]*")) if path.is_dir())
    return sorted(found, key=lambda record: (record.name == latest, record.made), reverse=True)


def find_record(task: Task, name: str) -> Record:
    """The record in the folder `name`, or of that name, or else the latest of that system."""
    if (Path(name) / "record.json").is_file():
        return Record(Path(name))
    if not (known := records(task)):
        raise TaskkitError(f"{result_path(task, 'runs')} has no runs. Run `taskkit submit` first.")
    for record in known:
        if name in (record.name, record.name.rpartition("-")[0], _LATEST):
            return record
    raise unknown_name("run", name, (record.name for record in known))
