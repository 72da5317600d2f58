"""Copies of texts with other names in them, from which a model learns context and not names."""

import random
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from taskkit.doc import Doc, Span
from taskkit.features.lexicon import Lexicon
from taskkit.gazetteer.names import folded_key
from taskkit.place import Kind

#: The type of a span that teaches nothing about types.
NO_LABEL = ""

_DRAWN = 60_000
_UNKNOWN = 0.15  # the share of names that are made up, as those that no gazetteer has
_TYPICAL = 300_000  # inhabitants, of a region whose number is not known
_SURE = 0.8
_ENDINGS = ("streets", "buildings", "landforms")


class Names:
    """Draws names from a lexicon's gazetteer: larger places more often."""

    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        records, trie = lexicon.gazetteer.records, lexicon.gazetteer.folded
        is_large = records["kind"] >= Kind.REGION
        people = np.where(records["population"], records["population"], _TYPICAL * is_large)
        weights = (people + 1000.0) ** 0.6 * 0.05 ** (records["alternate"] | records["doubtful"])
        drawn = np.random.default_rng(seed).choice(len(weights), _DRAWN, p=weights / weights.sum())
        self.by_script: dict[str, list[str]] = defaultdict(list)
        for name in map(trie.restore_key, drawn.tolist()):
            self.by_script[script_of(name)].append(name.title())
        self.chance, self._cues = random.Random(seed), lexicon.cues

    def like(self, name: str) -> str:
        """Another name in the same script, or else `name`."""
        if not (names := self.by_script.get(script_of(name))):
            return name
        first, second = self.chance.choices(names, k=2)
        is_made_up = self.chance.random() < _UNKNOWN
        return first[:4].strip() + second[-4:].strip().lower() if is_made_up else first

    def in_place_of(self, span: Span) -> str:
        """`north Brazos River` gives `north Perth River`. Codes and numbered roads are kept."""
        words = span.text.split()
        if len(span.text) < 4 or len(words) > 4 or any(map(str.isdigit, span.text)):
            return span.text
        keys, first, stop = list(map(folded_key, words)), 0, len(words)
        while stop - first > 1 and any(keys[stop - 1] in self._cues[each] for each in _ENDINGS):
            stop -= 1
        while (
            stop - first > 1 and words[first].islower() and keys[first] in self._cues["directions"]
        ):
            first += 1
        name = in_case_of(" ".join(words[first:stop]), self.like(span.text))
        return " ".join([*words[:first], name, *words[stop:]])


def script_of(name: str) -> str:
    """Such as `LATIN` or `ARABIC`, by the first letter."""
    return unicodedata.name(name[0], "").partition(" ")[0]


def in_case_of(old: str, new: str) -> str:
    """`new`, in lower case or in capitals if `old` is."""
    return new.lower() if old.islower() else new.upper() if old.isupper() else new


def rewritten(doc: Doc, name_for: Callable[[Span], str]) -> Doc:
    """`doc` with each span's text replaced. A new name has no type, nor blanks in a hashtag."""
    text, spans, done = "", [], 0
    for span in doc.spans:
        if span.start >= done:
            text += doc.text[done : span.start]
            name, done = name_for(span), span.end
            if name != span.text:
                span = replace(span, type=NO_LABEL)
                name = name.replace(" ", "") if "#" in text[text.rfind(" ") + 1 :] else name
            spans.append(replace(span, text=name, start=len(text), end=len(text) + len(name)))
            text += name
    return replace(doc, text=text + doc.text[done:], spans=tuple(spans), tokens=(), word_list=None)


def certain(docs: Iterable[Doc]) -> list[Doc]:
    """People's labels, without any confidence that a tool left on them."""
    return [replace(d, spans=tuple(replace(s, confidence=1.0) for s in d.spans)) for d in docs]


def is_sure(span: Span) -> bool:
    """Whether it is a place, and so likely one that another name may stand in for it."""
    return span.is_location and span.confidence > _SURE


def swapped(docs: Sequence[Doc], names: Names, count: int) -> Iterator[Doc]:
    """`count` copies of the texts that surely name a place, in turn, with other places in them."""

    def name_for(span: Span) -> str:
        return names.in_place_of(span) if is_sure(span) else span.text

    chosen = [doc for doc in docs if any(map(is_sure, doc.spans))]
    names.chance.shuffle(chosen)
    return (rewritten(doc, name_for) for doc in islice(cycle(chosen), count))
