"""CoNLL: a token on each line, a blank line after each document, tags in any common scheme."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from statistics import mode
from typing import TextIO

from taskkit.doc import Doc, Span, Token
from taskkit.errors import TaskkitError
from taskkit.formats.fields import MAX_TEXT_LENGTH, TEXT_TOO_LONG

LOCATION_TYPES = (
    *("LOC", "location", "GPE", "FAC", "facility", "geo-loc"),
    # IDRISI's, as its BILOU files and its JSON files spell them
    *("CONT", "CTRY", "STAT", "CNTY", "CITY", "DIST", "NBHD", "ISL", "NPOI", "HPOI", "ST", "OTHR"),
    *("Continent", "Country", "State", "County", "City/town", "District", "Neighborhood", "Island"),
    *(
        "Natural_Point-of-Interest",
        "Human-made_Point-of-Interest",
        "Road/street",
        "Other_locations",
    ),
)
_TAG = re.compile(r"[OBI]|[BIESLU][-_].+", re.IGNORECASE)
_USUAL_TYPES = {"PER", "ORG", "MISC", *map(str.upper, LOCATION_TYPES)}
_MOST = 0.7  # of the first lines; the rest may be faults, which reading then names
_HEADINGS = {"token", "tokens", "word", "words"}


def find_tag_column(head: Sequence[str]) -> int | None:
    """The last column that holds tags in most of the first lines, counted back from -1."""
    rows = _sample(head)
    for column in range(-1, -max(map(len, rows), default=0), -1):
        tags = [row[column] for row in rows if len(row) > -column and _TAG.fullmatch(row[column])]
        if len(tags) >= _MOST * len(rows):
            return column
    return None


def looks_like_conll(head: Sequence[str]) -> bool:
    """Whether the lines are surely tokens and tags: prose, too, can end in `I-95` or `plan B`."""
    rows, column = _sample(head), find_tag_column(head)
    if column is None:
        return False
    width = mode(map(len, rows))
    tags = [row[column].upper() for row in rows if len(row) == width > -column]
    telling = (
        tags.count("O") > 1
        or (width == 2 and "O" in tags)
        or any(tag[2:] in _USUAL_TYPES for tag in tags)
    )
    return telling and len(tags) >= _MOST * len(rows)


def _sample(head: Sequence[str]) -> list[list[str]]:
    rows = [_cells(line) for line in head if line.strip()]
    tokens = [row for row in rows if not row[0].startswith("#") and not _is_heading(row)]
    return tokens or rows


def read_conll(
    lines: Iterable[str], tag_column: int | None, name: str, location_types: Collection[str]
) -> Iterator[Doc]:
    """The documents, numbered from 1. Their text is the tokens with blanks between them."""
    locations = {_cell(kind).lower() for kind in location_types}
    number = 0
    for block in _blocks(lines):
        tokens: list[Token] = []
        tags, has_rows = [], False
        for line, content in block:
            row = _cells(content)
            tag = "O" if tag_column is None else row[tag_column] if len(row) > -tag_column else ""
            is_comment = content.startswith("# ") and not has_rows and not _TAG.fullmatch(tag)
            is_heading = line == 1 and tag_column and _is_heading(row)
            if is_comment or is_heading or row[0] == "-DOCSTART-":
                continue
            has_rows = True
            start = tokens[-1].end + 1 if tokens else 0
            if not _TAG.fullmatch(tag):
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


def _blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines of each document."""
    block: list[tuple[int, str]] = []
    for line, (content, following) in enumerate(pairwise(chain(lines, ["", ""])), 1):
        if content.strip():
            block.append((line, content))
        elif not (content.startswith(" ") and following.startswith("\t")):  # a token of " \n"
            yield block
            block = []


def _cells(line: str) -> list[str]:
    if "\t" in line.rstrip():
        return [cell.strip() for cell in line.rstrip().split("\t")]
    return line.split()


def _is_heading(row: list[str]) -> bool:
    return row[0].lower() in _HEADINGS and not any(map(_TAG.fullmatch, row))


def _entities(tokens: Sequence[Token], tags: Sequence[str]) -> list[tuple[int, int, str]]:
    """One reading serves IOB1, BIO, BIOES and BILOU: I, E and L go on with an open entity."""
    entities: list[tuple[int, int, str]] = []
    open_kind = None
    for token, tag in zip(tokens, tags, strict=True):
        prefix, kind = tag[0].upper(), tag[2:] or "LOC"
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
