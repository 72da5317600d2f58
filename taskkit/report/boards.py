"""A leaderboard as text: for a terminal, a spreadsheet, a README, a paper or a program."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd
from tabulate import tabulate

from taskkit.runs.results import as_csv
from taskkit.scoring.significance import LEVEL

NOTE = (
    "Scores are in percent, with 95% intervals. Change is the places gained from public to private."
    f"\nA tie is a row that a paired test cannot tell from the next (p > {LEVEL})."
)
_HEADERS = ["#", "change", "name", "private", "public", "mean F, all rows", "against next"]
_LATEX = {"\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum"}
_LATEX |= {"<": "textless", ">": "textgreater", "|": "textbar"}


def render_board(table: pd.DataFrame, format: str) -> str:
    """A leaderboard as `table`, `csv`, `markdown`, `latex` or `json`, with names kept as text."""
    if format == "json":
        return table.to_json(orient="records", double_precision=15)
    if format == "csv":
        return as_csv(table).removesuffix("\n")
    style, escape = _STYLES[format]
    shown, invalid = readable(table)
    text = tabulate(
        shown.map(escape).to_numpy().tolist(),
        [escape(header) for header in shown.columns],
        style,
        disable_numparse=True,
        colalign=("right", "right") if len(shown) else None,
    )
    notes = [f"Not ranked: {name}: {error}" for name, error in invalid] + NOTE.splitlines()
    return "\n\n".join([text, ("\n" if format == "table" else "\n\n").join(map(escape, notes))])


def readable(table: pd.DataFrame) -> tuple[pd.DataFrame, list[tuple[str, str]]]:
    """The ranked rows as words and percentages, and the name and fault of each of the rest."""
    is_ranked = table["error"].isna()
    ranked = pd.DataFrame(map(_cells, table[is_ranked].to_dict("records")), columns=_HEADERS)
    return ranked, list(zip(table["name"][~is_ranked], table["error"][~is_ranked], strict=True))


def _cells(row: dict[Any, Any]) -> list[str]:
    scores = [
        "{:.2f} ({:.1f}-{:.1f})".format(*(100 * row[part + end] for end in ("", "_low", "_high")))
        for part in ("private", "public", "mean_f")
    ]
    verdict = ""
    if not pd.isna(row["p_next"]):
        verdict = f"{'tie' if row['tied_with_next'] else 'better'}, p = {row['p_next']:.3f}"
    change = f"{row['change']:+d}" if row["change"] else "0"
    return [str(row["rank"]), change, row["name"], *scores, verdict]


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", _printable(text))


def _latex(text: str) -> str:
    def command(match: re.Match[str]) -> str:
        return f"\\{_LATEX[match[0]]}{{}}" if match[0] in _LATEX else f"\\{match[0]}"

    return re.sub(r"[\\~^<>|&%$#_{}]", command, _printable(text))


_STYLES: dict[str, tuple[str, Callable[[str], str]]] = {
    "table": ("simple", _printable),
    "markdown": ("pipe", _markdown),
    "latex": ("latex_raw", _latex),
}
