"""Ranks submissions as Kaggle does, and says which neighbours cannot be told apart."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import pandas as pd

from taskkit.collector import collector_paused
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats import LOCATION_TYPES
from taskkit.formats.naming import files_in
from taskkit.progress import log
from taskkit.scoring.answers import read_answers
from taskkit.scoring.metrics import Counts, ratio
from taskkit.scoring.pairing import convention_of
from taskkit.scoring.significance import LEVEL, interval, p_value
from taskkit.scoring.solution import Solution
from taskkit.scoring.usage import PRIVATE, PUBLIC

#: By name, how to get each submission's answers. Only one is in memory at a time.
Entries = Mapping[str, Callable[[], Sequence[Doc]]]

_PARTS = {"private": (PRIVATE,), "public": (PUBLIC,), "mean_f": (PUBLIC, PRIVATE)}
_SCORES = [part + end for part in _PARTS for end in ("", "_low", "_high")]
_COLUMNS = ["rank", "change", "name", *_SCORES, "public_rank", "p_next", "tied_with_next", "error"]


def file_entries(
    paths: Iterable[Path], location_types: Collection[str] = LOCATION_TYPES
) -> Entries:
    """Files, and the files in folders, each named by its stem or, if that is shared, its path."""
    files = list(dict.fromkeys(files_in(paths)))
    stems = Counter(file.stem for file in files)
    read = partial(read_answers, location_types=location_types)
    return {f.stem if stems[f.stem] == 1 else str(f): partial(read, f) for f in files}


@collector_paused()
def leaderboard(solution: Solution, entries: Entries, metric: str = "mean-f") -> pd.DataFrame:
    """A row for each entry, best private score first. An invalid one comes last, with its `error`.

    `change` is the places gained from public to private. `p_next` tests the difference from the
    next row, on the private rows. `mean_f` is over both parts, whatever the `metric`.
    """
    parts = {part: solution.rows(*usages) for part, usages in _PARTS.items()}
    counted, errors = _count(solution, entries, metric)
    rows: list[dict[str, object]] = [{"name": n, "error": error} for n, error in errors.items()]
    private = {}
    for name, (counts, mean_f) in counted.items():
        scores: list[float] = []
        for part, chosen in parts.items():
            share = (mean_f if part == "mean_f" else counts)[chosen]
            scores += [ratio(*share.sum(axis=0)), *interval(share)]
        rows.append({"name": name, **dict(zip(_SCORES, scores, strict=True))})
        private[name] = counts[parts["private"]]

    table = pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(_SCORES, float))
    for rank, part in (("rank", "private"), ("public_rank", "public")):
        level = table[part].round(12)  # the order of a sum must not break a tie
        table[rank] = level.rank(method="min", ascending=metric == "wer").astype("Int64")
    table = table.sort_values(["rank", "public_rank", "name"], ignore_index=True)
    neighbours = pairwise(private[name] for name in table["name"] if name in private)
    p_next = pd.Series([p_value(*pair) for pair in neighbours], dtype="Float64")
    return table.assign(
        change=table["public_rank"] - table["rank"], p_next=p_next, tied_with_next=p_next > LEVEL
    )


def _count(
    solution: Solution, entries: Entries, metric: str, flat: Collection[str] = ()
) -> tuple[dict[str, tuple[Counts, Counts]], dict[str, str]]:
    """Each valid entry's counts, and each other's error. Mixed formats take a second pass."""
    counted, errors, conventions = {}, {}, set()
    for name, read in entries.items():
        try:
            counted[name] = solution.counts(answers := read(), metric, name, flat)
            conventions.add(convention_of(answers))
        except TaskkitError as error:
            errors[name] = str(error)
    if flat or not (uneven := solution.uneven_metrics(conventions) & {metric, "mean-f"}):
        return counted, errors
    log.info("The entries are in different formats, so only what all of them can hold is scored.")
    return _count(solution, entries, metric, uneven)
