"""CoNLL: a token on each line, a blank line after each document, tags in any common scheme."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise
from typing import NamedTuple, TextIO

from taskkit.doc import Doc, Span, Token
from taskkit.errors import TaskkitError
from taskkit.formats.conll_layout import DOCSTART, Layout, is_heading, parse_tag
from taskkit.formats.fields import MAX_TEXT_LENGTH, TEXT_TOO_LONG
from taskkit.formats.options import Reading


class Row(NamedTuple):
    """A token's line, with the `columns` between the token and its tag."""

    line: int
    token: str
    columns: tuple[str, ...]
    tag: str


def read_conll(
    lines: Iterable[str], head: Sequence[str], name: str, reading: Reading
) -> Iterator[Doc]:
    """The documents, numbered from 1."""
    layout, number = Layout.of(head), 0
    tag_column = layout.tag_column
    for block in _blocks(lines, layout):
        rows: list[Row] = []
        for line, content, row in block:
            tag = "O" if tag_column is None else row[tag_column] if len(row) > -tag_column else ""
            is_comment = content.startswith("# ") and not rows and not parse_tag(tag)
            is_title = line == 1 and tag_column and is_heading(row)
            if not (is_comment or is_title or row[0].startswith(DOCSTART)):
                rows.append(Row(line, row[0], tuple(row[1:tag_column]), tag))
        if rows:
            number += 1
            yield document_of(str(number), rows, tag_column is not None, name, reading)


def document_of(id: str, rows: Iterable[Row], labelled: bool, name: str, reading: Reading) -> Doc:
    """The document whose text is the rows' tokens with blanks between them."""
    tokens: list[Token] = []
    tags = []
    for line, word, columns, cell in rows:
        start = tokens[-1].end + 1 if tokens else 0
        if not (tag := parse_tag(cell)):
            raise TaskkitError(
                f"{name}:{line}: {f'{word} {cell}'.strip()[:60]!r} is not a token and a tag. "
                "Tag it O, B-LOC, I-LOC or the like."
            )
        if start + len(word) > MAX_TEXT_LENGTH:
            raise TaskkitError(f"{name}:{line}: {TEXT_TOO_LONG}")
        if word:  # published corpora have rows whose token is a blank
            tokens.append(Token(word, start, start + len(word), columns))
            tags.append(tag)
    text = " ".join(token.text for token in tokens)
    spans = tuple(
        Span(text[start:end], start, end, kind, is_location=reading.is_location(kind))
        for start, end, kind in _entities(tokens, tags)
    )
    return Doc(id, text, spans, tuple(tokens), labelled=labelled)


def _blocks(lines: Iterable[str], layout: Layout) -> Iterator[list[tuple[int, str, list[str]]]]:
    """The lines of each document, with their numbers and cells."""
    block: list[tuple[int, str, list[str]]] = []
    for line, (content, following) in enumerate(pairwise(chain(lines, ["", ""])), 1):
        if row := layout.cells(content):
            block.append((line, content, row))
        elif not (content.startswith(" ") and following.startswith("\t")):  # a token of " \n"
            yield block
            block = []


def _entities(
    tokens: Sequence[Token], tags: Sequence[tuple[str, str]]
) -> list[tuple[int, int, str]]:
    """One reading serves IOB1, BIO, BIOES and BILOU: I, E and L go on with an open entity."""
    entities: list[tuple[int, int, str]] = []
    open_kind = None
    for token, (prefix, kind) in zip(tokens, tags, strict=True):
        if prefix != "O":
            start = entities.pop()[0] if prefix in "IEL" and kind == open_kind else token.start
            entities.append((start, token.end, kind))
        open_kind = kind if prefix in "BI" else None
    return entities


def write_conll(docs: Iterable[Doc], stream: TextIO, with_text: bool) -> None:
    """Write tokens and BIO tags. The tokens are the text, so `with_text` changes nothing."""
    for doc in docs:
        stream.write("".join(f"{token}\t{tag}\n" for token, tag in tagged_tokens(doc)) + "\n")


def write_conll_rows(sentences: Iterable[Iterable[Sequence[str]]], stream: TextIO) -> None:
    """Write bare columns as CRF++ reads them: no blank inside a cell, and no cell left empty."""
    for sentence in sentences:
        if rows := ["\t".join(_cell(cell) or "_" for cell in row) for row in sentence]:
            stream.write("\n".join(rows) + "\n\n")


def _cell(value: str) -> str:
    return "_".join(value.split())


def on_whole_tokens(doc: Doc) -> Doc:
    """`doc` with its spans widened to the corpus's own tokens, if it has any."""
    if not doc.tokens:
        return doc
    starts, ends = [token.start for token in doc.tokens], [token.end for token in doc.tokens]
    spans: list[Span] = []
    for span in doc.spans:
        first, stop = bisect_right(ends, span.start), bisect_left(starts, span.end)
        if first < stop:
            start, end = starts[first], ends[stop - 1]
            if spans and start < spans[-1].end:  # two in one token
                start, end = spans[-1].start, max(spans.pop().end, end)
            spans.append(replace(span, text=doc.text[start:end], start=start, end=end))
    return replace(doc, spans=tuple(spans))


def tagged_tokens(doc: Doc) -> list[tuple[str, str]]:
    """Each token and its tag. A corpus's own tokens stay whole; ours are cut to fit the spans."""
    from taskkit.text.tokens import tokenise  # slow to import, and only this writer needs it

    if doc.spans and not doc.text:
        raise TaskkitError(f"id {doc.id} has no text to split into tokens. Supply a tweets file.")
    spans = on_whole_tokens(doc).spans
    owners = {offset: span for span in spans for offset in range(span.start, span.end)}
    rows, previous = [], None
    for token in doc.tokens or tokenise(doc.text):
        for span, run in groupby(range(token.start, token.end), key=owners.get):
            tag = f"{'I' if span is previous else 'B'}-{_cell(span.type)}" if span else "O"
            rows.append(("".join(doc.text[offset] for offset in run), tag))
            previous = span
    return rows or [("", "O")]  # an empty text keeps its place, since position is its only id
