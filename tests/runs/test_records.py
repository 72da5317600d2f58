import numpy as np
import pytest

from taskkit import TaskkitError
from taskkit.experiments.rebuild import rebuild
from taskkit.experiments.standings import standings
from taskkit.experiments.submit import submit
from taskkit.members.base import Prediction
from taskkit.runs import provenance
from taskkit.runs.evidence import calibration
from taskkit.runs.records import find_record, records
from taskkit.scoring.solution import Split
from taskkit.tasks.task import Task

pytestmark = pytest.mark.usefixtures("in_scratch")


def run(folder, **options):
    return submit(Task.open(folder), "crf", jobs=1, **options).record


def test_a_record_says_how_the_submission_was_made(make_task):
    record = run(make_task("seed = 3\n"))
    assert (record.facts["seed"], record.facts["dev"]["mean_f"]) == (3, 1)
    assert record.facts["settings"]["crf"]["c2"] == 5
    assert {"train data", "test data", "gazetteer", "code"} < set(record.facts["hashes"])
    assert "alicesprings" in record.evidence["names"]


def test_a_later_run_loses_nothing_and_a_rerun_adds_nothing(make_task, contents):
    task = make_task()
    tweets = (task / "test.csv").read_text()
    first = run(task)
    kept = contents(first.folder)
    (task / "test.csv").write_text("id,text\n7,Smoke in Cairns\n")
    second = run(task)
    assert records(Task.open(task)) == [second, first]
    assert first.differences(second) == ["test data"]
    (task / "test.csv").write_text(tweets)
    assert run(task) == find_record(Task.open(task), "crf") == first
    assert records(Task.open(task)) == [first, second]
    assert contents(first.folder) == kept


def test_an_edited_record_is_left_alone_and_a_whole_one_is_made_beside_it(tiny):
    edited = run(tiny).submission
    edited.write_text("mine")
    assert run(tiny).submission.read_text().startswith("id,locations")
    assert edited.read_text() == "mine"


def test_a_rebuild_uses_the_recorded_settings_and_templates(make_task):
    task = make_task()
    record = run(task)
    (task / "task.toml").write_text("[crf]\nc2 = 1e6\n")
    (task / "features").mkdir()
    (task / "features/extra.template").write_text("U:%x[0,no_such_column]\n")
    assert rebuild(Task.open(task), record, jobs=1).read_text().splitlines()[1] == "201,brisbane"


def test_a_rebuild_says_when_data_or_code_differ(make_task, monkeypatch):
    task = make_task()
    record = run(task)
    (task / "test.csv").write_text("id,text\n7,Smoke in Cairns\n")
    monkeypatch.setattr(provenance, "code_digest", lambda: "other")
    with pytest.raises(TaskkitError, match=r"differs from the original.*the test data; the code"):
        rebuild(Task.open(task), record, jobs=1)


def test_secrets_and_full_paths_stay_out_of_a_record_and_come_back_from_the_task(
    make_task, tiny, contents
):
    own = "predictions = 'p.csv'\napi_key = 'hunter2'\nurl = 'https://me:hunter2@example.org'\n"
    task = Task.open(make_task(f"[files]\ndev = '{tiny}/dev.csv'\n[members.mine]\n{own}"))
    record = submit(task, "crf", jobs=1).record
    written = b"".join(contents(record.folder).values())
    assert b"hunter2" not in written
    assert str(tiny.parent.parent).encode() not in written
    assert provenance.restored(record.facts["settings"], task.settings, "") == task.settings
    with pytest.raises(TaskkitError, match=r"withholds members\.mine\.api_key"):
        rebuild(Task.open(tiny), record)


def test_a_tasks_leaderboard_lists_its_runs_and_why_some_have_no_score(make_task):
    task = make_task()
    sound, final, damaged = run(task), run(task, with_dev=True), run(task, format="zindi")
    damaged.submission.write_text("")
    table = standings(str(task), [task / "dev.csv"], Split()).set_index("name")
    assert table["mean_f"].dropna().to_dict() == {sound.name: 1, "dev": 1}
    assert "trained on dev" in table.loc[final.name, "error"]
    assert "has changed since" in table.loc[damaged.name, "error"]
    (task / "dev.csv").write_text("id,text,locations\n101,Another tweet,NONE\n")
    assert standings(str(task), [], Split())["error"].str.contains("other dev tweets").sum() == 1


def test_recorded_submissions_are_ranked_against_a_solution(tiny, save):
    record, gold = run(tiny), save("gold.csv", "id,locations\n201,brisbane\n202,maria\n")
    table = standings(str(gold), [], Split(), runs_of=str(tiny))
    assert table[["name", "mean_f"]].to_numpy().tolist() == [[record.name, 0.5]]


def test_calibration_compares_each_tenth_with_what_was_true():
    prediction = Prediction.from_probabilities(
        np.array([[1, 0, 0], [0, 1, 0], [0.0625, 0, 0.9375]])
    )
    assert calibration(prediction, np.array([False, True, False])) == [(0, 0, 1), (0.96875, 0.5, 2)]
