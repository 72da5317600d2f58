"""What a trained model holds, as tables."""

import numpy as np
import pandas as pd

from taskkit.errors import unknown_name
from taskkit.gazetteer.index import Gazetteer
from taskkit.members.cllda.entity_types import CLASS_OF, CLASSES, TYPES
from taskkit.members.cllda.inference import classes_of
from taskkit.members.cllda.mentions import Role, role_of
from taskkit.members.cllda.model import Cllda
from taskkit.members.cllda.topics import Topics


def top_words(topics: Topics, count: int, community: str | None = None) -> pd.DataFrame:
    """Each type's most telling words, by β[k](w) · log(β[k](w) / P(w)), so not `the` every time."""
    items, home = topics.words.items, _community_id(topics, community)
    words = np.flatnonzero([role_of(word) != Role.CLASS for word in items])
    counts = (
        topics.words.local(np.full_like(words, home), words) if home else topics.words.shared[words]
    )
    sizes = counts.sum(axis=0) + 1
    beta = (counts + topics.word_probabilities(np.zeros_like(words), words)) / sizes
    telling = beta * np.log(beta / (beta @ sizes / sizes.sum())[:, None])
    best = words[np.argsort(-telling, axis=0, kind="stable")[:count].T]
    listed = ["  ".join(items[word].replace(" ", "") for word in row) for row in best]
    return pd.DataFrame({"type": TYPES, "class": CLASS_OF.values(), "words": listed})


def local_readings(
    model: Cllda, gazetteer: Gazetteer, count: int, community: str | None = None
) -> pd.DataFrame:
    """Names whose likeliest class in a community is not the one elsewhere, the clearest first."""
    topics, names = model.topics, model.topics.names
    homes, ids = np.divmod(names.pairs, len(names.items) or 1)
    others = (names.shared[ids] - names.counts).clip(0)
    wanted = homes == _community_id(topics, community) if community else homes > 0
    rows = np.flatnonzero(wanted & (others.sum(axis=1) >= 1))
    spelt = [names.items[name] for name in ids[rows]]
    shares, others = model.shares(spelt, gazetteer), others[rows]
    here = classes_of(model.priors.theta(shares, names.shared[ids[rows]], names.counts[rows]))
    there = classes_of(model.priors.theta(shares, others, np.zeros_like(others)))
    table = pd.DataFrame(
        {
            "community": np.take(topics.communities, homes[rows]),
            "name": spelt,
            "here": np.take(CLASSES, here.argmax(axis=1)),
            "elsewhere": np.take(CLASSES, there.argmax(axis=1)),
            "shift": abs(here - there).sum(axis=1) / 2,
        }
    )
    return table[table["here"] != table["elsewhere"]].nlargest(count, "shift")


def _community_id(topics: Topics, community: str | None) -> int:
    """`Chicago` will do for `US/IL/Chicago`, unless a larger community has that name too."""
    if not community:
        return 0
    for position, name in enumerate(topics.communities):
        if community.lower() in (name.lower(), name.lower().rpartition("/")[2]):
            return position
    raise unknown_name("community", community, topics.communities[1:] or ["(none in this model)"])
