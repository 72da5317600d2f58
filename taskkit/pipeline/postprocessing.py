"""The steps between the stacker and the answer, and the choice of which to keep."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Literal

import numpy as np
from marisa_trie import Trie

from taskkit.arrays import Array
from taskkit.choices import SPAN_METRICS
from taskkit.doc import Doc
from taskkit.features.table import Table
from taskkit.gazetteer.keys import Keys, sieve_of
from taskkit.gazetteer.matcher import best_cover, candidates, match
from taskkit.gazetteer.names import cased_key
from taskkit.members.base import Prediction
from taskkit.pipeline.decoding import Typing, expected_f_tags, likely_spans
from taskkit.scoring.gains import Gain, gain
from taskkit.text.bio import BEGIN, INSIDE, OUTSIDE, segments_of, with_spans

Switch = Literal["auto", True, False]

_AGGREGATED = ("crf", "ner")


@dataclass(frozen=True)
class Switches:
    """Each step is on, off, or `auto`: on if held-out predictions show that it helps.

    Attributes:
        likely_spans: Decode for the best span F. Here `auto` is on if the metric counts spans.
        expected_f: Decode for the best expected mean F.
        aggregation: Add whatever the CRF or the NER finds.
        profiles: The paper's U. Add matches of the training authors' profile locations.
        geonames: The paper's G. Add matches in the gazetteer.
        generic_terms: The paper's DT. Extend locations over directional words and the
            gazetteer's 500 commonest terms.
    """

    likely_spans: Switch = "auto"
    expected_f: Switch = "auto"
    aggregation: Switch = "auto"
    profiles: Switch = "auto"
    geonames: Switch = "auto"
    generic_terms: Switch = "auto"

    def for_metric(self, metric: str) -> Switches:
        """These switches, with `likely_spans` settled."""
        is_open = self.likely_spans == "auto"
        return replace(self, likely_spans=metric in SPAN_METRICS) if is_open else self

    def set_to(self, value: Switch) -> tuple[str, ...]:
        """The names of the steps that are set to `value`."""
        return tuple(step.name for step in fields(self) if getattr(self, step.name) == value)


@dataclass(frozen=True)
class PostProcessing:
    """The `steps` that are on.

    Attributes:
        profiles: The names that the `profiles` step matches.
        types_count: Whether the metric takes a span of the wrong type for a wrong span.
    """

    steps: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()
    types_count: bool = False

    def answers(
        self,
        table: Table,
        final: Prediction,
        members: Mapping[str, Prediction],
        typing: Typing | None = None,
    ) -> list[Doc]:
        """The documents with the spans that the steps leave, each of its likeliest type."""
        segments = segments_of(table.batch, self.tags(table, final, members, typing))
        names = table.lexicon.description.types
        types = typing and [names[best] for best in typing(segments).argmax(axis=1)]
        return with_spans(table.batch, segments, final.in_location, types)

    def tags(
        self,
        table: Table,
        final: Prediction,
        members: Mapping[str, Prediction],
        typing: Typing | None = None,
    ) -> Array:
        """Each token's tag, after the steps."""
        batch, tags = table.batch, final.tags
        if "likely_spans" in self.steps:
            tags = likely_spans(batch, final, typing if self.types_count else None).tags(len(batch))
        if "expected_f" in self.steps:
            tags = expected_f_tags(batch, final)
        if "aggregation" in self.steps:
            for name in filter(members.__contains__, _AGGREGATED):
                tags = _union(tags, members[name].tags)
        if "profiles" in self.steps:
            found = best_cover(candidates(batch, self._profile_keys))
            tags = _union(tags, found.segments.tags(len(batch)))
        if "geonames" in self.steps:
            tags = _union(tags, match(batch, table.lexicon.gazetteer).segments.tags(len(batch)))
        if "generic_terms" in self.steps:
            tags = _extended(table, tags)
        return tags

    def for_spans(self) -> PostProcessing:
        """Only the step that follows from the metric, and so suits any other model of the task."""
        steps = tuple(step for step in self.steps if step == "likely_spans")
        return replace(self, steps=steps, profiles=())

    def trimmed(self) -> PostProcessing:
        """Without the authors' profiles, unless a step needs them: they are personal data."""
        return self if "profiles" in self.steps else replace(self, profiles=())

    @cached_property
    def _profile_keys(self) -> Keys:
        return Keys(Trie(self.profiles), sieve_of(self.profiles), cased_key, ignores_case=False)


def profile_names(docs: Iterable[Doc]) -> tuple[str, ...]:
    """The comma-separated parts of the authors' profile locations."""
    parts = {cased_key(part) for doc in docs for part in doc.author_location.split(",")}
    return tuple(sorted(part for part in parts if len(part) > 1))


def choose_steps(
    post: PostProcessing,
    options: Iterable[str],
    held_out: Table,
    final: Prediction,
    members: Mapping[str, Prediction],
    metric: str,
    typing: Typing | None = None,
) -> tuple[PostProcessing, dict[str, Gain]]:
    """Try each of `options` in turn on held-out predictions, and keep those that clearly help."""

    def answers(post: PostProcessing) -> list[Doc]:
        return post.answers(held_out, final, members, typing)

    gains = {}
    for step in options:
        trial = replace(post, steps=(*post.steps, step))
        gains[step] = gain(held_out.batch.docs, answers(post), answers(trial), metric)
        post = trial if gains[step].is_clear else post
    return post, gains


def _union(tags: Array, others: Array) -> Array:
    return np.where(tags == OUTSIDE, others, tags)


def _extended(table: Table, tags: Array) -> Array:
    """`tags` with a directional word before each location, and a generic term on either side."""
    batch, lexicon = table.batch, table.lexicon
    terms = frozenset(lexicon.gazetteer.common_terms)
    generic = batch.words.array(lambda word: word.istitle() and word.lower() in terms)
    directional = batch.words.array(lambda word: word.lower() in lexicon.cues["directions"])
    free, joins = tags == OUTSIDE, ~batch.glued & ~batch.opens_doc
    before = free & (generic | directional) & np.roll(~free & joins, -1)
    after = free & generic & joins & np.roll(~free, 1)
    return np.select([after | np.roll(before, 1), before], [INSIDE, BEGIN], tags).astype(np.int8)
