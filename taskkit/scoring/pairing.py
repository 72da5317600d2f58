"""Put each gold row beside its answer, in a form that both can be compared in."""

from collections.abc import Sequence

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.fields import with_text_of
from taskkit.formats.ids import match_ids
from taskkit.formats.mentions import mention_words
from taskkit.formats.wordlists import ZindiWords, location_words, word_list

Answers = Sequence[Sequence[str]]  # the words of each row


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
    return [predicted[position] for position in match_ids(*ids, gold_name, predicted_name)]


def is_alta(docs: Sequence[Doc]) -> bool:
    """Whether the documents came with ALTA word lists."""
    return {type(doc.word_list) for doc in docs} == {tuple}  # rather than None or ZindiWords


def alta_answers(gold: Sequence[Doc], predicted: Sequence[Doc]) -> tuple[Answers, Answers]:
    """Both sides' word lists. Zindi's format cannot repeat a mention, so beside it neither does."""
    if any(isinstance(side[0].word_list, ZindiWords) for side in (gold, predicted)):
        expected, found = zindi_answers(gold, predicted)
        return [*map(word_list, expected)], [*map(word_list, found)]
    return _word_lists(gold), _word_lists(predicted)


def zindi_answers(gold: Sequence[Doc], predicted: Sequence[Doc]) -> tuple[Answers, Answers]:
    """Both sides' Zindi answers. A word list has casing and mentions only once it has a text."""
    if is_alta(gold) and is_alta(predicted):
        return _word_lists(gold), _word_lists(predicted)
    gold, predicted = _with_texts(gold, predicted), _with_texts(predicted, gold)
    if any(is_alta(side) and not any(doc.text for doc in side) for side in (gold, predicted)):
        return [*map(sorted, _word_lists(gold))], [*map(sorted, _word_lists(predicted))]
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
