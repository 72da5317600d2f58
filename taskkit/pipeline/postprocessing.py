"""The steps between the stacker and the answer, and the choice of which to keep."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Literal

import numpy as np

from taskkit.arrays import Array
from taskkit.choices import SPAN_METRICS
from taskkit.doc import Doc
from taskkit.features.table import Table
from taskkit.gazetteer.keys import Keys
from taskkit.members.base import Prediction
from taskkit.pipeline.decoding import Typing, expected_f_tags, likely_spans, with_unlikely
from taskkit.pipeline.matching import extended, gazetteer_tags, profile_keys, profile_tags
from taskkit.scoring.gains import Gain, gain
from taskkit.text.bio import OUTSIDE, segments_of, with_spans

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
        loose: The paper's second matcher. Those three also match in any case, and inside words.
    """

    likely_spans: Switch = "auto"
    expected_f: Switch = "auto"
    aggregation: Switch = "auto"
    profiles: Switch = "auto"
    geonames: Switch = "auto"
    generic_terms: Switch = "auto"
    loose: Switch = False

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
        least: float | None = None,
    ) -> list[Doc]:
        """The documents with the spans that the steps leave, each of its likeliest type.

        Any other span whose chance is at `least` so much is given too.
        """
        batch, tags = table.batch, self.tags(table, final, members, typing)
        segments = (
            segments_of(batch, tags) if least is None else with_unlikely(batch, final, tags, least)
        )
        names = table.lexicon.description.types
        types = typing and [names[best] for best in typing(segments).argmax(axis=1)]
        return with_spans(batch, segments, final.in_location, types)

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
            tags = _union(tags, profile_tags(table, self._profile_keys))
        if "geonames" in self.steps:
            tags = _union(tags, gazetteer_tags(table, "loose" in self.steps))
        if "generic_terms" in self.steps:
            tags = extended(table, tags, "loose" in self.steps)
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
        return profile_keys(self.profiles, "loose" in self.steps)


def choose_steps(
    post: PostProcessing,
    options: Iterable[str],
    held_out: Table,
    final: Prediction,
    members: Mapping[str, Prediction],
    metric: str,
    typing: Typing | None = None,
) -> tuple[PostProcessing, dict[str, Gain]]:
    """Try each of `options` in turn on held-out predictions, and keep those that clearly help.

    Decoding for mean F is kept unless it clearly harms that metric. It is right in theory, and its
    gain is too small for one held-out slice to show.
    """

    def answers(post: PostProcessing) -> list[Doc]:
        return post.answers(held_out, final, members, typing)

    gains = {}
    for step in options:
        trial = replace(post, steps=(*post.steps, step))
        gains[step] = gain(held_out.batch.docs, answers(post), answers(trial), metric)
        is_presumed = (step, metric) == ("expected_f", "mean-f")
        is_kept = not gains[step].is_harmful if is_presumed else gains[step].is_clear
        post = trial if is_kept else post
    return post, gains


def _union(tags: Array, others: Array) -> Array:
    return np.where(tags == OUTSIDE, others, tags)
