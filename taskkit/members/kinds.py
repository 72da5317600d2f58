"""The kinds of member, and what each needs. None is imported until it is used."""

import importlib
import importlib.util
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from taskkit.errors import TaskkitError
from taskkit.members.base import Member
from taskkit.members.plugins import find_class, load_plugins
from taskkit.paths import PACKAGE
from taskkit.storage.digests import code_digest

NEURAL_INSTALL = "pip install '.[neural]' in a clone of taskkit (not on an Intel Mac)"


@dataclass(frozen=True)
class Kind:
    """A kind of member.

    Attributes:
        target: The class, as `module:name` under `taskkit.members`.
        reads: The fields of `Training` that it reads, besides the documents and the seed.
        files: A glob of the files in `features/` that it reads for itself.
        code: The parts of this package that it depends on, besides its own module and the tokens.
        packages: What it imports from outside the core install.
        costly: Whether it is slow to fit, and so tags with its folds' models.
        heavy: Whether a fit takes gigabytes, and gains from several cores.
    """

    target: str = ""
    reads: tuple[str, ...] = ()
    code: tuple[str, ...] = ()
    files: str = ""
    packages: tuple[str, ...] = ()
    costly: bool = False
    heavy: bool = False

    @property
    def is_installed(self) -> bool:
        return all(map(importlib.util.find_spec, self.packages))

    def code_digest(self) -> str:
        """A hash of the code that decides what it learns and predicts."""
        own = f"members/{self.target.partition(':')[0] or 'plugins'}"
        own += "" if (PACKAGE / own).is_dir() else ".py"
        return code_digest(own, "members/base.py", *self.code)


_COLUMNS = ("features", "gazetteer", "text", "members/lattice.py", "arrays.py")
_CRF = (*_COLUMNS, "members/crf")
KINDS = {
    "crf": Kind("crf:Crf", ("lexicon", "plugins"), _COLUMNS),
    "ner": Kind("ner:Ner", ("lexicon",), _COLUMNS, packages=("stanza", "torch"), costly=True),
    "rules": Kind("rules:Rules", ("lexicon",), _COLUMNS),
    "cllda": Kind("cllda:Cllda", ("lexicon", "unlabelled"), _CRF, files="types/*"),
    "encoder": Kind("encoder:Encoder", packages=("transformers", "torch"), costly=True, heavy=True),
    "ready": Kind("ready:Ready", code=_CRF),
    "outside": Kind("outside:Outside", code=("formats", "text/contacts.py")),
}
OWN = Kind(reads=("lexicon", "plugins", "unlabelled"), code=_COLUMNS, files="*")


@dataclass(frozen=True)
class Spec:
    """A member to be trained. `kind` is a key of `KINDS`, or the name of a plugin's class."""

    kind: str
    settings: Any = None

    @property
    def traits(self) -> Kind:
        return KINDS.get(self.kind, OWN)


def member_class(kind: str, plugins: Iterable[Path] = ()) -> type[Member]:
    """The class of that kind, with the `plugins` run so that their columns exist too."""
    modules = load_plugins(plugins)
    if kind not in KINDS:
        return cast(type[Member], find_class(kind, modules))
    check_installed(kind)
    module, name = KINDS[kind].target.split(":")
    return cast(type[Member], getattr(importlib.import_module(f"taskkit.members.{module}"), name))


def check_installed(kind: str) -> None:
    if not KINDS.get(kind, OWN).is_installed:
        raise TaskkitError(f"the {kind} member needs the neural extra: {NEURAL_INSTALL}.")
