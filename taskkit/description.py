"""What a model says of itself: the one value that pins its input and names its output."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version

from taskkit.doc import UNTYPED
from taskkit.progress import log


@dataclass(frozen=True)
class Description:
    """It is saved with a model, and reaches every member in the model's lexicon.

    Attributes:
        labels: The types of location that it gives, or `LOC` alone.
        language: The ISO 639 code of the language that it reads, or mostly reads.
        tokeniser: The version of the tokeniser that it was trained with.
        gazetteer: The digest of its gazetteer.
        packages: The version of each data package that it reads and does not carry.
        other_languages: The rest, if it learned from a mixture.
    """

    labels: tuple[str, ...]
    language: str
    tokeniser: int
    gazetteer: str
    packages: Mapping[str, str] = field(hash=False)
    other_languages: tuple[str, ...] = ()

    @property
    def languages(self) -> tuple[str, ...]:
        """Every language that it learned from, the main one first."""
        return self.language, *self.other_languages

    @property
    def is_english(self) -> bool:
        """Whether what was made for English, such as the POS tagger, suits most of its text."""
        return self.language == "en"

    @property
    def types(self) -> tuple[str, ...]:
        """The labels to choose among: none, for a model that only finds places."""
        return () if self.labels == (UNTYPED,) else self.labels

    def after(self, labels: Sequence[str], languages: Sequence[str]) -> Description:
        """The same model, once it has gone on to learn those labels in those languages."""
        _, *others = dict.fromkeys([*self.languages, *languages])
        return replace(self, labels=tuple(labels), other_languages=tuple(others))

    def warn_of_other_packages(self) -> None:
        """Say which of its `packages` are now installed in another version."""
        for name, trained in self.packages.items():
            if (installed := version(name)) != trained:
                log.warning(
                    "The model was made with %s %s, and %s is installed, so a few tags may differ. "
                    "For the same tags, run: pip install %s==%s",
                    *(name, trained, installed, name, trained),
                )


def versions_of(*packages: str) -> dict[str, str]:
    """The installed version of each package."""
    return {name: version(name) for name in packages}
