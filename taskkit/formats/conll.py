"""CoNLL: a token on each line, a blank line after each document, tags in any common scheme."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import TextIO

from taskkit.doc import Doc, Span, Token
from taskkit.errors import TaskkitError
from taskkit.formats.conll_layout import Layout, is_heading, parse_tag
from taskkit.formats.fields import MAX_TEXT_LENGTH, TEXT_TOO_LONG


def read_conll(
    lines: Iterable[str], head: Sequence[str], name: str, location_types: Collection[str]
) -> Iterator[Doc]:
    """The documents, numbered from 1. Their text is the tokens with blanks between them."""
    locations = {_cell(kind).lower() for kind in location_types}
    layout, number = Layout.of(head), 0
    tag_column = layout.tag_column
    for block in _blocks(lines, layout):
        tokens: list[Token] = []
        tags, has_rows = [], False
        for line, content, row in block:
            cell = "O" if tag_column is None else row[tag_column] if len(row) > -tag_column else ""
            tag = parse_tag(cell)
            is_comment = content.startswith("# ") and not has_rows and not tag
            if (
                is_comment
                or row[0] == "-DOCSTART-"
                or (line == 1 and tag_column and is_heading(row))
            ):
                continue
            has_rows = True
            start = tokens[-1].end + 1 if tokens else 0
            if not tag:
                raise TaskkitError(
                    f"{name}:{line}: {content.strip()[:60]!r} is not a token and a tag. "
                    "Tag it O, B-LOC, I-LOC or the like."
                )
            if start + len(row[0]) > MAX_TEXT_LENGTH:
                raise TaskkitError(f"{name}:{line}: {TEXT_TOO_LONG}")
            if row[0]:  # published corpora have rows whose token is a blank
                tokens.append(Token(row[0], start, start + len(row[0]), tuple(row[1:tag_column])))
                tags.append(tag)
        if has_rows:
            number += 1
            text = " ".join(token.text for token in tokens)
            spans = tuple(
                Span(text[start:end], start, end, kind, is_location=kind.lower() in locations)
                for start, end, kind in _entities(tokens, tags)
            )
            yield Doc(str(number), text, spans, tuple(tokens), labelled=tag_column is not None)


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
    write_conll_rows(map(_tagged_tokens, docs), stream, empty="")


def write_conll_rows(
    sentences: Iterable[Iterable[Sequence[str]]], stream: TextIO, empty: str = "_"
) -> None:
    """Write bare columns as CRF++ reads them: no blank inside a cell, and no cell left empty."""
    for sentence in sentences:
        if rows := ["\t".join(_cell(cell) or empty for cell in row) for row in sentence]:
            stream.write("\n".join(rows) + "\n\n")


def _cell(value: str) -> str:
    return "_".join(value.split())


def _tagged_tokens(doc: Doc) -> list[tuple[str, str]]:
    """Tokens are cut where a span starts or ends inside one, so that the tags lose nothing."""
    from taskkit.text.tokens import tokenise  # slow to import, and only this writer needs it

    if doc.spans and not doc.text:
        raise TaskkitError(f"id {doc.id} has no text to split into tokens. Supply a tweets file.")
    owners = {offset: span for span in doc.spans for offset in range(span.start, span.end)}
    rows, previous = [], None
    for token in doc.tokens or tokenise(doc.text):
        for span, run in groupby(range(token.start, token.end), key=owners.get):
            tag = f"{'I' if span is previous else 'B'}-{span.type}" if span else "O"
            rows.append(("".join(doc.text[offset] for offset in run), tag))
            previous = span
    return rows or [("", "O")]  # an empty text keeps its place, since position is its only id
