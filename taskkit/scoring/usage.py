"""Kaggle's `Usage` column, which puts each gold row on a leaderboard or on none."""

from itertools import islice
from operator import length_hint
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.formats import word_key
from taskkit.formats.headers import HEAD_LINES, find_header
from taskkit.formats.naming import TABLES, inner_suffix
from taskkit.formats.options import Reading
from taskkit.formats.spreadsheets import table_lines
from taskkit.formats.tables import read_table

PUBLIC, PRIVATE, IGNORED = USAGES = ("public", "private", "ignored")


def usage_column(path: Path) -> list[str]:
    """Each row's usage, if the file is a table with Kaggle's `Usage` column."""
    rest = table_lines(path)
    header = find_header(lines := list(islice(rest, HEAD_LINES)), inner_suffix(path) in TABLES)
    names = header.names if header else []
    if not header or "usage" not in names:
        return []
    if not header.columns.keys() & {"labels", "answer"}:
        raise TaskkitError(f"{path}:{header.line}: no column is called `locations`. Rename one.")
    # Read as the rows' group, the column gets all the table reader's tolerance and checks.
    header = header._replace(columns=header.columns | {"group": names.index("usage")})
    lines += rest
    unread, usage = iter(lines), []
    for doc in read_table(unread, header, str(path), Reading()):
        usage.append(word_key(doc.group).removesuffix("test"))  # Kaggle once wrote `PublicTest`
        if usage[-1] not in USAGES:
            raise TaskkitError(
                f"{path}:{len(lines) - length_hint(unread)}: id {doc.id} has the Usage "
                f"{doc.group!r}. Write Public, Private or Ignored."
            )
    if set(usage) == {IGNORED}:
        raise TaskkitError(f"{path}: every row is Ignored. Mark some Public or Private.")
    return usage
