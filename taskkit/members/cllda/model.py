"""C-LLDA from end to end (the paper's Figure 1), alone and as a member."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import batched, chain, filterfalse
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.gazetteer.index import Gazetteer
from taskkit.members.base import Prediction, Training
from taskkit.members.cllda.dictionaries import Dictionary, read_entries
from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.entity_types import CLASSES, LOC
from taskkit.members.cllda.inference import (
    Evidence,
    Priors,
    choose_priors,
    classes_of,
    paper_priors,
)
from taskkit.members.cllda.mentions import Mentions, is_retweet
from taskkit.members.cllda.segmenter import Segmenter, load_segmenter
from taskkit.members.cllda.settings import ClldaSettings, CommunitySource
from taskkit.members.cllda.topics import Topics
from taskkit.storage.values import read_json, write_json
from taskkit.text.bio import OUTSIDE, Segments, tags_of

_BATCH = 10_000  # tweets
_MENTIONS_FOR_PRIORS = 3000


def find_mentions(
    docs: Iterable[Doc], segmenter: Segmenter, lexicon: Lexicon, source: CommunitySource
) -> Iterator[Mentions]:
    """The mentions in a stream of tweets, a batch at a time. Retweets are left out."""
    for batch in batched(filterfalse(is_retweet, docs), _BATCH, strict=False):
        table = Table.of(batch, lexicon)
        yield Mentions.of(table, segmenter.segment(table), source)


@dataclass(frozen=True, eq=False)
class Cllda:
    """A segmenter that finds entities, and the dictionary and topics that type them."""

    segmenter: Segmenter
    dictionary: Dictionary
    topics: Topics
    communities: CommunitySource
    priors: Priors = Priors()

    @classmethod
    def train(
        cls,
        docs: Iterable[Doc],
        lexicon: Lexicon,
        settings: ClldaSettings,
        seed: int = 0,
        features: Path | None = None,
    ) -> Cllda:
        """Learn from a stream of tweets, with no labels."""
        segmenter = load_segmenter(settings.segmenter)
        dictionary = Dictionary.of(read_entries(lexicon, features, settings.dictionaries))
        mentions = find_mentions(docs, segmenter, lexicon, settings.communities)
        return cls.of_mentions(mentions, segmenter, dictionary, lexicon.gazetteer, settings, seed)

    @classmethod
    def of_mentions(
        cls,
        mentions: Iterable[Mentions],
        segmenter: Segmenter,
        dictionary: Dictionary,
        gazetteer: Gazetteer,
        settings: ClldaSettings,
        seed: int = 0,
    ) -> Cllda:
        """Learn from mentions that `segmenter` has already found."""
        is_paper = settings.method == "paper"
        classes = None if is_paper else segmenter.classes
        documents = Documents.of(Mentions.pooled(mentions), settings, seed, classes)
        shares = dictionary.shares(documents.names.values, gazetteer)
        topics = Topics.fit(documents, shares, settings, seed)
        priors = paper_priors(settings.alpha) if is_paper else Priors()
        return cls(segmenter, dictionary, topics, settings.communities, priors)

    def shares(self, names: Sequence[str], gazetteer: Gazetteer) -> Array:
        """Each name's distribution over types, before any tweet that has it is read."""
        shares, anchors = self.dictionary.shares(names, gazetteer), self.topics.anchors
        return anchors.weighted(shares) if anchors else shares

    def evidence(self, table: Table, segments: Segments) -> Evidence:
        """What the dictionary and the topics say of each segment, before any priors."""
        mentions = Mentions.of(table, segments, self.communities)
        shares = self.shares(mentions.names.values, table.lexicon.gazetteer)
        return Evidence.of(mentions, self.topics, shares, self.segmenter.classes)

    def posterior(self, table: Table, segments: Segments) -> Array:
        """Each segment's probability of each of the 19 types."""
        return self.priors.posterior(self.evidence(table, segments))

    def recognise(self, table: Table) -> tuple[Segments, Array]:
        """The entities that are likely enough to be right, and the `posterior` of each."""
        segments, chances = self.segmenter.with_chances(table)
        posterior = self.posterior(table, segments)
        kept = chances * classes_of(posterior).max(axis=1) >= self.segmenter.least
        return Segments(segments.starts[kept], segments.ends[kept]), posterior[kept]

    @classmethod
    def fit(cls, training: Training, settings: ClldaSettings) -> Cllda:
        """Learn from all the texts. The labels, location or not, serve only to choose priors."""
        docs = chain(training.unlabelled, training.docs)
        model = cls.train(docs, training.lexicon, settings, training.seed, training.features)
        if settings.method == "paper":
            return model
        starts, ends = model.segmenter.segment(training.table)
        rows = np.random.default_rng(training.seed).permutation(len(starts))[:_MENTIONS_FOR_PRIORS]
        evidence = model.evidence(training.table, Segments(starts[rows], ends[rows]))
        is_place = tags_of(training.table.batch)[ends[rows] - 1] != OUTSIDE
        right = is_place[:, None] == (np.arange(len(CLASSES)) == LOC)
        return replace(model, priors=choose_priors(evidence, right))

    @classmethod
    def seconds(cls, training: Training, settings: ClldaSettings) -> float:
        """About how long `fit` takes on one core of a laptop."""
        return 6e-5 * (len(training.docs) + len(training.unlabelled))

    def predict(self, table: Table) -> Prediction:
        """P(location) on the tokens of each entity, and 0 elsewhere."""
        segments, posterior = self.recognise(table)
        chances = classes_of(posterior)[:, LOC].clip(0, 1)
        starts, ends = segments
        is_sigil = table.batch.words.array("#".__eq__)[starts] & (ends - starts > 1)
        segments = Segments(starts + is_sigil, ends)  # as location tasks mark a hashtag
        tags, tokens = segments.tags(len(table.batch)), segments.tokens()
        probabilities = Prediction.from_tags(tags).probabilities
        probabilities[tokens] *= chances.repeat(segments.ends - segments.starts)[:, None]
        probabilities[:, OUTSIDE] = 1 - probabilities[:, OUTSIDE + 1 :].sum(axis=1)
        return Prediction.from_probabilities(probabilities)

    def save(self, folder: Path) -> None:
        """Write every part into `folder`, side by side."""
        for part in (self.segmenter, self.dictionary, self.topics):
            part.save(folder)
        write_json(folder / "cllda.json", {"communities": self.communities, **asdict(self.priors)})

    @classmethod
    def load(cls, folder: Path) -> Cllda:
        """What `save` wrote."""
        saved = read_json(folder / "cllda.json")
        parts = Segmenter.load(folder), Dictionary.load(folder), Topics.load(folder)
        return cls(*parts, saved.pop("communities"), Priors(**saved))
