"""What `[cllda]` in `task.toml` can say."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from taskkit.storage.settings import File, Positive

CommunitySource = Literal["profile", "column", "none"]
Method = Literal["anchored", "paper"]
_Prior = Annotated[float, Meta(ge=0.001)]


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
        method: `paper` samples from flat priors, with no anchors, word classes or back-off.
    """

    communities: CommunitySource = "profile"
    dictionaries: tuple[File, ...] = ()
    segmenter: File | None = None
    names: Positive = 100_000
    words: Positive = 50_000
    mentions: Positive = 50
    smallest_community: Positive = 50
    sweeps: Positive = 100
    alpha: _Prior = 5.0
    eta: _Prior = 0.1
    backoff: Annotated[float, Meta(ge=1)] = 5000.0
    method: Method = "anchored"
