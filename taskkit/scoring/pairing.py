"""Put each gold row beside its answer, in a form that both can be compared in."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.fields import with_text_of
from taskkit.formats.ids import match_ids
from taskkit.formats.mentions import mention_words
from taskkit.formats.wordlists import ZindiWords, distinct_words, location_words, word_list

Answers = Sequence[Sequence[str]]  # the words of each row
Convention = Literal["alta", "zindi", "tokens", "spans"]
WORD_LISTS: tuple[Convention, ...] = ("alta", "zindi")


def in_gold_order(
    gold: Sequence[Doc],
    predicted: Sequence[Doc],
    gold_name: str = "the gold data",
    predicted_name: str = "the submission",
) -> list[Doc]:
    """The prediction for each gold row. Refuses anything but exactly one for each."""
    if not gold:
        raise TaskkitError(f"{gold_name} has no rows. Score against a labelled file.")
    ids = [doc.id for doc in gold], [doc.id for doc in predicted]
    ordered = [predicted[position] for position in match_ids(*ids, gold_name, predicted_name)]
    return list(map(_untokenised, ordered, gold)) if any(doc.tokens for doc in ordered) else ordered


def _untokenised(answer: Doc, gold: Doc) -> Doc:
    """A CoNLL file puts blanks between tokens. This moves its spans back onto the gold's text."""
    if answer.text == gold.text or "".join(answer.text.split()) != "".join(gold.text.split()):
        return answer
    theirs, ours = (
        [offset for offset, character in enumerate(doc.text) if not character.isspace()]
        for doc in (answer, gold)
    )
    spans = []
    for span in answer.spans:
        if inside := ours[bisect_left(theirs, span.start) : bisect_left(theirs, span.end)]:
            start, end = inside[0], inside[-1] + 1
            spans.append(replace(span, text=gold.text[start:end], start=start, end=end))
    return replace(answer, text=gold.text, spans=tuple(spans), tokens=())


def convention_of(docs: Sequence[Doc]) -> Convention:
    """Whether the labels came as ALTA's word lists, as Zindi's, on tokens, or with offsets."""
    kinds = {type(doc.word_list) for doc in docs}
    if ZindiWords in kinds or kinds == {tuple}:
        return "zindi" if ZindiWords in kinds else "alta"
    return "tokens" if any(doc.tokens for doc in docs) else "spans"


def flattened(docs: Sequence[Doc]) -> list[Doc]:
    """Answers with only what every format can hold: their distinct words."""
    return [Doc(doc.id, "", labelled=True, word_list=distinct_words(doc)) for doc in docs]


def alta_answers(gold: Sequence[Doc], predicted: Sequence[Doc]) -> tuple[Answers, Answers]:
    """Both sides' word lists. Zindi's format cannot repeat a mention, so beside it neither does."""
    if "zindi" in map(convention_of, (gold, predicted)):
        expected, found = zindi_answers(gold, predicted)
        return [*map(word_list, expected)], [*map(word_list, found)]
    return _word_lists(gold), _word_lists(predicted)


def zindi_answers(gold: Sequence[Doc], predicted: Sequence[Doc]) -> tuple[Answers, Answers]:
    """Both sides' Zindi answers. A word list has casing and mentions only once it has a text."""
    conventions = {convention_of(gold), convention_of(predicted)}
    if conventions == {"alta"}:
        return _word_lists(gold), _word_lists(predicted)
    gold, predicted = _with_texts(gold, predicted), _with_texts(predicted, gold)
    if "alta" in conventions and any(
        convention_of(side) == "alta" and not any(doc.text for doc in side)
        for side in (gold, predicted)
    ):
        return [*map(distinct_words, gold)], [*map(distinct_words, predicted)]
    return [*map(mention_words, gold)], [*map(mention_words, predicted)]


def have_offsets(gold: Sequence[Doc], predicted: Sequence[Doc]) -> bool:
    """Whether both sides have spans, and into the same texts."""
    return all(
        any(doc.word_list is None or doc.text for doc in side) for side in (gold, predicted)
    ) and all(a.text == b.text for a, b in zip(gold, predicted, strict=True) if a.text and b.text)


def _word_lists(docs: Sequence[Doc]) -> Answers:
    # Lists that are already right are not copied: a submission may have a million.
    return [doc.word_list if type(doc.word_list) is tuple else location_words(doc) for doc in docs]


def _with_texts(docs: Sequence[Doc], sources: Sequence[Doc]) -> Sequence[Doc]:
    return [
        with_text_of(doc, source) if doc.word_list and not doc.text else doc
        for doc, source in zip(docs, sources, strict=True)
    ]
