"""Made-up variants of the ready-made tagger's texts, for what its corpora have too little of."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate

import wordfreq
from conventions import PEOPLE
from invented import Invented

from taskkit.doc import Doc, Span
from taskkit.features.lexicon import Lexicon
from taskkit.gazetteer.foreign import OTHER_SCRIPTS
from taskkit.gazetteer.names import folded_key
from taskkit.members.small.copies import in_case_of, is_sure, rewritten, script_of, swapped

_WITHOUT_BLANKS = ("ja", "zh")
_AFTER_PREPOSITION = re.compile(r"(?i)\b(at|in|on|near|off|along|from|to|outside|around) $")
_BETWEEN_NAMES = re.compile(r"(, and |, | and |; |\n)")
_MARK = re.compile(r"(?<=[\w)])(?=[,.:;!?)]+(\s|$)|'s\b)|(?<=\()(?=\w)")


class Variants:
    """Makes variants of `docs`."""

    def __init__(self, docs: Sequence[Doc], lexicon: Lexicon, seed: int) -> None:
        self.docs, self.gazetteer = docs, lexicon.gazetteer
        self.placed = [doc for doc in docs if any(_is_object(doc, s) for s in doc.spans)]
        self.peopled = [doc for doc in docs if any(s.type in PEOPLE for s in doc.spans)]
        people = (s.text for doc in self.peopled for s in doc.spans if s.type in PEOPLE)
        self.names = Invented(lexicon, seed, people)
        self.chance = self.names.chance

    def make(self, count: int, with_swaps: bool) -> list[Doc]:
        """Variants of every kind, in proportion to `count`. Three in ten are also `restyled`."""
        docs = list(swapped(self.docs, self.names, count if with_swaps else count // 10))
        docs += self._each(self.with_fine_places, self.placed, count // 3)
        docs += self._each(self.with_fine_places_anywhere, self.docs, count // 8)
        docs += self._each(self.with_lists, self.placed, count // 6)
        docs += self._each(self.with_other_people, self.peopled, count // 6)
        docs += self._each(self.with_dateline, self.docs, count // 20)
        docs += self._each(self.cut_short, self.docs, count // 4)
        docs += self.chance.sample(self.docs, count // 3)
        docs = [self.restyled(doc) if self.chance.random() < 0.3 else doc for doc in docs]
        return docs + [self.in_another_script() for _ in range(count // 6)]

    def with_fine_places(self, doc: Doc) -> Doc:
        """With a street, a building or the like where a preposition had a place."""
        return rewritten(doc, lambda s: self.names.fine_place() if _is_object(doc, s) else s.text)

    def with_fine_places_anywhere(self, doc: Doc) -> Doc:
        """The same in place of any name, so that their own words must show what they are."""
        return rewritten(doc, lambda s: self.names.fine_place() if is_sure(s) else s.text)

    def with_lists(self, doc: Doc) -> Doc:
        """With several places where a preposition had one: towns, or the parts of an address."""

        def several(span: Span) -> str:
            names = self.names
            town = names.town_and_region()
            options = names.several_towns(), town, f"{names.address()}, {town}"
            return self.chance.choice(options) if _is_object(doc, span) else span.text

        return _parted(rewritten(doc, several))

    def with_dateline(self, doc: Doc) -> Doc:
        """After the place that it was sent from, as news is."""
        town, comma, region = self.names.town_and_region().partition(", ")
        place = self.chance.choice([town, town.upper()]) + self.chance.choice(["", comma + region])
        opening = place + self.chance.choice([": ", " - ", " — ", " -- ", " (Wire) - "])
        moved = (_moved(span, len(opening)) for span in doc.spans)
        return _parted(Doc("", opening + doc.text, (Span(place, 0, len(place)), *moved)))

    def with_other_people(self, doc: Doc) -> Doc:
        """With other people's names, some of which a town has too."""

        def person(span: Span) -> str:
            other = in_case_of(span.text, self.names.person(is_full=" " in span.text))
            return other if span.type in PEOPLE else span.text

        return rewritten(doc, person)

    def cut_short(self, doc: Doc) -> Doc:
        """A stretch of it that opens with a capital, so that any word may stand first or last."""
        blanks = [m.start() for m in re.finditer(" ", doc.text)]
        cuts = [at for at in blanks if not any(s.start <= at < s.end for s in doc.spans)]
        start, end = sorted(self.chance.sample([-1, *cuts, len(doc.text)], 2))
        text, start = doc.text[start + 1 : end], start + 1
        within = (s for s in doc.spans if start <= s.start and s.end <= end)
        spans = tuple(_moved(span, -start) for span in within)
        return Doc("", text[:1].upper()[:1] + text[1:], spans)

    def restyled(self, doc: Doc) -> Doc:
        """In lower case, capitals or headline case, or with blanks around its marks."""
        if self.chance.random() < 0.3:
            cuts = [match.start() for match in _MARK.finditer(doc.text)]
            text = _MARK.sub(" ", doc.text)
            ends = (
                (s, s.start + sum(c <= s.start for c in cuts), s.end + sum(c < s.end for c in cuts))
                for s in doc.spans
            )
            return Doc(
                "", text, tuple(replace(s, text=text[a:b], start=a, end=b) for s, a, b in ends)
            )
        change = self.chance.choice([str.lower, str.lower, str.upper, str.title])
        runs = doc.text.split(" ")
        text = " ".join(run if run.startswith(("#", "@", "http")) else change(run) for run in runs)
        return replace(doc, text=text, tokens=()) if len(text) == len(doc.text) else doc

    def in_another_script(self) -> Doc:
        """Common words of a language at random, and among them up to two places in its script."""
        language = self.chance.choice(OTHER_SCRIPTS)
        common, weights = _common_words(language)
        words = [
            w
            for w in self.chance.choices(common, cum_weights=weights, k=10)
            if not self._is_known(w)
        ]
        places = self.chance.sample(range(len(words)), min(len(words), self.chance.randint(0, 2)))
        text, spans = "", []
        for number, word in enumerate(words):
            if number in places and (names := self.names.by_script.get(script_of(word))):
                word = self.chance.choice(names)
                spans.append(Span(word, len(text), len(text) + len(word)))
            elif self.chance.random() < 0.15:
                word = word.title()
            text += word if language in _WITHOUT_BLANKS else word + " "
        return Doc("", text, tuple(spans))

    def _is_known(self, word: str) -> bool:
        row = self.gazetteer.folded.get(folded_key(word))
        return row is not None and not self.gazetteer.records["doubtful"][row]

    def _each(self, change: Callable[[Doc], Doc], docs: Sequence[Doc], count: int) -> Iterator[Doc]:
        return map(change, self.chance.choices(docs, k=count))


def _is_object(doc: Doc, span: Span) -> bool:
    return is_sure(span) and bool(_AFTER_PREPOSITION.search(doc.text[: span.start]))


def _moved(span: Span, by: int) -> Span:
    return replace(span, start=span.start + by, end=span.end + by)


def _parted(doc: Doc) -> Doc:
    """With a span for each name of a list."""
    return replace(doc, spans=tuple(part for span in doc.spans for part in _items(span)))


def _items(span: Span) -> Iterator[Span]:
    start = span.start
    for number, part in enumerate(_BETWEEN_NAMES.split(span.text)):
        if part and number % 2 == 0:
            yield replace(span, text=part, start=start, end=start + len(part))
        start += len(part)


@cache
def _common_words(language: str) -> tuple[list[str], list[float]]:
    """Those in its own script, and their cumulative weights by Zipf's law."""
    words = [word for word in wordfreq.top_n_list(language, 20_000) if not word[0].isascii()]
    return words, list(accumulate(1 / (rank + 10) for rank in range(len(words))))
