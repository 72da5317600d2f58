"""Zindi's view of a document: its distinct mentions, sorted, in the tweet's casing."""

from taskkit.doc import Doc
from taskkit.formats.alignment import unaligned_words
from taskkit.formats.wordlists import ZindiWords


def mention_words(doc: Doc) -> list[str]:
    """The words of the document's Zindi answer. A word list with no text is given as it is."""
    if doc.word_list is not None and (isinstance(doc.word_list, ZindiWords) or not doc.text):
        return list(doc.word_list)
    mentions = {*(span.text for span in doc.locations), *unaligned_words(doc)}
    return " ".join(sorted(mentions, key=lambda mention: (mention.casefold(), mention))).split()
