"""The kinds of member, and what each needs. None is imported until it is used."""

import importlib
import importlib.util
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from taskkit.errors import TaskkitError
from taskkit.members.base import Member
from taskkit.members.plugins import find_class

NEURAL_INSTALL = "pip install '.[neural]' in a clone of taskkit"


@dataclass(frozen=True)
class Kind:
    """A kind of member.

    Attributes:
        target: The class, as `module:name` under `taskkit.members`.
        reads: The fields of `Training` that it reads, besides the documents and the seed.
        code: The parts of this package that it depends on, besides its own module and the tokens.
        packages: What it imports from outside the core install.
        costly: Whether it is too slow to fit once more on all the data, after the folds.
        heavy: Whether a fit takes gigabytes, and gains from several cores.
    """

    target: str = ""
    reads: tuple[str, ...] = ()
    code: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    costly: bool = False
    heavy: bool = False

    @property
    def is_installed(self) -> bool:
        return all(map(importlib.util.find_spec, self.packages))


_COLUMNS = ("features", "gazetteer", "text", "members/lattice.py", "arrays.py")
KINDS = {
    "crf": Kind("crf:Crf", ("lexicon", "plugins"), _COLUMNS),
    "ner": Kind("ner:Ner", ("lexicon",), _COLUMNS, ("stanza", "torch"), costly=True),
    "rules": Kind("rules:Rules", ("lexicon",), _COLUMNS),
    "cllda": Kind("cllda:Cllda", ("lexicon", "features", "unlabelled"), (*_COLUMNS, "members/crf")),
    "encoder": Kind("encoder:Encoder", packages=("transformers", "torch"), costly=True, heavy=True),
    "ready": Kind("ready:Ready", code=_COLUMNS),
    "outside": Kind("outside:Outside", code=("formats",)),
}
OWN = Kind(reads=("lexicon", "features", "plugins", "unlabelled"), code=_COLUMNS)


@dataclass(frozen=True)
class Spec:
    """A member to be trained. `kind` is a key of `KINDS`, or the name of a plugin's class."""

    kind: str
    settings: Any = None

    @property
    def traits(self) -> Kind:
        return KINDS.get(self.kind, OWN)


def member_class(kind: str, plugins: Iterable[Path] = ()) -> type[Member]:
    if kind not in KINDS:
        return find_class(kind, plugins)  # type: ignore[no-any-return]
    check_installed(kind)
    module, name = KINDS[kind].target.split(":")
    return getattr(importlib.import_module(f"taskkit.members.{module}"), name)  # type: ignore[no-any-return]


def check_installed(kind: str) -> None:
    if not KINDS.get(kind, OWN).is_installed:
        raise TaskkitError(f"the {kind} member needs the neural extra: {NEURAL_INSTALL}.")
