"""A competition's sample submission, which decides the format, the columns and the ids."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Self, TextIO

from taskkit.choices import Format
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.conll_layout import looks_like_conll
from taskkit.formats.headers import HEAD_LINES, Header, find_header
from taskkit.formats.ids import is_zindi_id, match_ids, parse_id
from taskkit.formats.naming import CONLL, inner_suffix
from taskkit.formats.reading import is_json, read_docs
from taskkit.formats.rows import table_rows
from taskkit.formats.spreadsheets import table_lines
from taskkit.formats.tables import answer_cell, id_cell

_MOST_EXAMPLES = 10


@dataclass(frozen=True)
class Sample:
    """A sample submission.

    Attributes:
        ids: As it spells them, in its order. CoNLL has none.
        header: A table's, with `id` and `labels` as its columns.
        rows: A table's. Their other cells go into the submission as they are.
    """

    path: Path
    format: Format
    ids: Sequence[str] = ()
    header: Header | None = None
    rows: Sequence[Sequence[str]] = ()

    @classmethod
    def read(cls, path: Path) -> Self:
        """The sample submission in a file, whatever its format."""
        rest, suffix = table_lines(path), inner_suffix(path)
        head = list(islice(rest, HEAD_LINES))
        if is_json(suffix, head):
            is_idrisi = '"location_mentions"' in "".join(head)
            return cls(path, "idrisi" if is_idrisi else "jsonl", [d.id for d in read_docs(path)])
        if suffix in CONLL or looks_like_conll(head):
            return cls(path, "conll")
        header = _with_answers(find_header(head, is_table=True), path)
        rows, ids = [], []
        for line, row in table_rows(chain(head, rest), header, str(path)):
            try:
                ids.append(id_cell(parse_id(row[header.columns["id"]])))
            except TaskkitError as error:
                raise TaskkitError(f"{path}:{line}: {error}") from None
            rows.append(row)
        is_zindi = any(map(is_zindi_id, ids[:1])) or header.names == ["tweetid", "location"]
        return cls(path, "zindi" if is_zindi else "alta", ids, header, rows)

    def has_every_row(self, ids: Sequence[str]) -> bool:
        """Whether it lists the test split, and does not only show a few rows as an example."""
        return len(self.ids) > _MOST_EXAMPLES or (
            self.format != "conll" and 3 * len(self.ids) >= len(ids)
        )

    def order_of(self, ids: Sequence[str]) -> list[int]:
        """The position in the test split's `ids` of each of its rows. They must be the same."""
        return match_ids(self.ids, ids, str(self.path), "the test split")

    def write(self, docs: Sequence[Doc], stream: TextIO) -> None:
        """Write the sample's table, with the ids and answers of `docs`, which are in its order."""
        assert self.header
        id_at, answer_at = self.header.columns["id"], self.header.columns["labels"]
        writer = csv.writer(stream, delimiter=self.header.delimiter, lineterminator="\n")
        writer.writerow(self.header.cells)
        rows = (
            self.rows
            if len(self.rows) == len(docs)
            else [[""] * len(self.header.cells)] * len(docs)
        )
        for row, doc in zip(rows, docs, strict=True):
            ours = {id_at: id_cell(doc.id), answer_at: answer_cell(doc, self.format)}
            writer.writerow(ours.get(at, cell) for at, cell in enumerate(row))


def _with_answers(header: Header | None, path: Path) -> Header:
    """The column of answers is the one with a usual name, or else the only one that is left."""
    if header and "id" in (columns := header.columns):
        usual = [columns[field] for field in ("labels", "answer") if field in columns]
        others = [at for at, name in enumerate(header.names) if name and at not in columns.values()]
        if usual or len(others) == 1:
            return header._replace(columns={"id": columns["id"], "labels": (usual or others)[0]})
    raise TaskkitError(
        f"{path} is named as a sample submission, but does not have one column of ids and one of "
        "answers. Call them `id` and `locations`, or move the file out of the task."
    )
