"""Labels that are names with no offsets, and Zindi's view of a document."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from taskkit.doc import Doc, Span
from taskkit.formats.alignment import aligned, unaligned_words
from taskkit.formats.wordlists import NO_WORDS, ZindiWords, parse_word_list, word_key

#: A spreadsheet runs a cell that opens with one of these.
FORMULA_MARKS = "=+-@ \t\r\n"

_BETWEEN_NAMES = re.compile(r"(?<!&amp);|\|")
_WORD = re.compile(r"\S+")


def would_run(cell: str) -> bool:
    """Whether a spreadsheet would take the cell for a formula."""
    return cell.lstrip().startswith(tuple(FORMULA_MARKS))


def parse_names(cell: str, is_zindi: bool) -> tuple[str, ...]:
    """The word list in a cell, by ALTA's convention or Zindi's."""
    if not is_zindi:
        return parse_word_list(cell)
    if ";" in cell or "|" in cell:
        return ZindiWords(_in_zindi_order(map(str.strip, _BETWEEN_NAMES.split(cell))))
    return ZindiWords(() if cell.strip() in NO_WORDS else cell.split())


def with_names(doc: Doc, cell: str, is_zindi: bool = False) -> Doc:
    """`doc`, labelled with the names in `cell`."""
    return parted(aligned(replace(doc, labelled=True, word_list=parse_names(cell, is_zindi))), cell)


def parted(doc: Doc, cell: str) -> Doc:
    """`doc` with a span for each name, where `cell` parts names that the text has side by side."""
    if not doc.spans or len(names := _BETWEEN_NAMES.split(cell)) == 1:
        return doc
    keys = [list(map(word_key, name.split())) for name in names if name.strip()]
    firsts, lasts = {name[0] for name in keys}, {name[-1] for name in keys}
    inner = {pair for name in keys for pair in pairwise(name)}

    def pieces(span: Span) -> Iterator[tuple[int, int]]:
        start = span.start
        for left, right in pairwise(_WORD.finditer(doc.text, span.start, span.end)):
            pair = word_key(left[0]), word_key(right[0])
            if pair[0] in lasts and pair[1] in firsts and pair not in inner:
                yield start, left.end()
                start = right.start()
        yield start, span.end

    extents = (extent for span in doc.spans for extent in pieces(span))
    return replace(doc, spans=tuple(Span(doc.text[a:b], a, b) for a, b in extents))


def mention_words(doc: Doc) -> list[str]:
    """The words of the document's Zindi answer: its distinct mentions, sorted, in their casing.

    A word list with no text is given as it is.
    """
    if doc.word_list is not None and (isinstance(doc.word_list, ZindiWords) or not doc.text):
        return list(doc.word_list)
    mentions = [*(span.text for span in doc.locations), *unaligned_words(doc)]
    return _in_zindi_order(mention.lstrip(FORMULA_MARKS) for mention in mentions)


def _in_zindi_order(mentions: Iterable[str]) -> list[str]:
    return " ".join(sorted({*mentions}, key=lambda mention: (mention.casefold(), mention))).split()
