"""What `[cllda]` in `task.toml` can say."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from taskkit.storage.settings import at_least

CommunitySource = Literal["profile", "column", "none"]


@dataclass(frozen=True)
class ClldaSettings:
    """How to train C-LLDA. With `communities = "none"` it is T-NER.

    Attributes:
        communities: From the author's profile, from a `community` column first, or just one.
        dictionaries: Files and folders of names, besides those in `features/types`.
        segmenter: A folder that `recipes/segmenter.py` saved, in place of the shipped one.
        names, words: How many of the most frequent names and words to model.
        mentions: The most that one name keeps in one community, so that no name swamps a type.
        smallest_community: In mentions. Any smaller one shares the distribution of everyone.
        alpha: The sum of the Dirichlet prior on a name's types.
        eta: The Dirichlet prior on each word of a type.
        backoff: How many tokens' worth of a type's shared words each community starts with.
    """

    communities: CommunitySource = "profile"
    dictionaries: tuple[str | Path, ...] = ()
    segmenter: str | Path | None = None
    names: int = 100_000
    words: int = 50_000
    mentions: int = 50
    smallest_community: int = 50
    sweeps: int = 100
    alpha: float = 5.0
    eta: float = 0.1
    backoff: float = 5000.0

    def __post_init__(self) -> None:
        at_least(self, names=1, words=1, mentions=1, smallest_community=1, sweeps=1)
        at_least(self, alpha=0.001, eta=0.001, backoff=1)
