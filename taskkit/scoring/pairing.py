"""Put each gold row beside its answer, in a form that both can be compared in."""

from collections.abc import Sequence

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.fields import with_text_of
from taskkit.formats.ids import match_ids
from taskkit.formats.mentions import mention_words
from taskkit.formats.wordlists import ZindiWords, location_words, word_list

Words = Sequence[str]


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


def is_alta(doc: Doc) -> bool:
    """Whether the document came with an ALTA word list."""
    return doc.word_list is not None and not isinstance(doc.word_list, ZindiWords)


def alta_answers(gold: Doc, predicted: Doc) -> tuple[Words, Words]:
    """Both word lists. Zindi's format cannot repeat a mention, so beside it neither side does."""
    if isinstance(gold.word_list, ZindiWords) or isinstance(predicted.word_list, ZindiWords):
        expected, found = zindi_answers(gold, predicted)
        return word_list(expected), word_list(found)
    return location_words(gold), location_words(predicted)


def zindi_answers(gold: Doc, predicted: Doc) -> tuple[Words, Words]:
    """Both Zindi answers. A word list needs the text to get its casing and mentions back."""
    if is_alta(gold) and is_alta(predicted):
        return gold.word_list or (), predicted.word_list or ()
    if is_alta(predicted) and not predicted.text:
        predicted = with_text_of(predicted, gold)
    if is_alta(gold) and not gold.text:
        gold = with_text_of(gold, predicted)
    if any(is_alta(doc) and not doc.text for doc in (gold, predicted)):
        return location_words(gold), location_words(predicted)
    return mention_words(gold), mention_words(predicted)


def have_offsets(gold: Sequence[Doc], predicted: Sequence[Doc]) -> bool:
    """Whether both sides have spans, and into the same texts."""
    return all(
        any(doc.word_list is None or doc.text for doc in side) for side in (gold, predicted)
    ) and all(a.text == b.text for a, b in zip(gold, predicted, strict=True) if a.text and b.text)
