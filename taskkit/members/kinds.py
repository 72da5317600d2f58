"""The kinds of member, and what each needs. None is imported until it is used."""

import importlib
import importlib.util
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from taskkit.errors import TaskkitError
from taskkit.members.base import Member, Predictor
from taskkit.members.plugins import find_class, load_plugins
from taskkit.storage.digests import code_digest

NEURAL_INSTALL = "pip install '.[neural]' in a clone of taskkit"

_EXPORTING = ("torch", "onnxscript")


@dataclass(frozen=True)
class Kind:
    """A kind of member.

    Attributes:
        target: The class, as `module:name` under `taskkit.members`.
        reads: The fields of `Training` that it reads, besides the documents and the seed.
        files: A glob of the files in `features/` that it reads for itself.
        packages: What it imports from outside the core install.
        trains_with: What it imports from there only to learn.
        costly: Whether it is slow to fit, and so tags with its folds' models.
        resumes: Whether it is so slow that it is fitted on one fold only. That model then goes on
            to learn from the fold's held-out text.
        heavy: Whether a fit takes gigabytes, and gains from several cores.
    """

    target: str = ""
    reads: tuple[str, ...] = ()
    files: str = ""
    packages: tuple[str, ...] = ()
    trains_with: tuple[str, ...] = ()
    costly: bool = False
    resumes: bool = False
    heavy: bool = False

    def is_installed(self, to_train: bool = True) -> bool:
        """Whether all that it needs could be imported. Nothing is."""
        return all(map(importlib.util.find_spec, self.packages + self.trains_with * to_train))

    @property
    def module(self) -> str:
        """Where the class is. A user's own has no module here."""
        return self.target and f"taskkit.members.{self.target.partition(':')[0]}"

    def code_digest(self) -> str:
        """A hash of the code that decides what it learns. A user's own may import any of it."""
        return code_digest(self.module) if self.module else code_digest()


KINDS = {
    "crf": Kind("crf:Crf", ("lexicon", "plugins")),
    "ner": Kind("ner:Ner", ("lexicon",), packages=("stanza", "torch"), costly=True),
    "rules": Kind("rules:Rules", ("lexicon",)),
    "cllda": Kind("cllda:Cllda", ("lexicon", "unlabelled"), files="types/*"),
    "encoder": Kind(
        "encoder:Encoder",
        ("types", "lexicon", "plugins"),
        packages=("transformers", "torch"),
        resumes=True,
        heavy=True,
    ),
    "small": Kind("small:Small", ("lexicon", "taught"), trains_with=_EXPORTING),
    "ready": Kind("ready:Ready", ("lexicon",), trains_with=("torch",)),
    "outside": Kind("outside:Outside"),
}
OWN = Kind(reads=("lexicon", "plugins", "unlabelled"), files="*")


@dataclass(frozen=True)
class Spec:
    """A member to be trained. `kind` is a key of `KINDS`, or the name of a plugin's class."""

    kind: str
    settings: Any = None

    @property
    def traits(self) -> Kind:
        """What its kind of member reads and costs."""
        return KINDS.get(self.kind, OWN)


def kind_of(member: Predictor) -> str:
    """The kind for which `member_class` gives this member's class."""
    cls = type(member)
    is_ours = cls.__module__.startswith("taskkit.")
    ours = (name for name, kind in KINDS.items() if kind.target.endswith(f":{cls.__name__}"))
    return next(ours) if is_ours else cls.__name__


def member_class(kind: str, plugins: Iterable[Path] = ()) -> type[Member]:
    """The class of that kind, with the `plugins` run so that their columns exist too."""
    modules = load_plugins(plugins)
    if kind not in KINDS:
        return cast(type[Member], find_class(kind, modules))
    check_installed(kind, to_train=False)
    module, name = importlib.import_module(KINDS[kind].module), KINDS[kind].target.split(":")[1]
    return cast(type[Member], getattr(module, name))


def check_installed(kind: str, to_train: bool = True) -> None:
    """Refuse a kind of member that this install cannot run."""
    if not KINDS.get(kind, OWN).is_installed(to_train):
        raise TaskkitError(f"the {kind} member needs the neural extra: {NEURAL_INSTALL}.")
