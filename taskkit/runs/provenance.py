"""What went into a run, in a form that is safe to share and enough to run it again."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from platform import python_version
from typing import Any

from taskkit import __version__
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.features.files import feature_files
from taskkit.formats.naming import has_suffix
from taskkit.pipeline.postprocessing import Switches
from taskkit.pipeline.system import System
from taskkit.storage.digests import code_digest, digest
from taskkit.storage.settings import from_table
from taskkit.tasks.layout import SETTINGS_FILE
from taskkit.tasks.settings import Settings
from taskkit.tasks.systems import training_of
from taskkit.tasks.task import Task

WITHHELD = "<withheld>"
_SECRET_NAME = re.compile(
    r"(key|token|secret|password|passwd|credentials?|auth|authorization|cookie)$", re.IGNORECASE
)
_SECRET_VALUE = re.compile(r"^(/|[A-Za-z]:[\\/])|://\S*[@?]")  # a full path; a URL with a login
#: A record holds every setting. One of format 1 lacks those that came later, and ran like this.
_FORMAT_1 = Settings(language=("en",), typed=False, post=Switches(likely_spans=False))
_LIBRARIES = (
    "numpy",
    "python-crfsuite",
    "nltk",
    "wordfreq",
    "torch",
    "stanza",
    "transformers",
    "onnxruntime",
)


def hashes(task: Task, system: System, unlabelled: Sequence[Doc]) -> dict[str, str]:
    """A hash of each input that a record does not hold a copy of."""
    lexicon = training_of(task, system).lexicon
    return {f"{split} data": digest(files) for split, files in task.files.items() if files} | {
        "gazetteer": lexicon.description.gazetteer,
        "word lists": digest(lexicon.cues, lexicon.spellings, lexicon.clusters),
        "unlabelled text": digest(unlabelled),
        "plugins": digest(task.plugins),
        "members": digest(system.members),
        "code": code_digest(),
    }


def versions() -> dict[str, str]:
    """The versions of taskkit, Python, and those libraries that can change a result."""
    found = {"taskkit": __version__, "python": python_version()}
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            found[library] = version(library)
    return found


def copy_features(own: Path | None, target: Path) -> None:
    """Copy the templates and word lists in force: the shipped ones, and the task's over them."""
    for name, path in feature_files("*", own).items():
        if has_suffix(path, ".template", ".txt", ".tsv", ".toml", ".paths"):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target / name)


def shareable(settings: Settings) -> dict[str, Any]:
    """Every setting, defaults included, but for passwords, tokens and this machine's paths."""

    def clean(value: Any, name: str = "") -> Any:
        if isinstance(value, dict):
            return {key: clean(item, key) for key, item in value.items() if item is not None}
        if isinstance(value, list | tuple):
            items = [clean(item, name) for item in value]
            return WITHHELD if WITHHELD in items else items
        if isinstance(value, bool | int | float):
            return value
        is_secret = _SECRET_NAME.search(name) or _SECRET_VALUE.search(str(value))
        return WITHHELD if is_secret else str(value)

    return dict(clean(asdict(settings)))


def restored(recorded: dict[str, Any], present: Settings, where: str) -> Settings:
    """The recorded settings, with what was withheld taken from the `present` ones."""

    def fill(value: Any, now: Any, name: str) -> Any:
        if isinstance(value, dict):
            return {k: fill(item, (now or {}).get(k), f"{name}.{k}") for k, item in value.items()}
        if value == WITHHELD and now is None:
            raise TaskkitError(f"{where} withholds {name[1:]}. Set it in {SETTINGS_FILE}.")
        return now if value == WITHHELD else value

    return from_table(Settings, fill(recorded, asdict(present), ""), where, _FORMAT_1)
