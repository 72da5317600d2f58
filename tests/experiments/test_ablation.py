from collections import Counter

import pandas as pd
import pytest

from taskkit import Doc, Span, TaskkitError
from taskkit.experiments.ablation import ablate, oracle
from taskkit.experiments.submit import submit
from taskkit.runs.results import save_table
from taskkit.tasks.task import Task

pytestmark = pytest.mark.usefixtures("in_scratch")


@pytest.mark.usefixtures("cold_cache")
def test_the_papers_tables_are_made_without_training_anything_twice(tiny, fits):
    table = ablate(Task.open(tiny), "stack", jobs=1)
    rows = table.groupby("table")["row"].agg(list)
    assert rows["members"] == ["crf", "ner", "rules", "cllda", "oracle"]
    assert rows["1"] == ["+W,P", "+W,P +A", "+L,S,G", "+L,S,G +A", "+ST", "+ST +A"]
    papers = ["+U,DT", "+U,G,DT"]
    assert rows["2"] == [*papers, *(f"{row}, whole cased names only" for row in papers)]
    # Three sets of templates, two of which are stacked.
    crfs = {"crf": 3, "crf, fold 1": 2, "crf, fold 2": 2}
    others = ["ner, fold 1", "ner, fold 2", "rules", "rules, fold 1", "rules, fold 2"]
    others += ["cllda", "cllda, fold 1", "cllda, fold 2"]
    assert Counter(fits()) == crfs | dict.fromkeys(others, 1)

    assert submit(Task.open(tiny), "stack", jobs=1).dev.mean_f == table["mean_f"].iloc[-1]
    assert fits() == []


def test_best_has_the_papers_rows_though_it_lacks_their_members(neural_task):
    rows = ablate(Task.open(neural_task), "best", jobs=1).groupby("table")["row"].agg(list)
    assert rows["members"] == ["crf", "ner", "rules", "cllda", "encoder", "oracle"]
    assert rows["1"][-2:] == ["+ST", "+ST +A"]
    assert rows["ours"][1:3] == ["+cllda", "+encoder"]


def test_the_oracle_takes_the_best_member_for_each_text():
    def doc(id, found):
        return Doc(id, "Perth", (Span("Perth", 0, 5),) * found, labelled=True)

    gold = [doc("1", True), doc("2", False)]
    assert oracle(gold, [[doc("1", False), gold[1]], [gold[0], doc("2", True)]]) == gold


def test_a_task_with_no_dev_split_is_refused_before_training(make_task, fits):
    with pytest.raises(TaskkitError, match="has no dev file"):
        ablate(Task.open(make_task(files={"dev.csv": None})), "crf", jobs=1)
    assert fits() == []


def test_a_saved_table_holds_no_formula(tiny):
    path = save_table(Task.open(tiny), "t", pd.DataFrame({"row": ["+W", "crf"], "f": [-0.5, 1.0]}))
    assert path.read_text() == "row,f\n'+W,-0.5\ncrf,1.0\n"
