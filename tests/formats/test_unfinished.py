import json
import random

import pytest

from taskkit import TaskkitError
from taskkit.formats import convert
from taskkit.scoring import score_files

MIXED = ["perth", "perth", ""] * 20


def sheet(cells):
    return "id,text,locations\n" + "".join(f"{n},in Perth,{c}\n" for n, c in enumerate(cells))


@pytest.mark.parametrize("blank", ["", " ", "NA"])
def test_a_sheet_whose_labels_stop_is_refused_at_that_line(save, tmp_path, blank):
    with pytest.raises(TaskkitError, match="csv:63: the labels stop here, and the last 40 of 101"):
        convert(save("a.csv", sheet([*MIXED, "perth", *[blank] * 40])), tmp_path / "b", "jsonl")


def test_so_is_a_doccano_project_that_was_not_finished(save, tmp_path):
    rows = ({"text": "Perth", "label": [[0, 5, "LOC"]] * (n < 30)} for n in range(60))
    with pytest.raises(TaskkitError, match="jsonl:31: the labels stop here"):
        convert(save("a.jsonl", "\n".join(map(json.dumps, rows))), tmp_path / "b", "alta")


@pytest.mark.parametrize("end", [[""] * 5, ["NONE"] * 40, [""] * 39 + ["NONE"]])
def test_a_short_run_and_one_that_ends_in_none_mean_no_places(save, end):
    gold = save("a.csv", sheet(MIXED + end))
    assert score_files(gold, gold).rows == 60 + len(end)


def test_shuffled_sheets_are_never_refused(save):
    chance = random.Random(0)
    for share in (0.1, 0.5, 0.95) * 20:
        gold = save(
            "a.csv", sheet(["" if chance.random() < share else "perth" for _ in range(200)])
        )
        assert score_files(gold, gold).rows == 200


def test_a_submission_may_end_in_any_number_of_empty_answers(save):
    gold, answers = save("a.csv", sheet(["perth"] * 80)), sheet(["perth"] * 40 + [""] * 40)
    assert score_files(gold, save("b.csv", answers)).mean_f == 0.5


def test_a_few_blanks_under_rows_that_say_none_are_not_done(save, tmp_path):
    with pytest.raises(TaskkitError, match="csv:4: the labels stop here"):
        convert(save("a.csv", sheet(["perth", "NONE", *[""] * 5])), tmp_path / "b", "jsonl")
