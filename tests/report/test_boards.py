import csv
import json

import pytest

from taskkit import Doc
from taskkit.report.boards import render_board
from taskkit.scoring.leaderboard import leaderboard
from taskkit.scoring.solution import Solution, Split

GOLD = [Doc(str(id), "", labelled=True, word_list=("a",)) for id in range(4)]


def board(format, **entries):
    return render_board(leaderboard(Solution("gold", GOLD, Split().usage(GOLD)), entries), format)


def test_json_is_a_list_with_nulls_for_an_invalid_entry():
    best, invalid = json.loads(board("json", bad=list, good=GOLD.copy))
    assert [best[key] for key in ("name", "rank", "public", "private")] == ["good", 1, 1, 1]
    assert (invalid["private"], invalid["error"][:14]) == (None, "bad is missing")


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "csv"])
def test_a_board_of_invalid_entries_still_gives_the_reasons(format):
    assert "bad is missing ids" in board(format, bad=list)


@pytest.mark.parametrize(
    ("format", "name", "shown"),
    [
        ("markdown", "a|b\n<i>[c](d)", r"a\|b \<i\>\[c\](d)"),
        ("latex", r"\input{x}_&%", r"\textbackslash{}input\{x\}\_\&\%"),
        ("table", "\x1b[2Jx", "[2Jx"),
    ],
)
@pytest.mark.parametrize("answers", [GOLD.copy, list])
def test_a_name_stays_text(format, name, shown, answers):
    text = board(format, **{name: answers})
    assert shown in text
    assert name not in text


def test_a_name_is_no_formula_and_a_rank_is_whole():
    row, _ = csv.DictReader(board("csv", **{"=1+1": GOLD.copy, "bad": list}).splitlines())
    assert (row["name"], row["rank"]) == ("'=1+1", "1")
