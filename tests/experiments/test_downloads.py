"""A competition's files, as they come."""

import logging
from pathlib import Path

import pytest

from taskkit import TaskkitError
from taskkit.experiments.rebuild import rebuild
from taskkit.experiments.submit import submit
from taskkit.formats import read_docs
from taskkit.runs.records import records
from taskkit.scoring import score, score_files
from taskkit.tasks.layout import split_called
from taskkit.tasks.scaffold import init
from taskkit.tasks.task import Task

pytestmark = pytest.mark.usefixtures("in_scratch")

NO_SPLITS = dict.fromkeys(["train.csv", "dev.csv", "test.csv"])
TEST = "id,text\n1,Smoke in Brisbane\n2,Thanks Maria for the help\n"


@pytest.fixture(scope="module")
def zindi(tiny):
    """The files of a download in which every fourth row has lost its text."""
    rows = [
        f"ID_{doc.id},{doc.text * bool(n % 4)},{' '.join(s.text for s in doc.spans)}\n"
        for n, doc in enumerate(read_docs(tiny / "train.csv"))
    ]
    return NO_SPLITS | {
        "Train_1.csv": "tweet_id,text,location\n" + "".join(rows),
        "Test.csv": "tweet_id,text\nID_7,Smoke in Brisbane\nID_8,\nID_9,Thanks Maria\n",
        "SampleSubmission.csv": "tweet_id,location\nID_9,\nID_7,\nID_8,\n",
    }


@pytest.mark.parametrize(
    ("split", "names"),
    [
        (
            "train",
            "train Train_1.csv TRAINING.tsv trainSet.jsonl train-data_(2).csv.gz train.v2.txt",
        ),
        ("dev", "valid.txt Validation.csv dev_set.conll2003"),
        ("test", "Test.xlsx test_tweets.csv public_test.csv"),
        ("sample_submission", "SampleSubmission.csv sample_submission_1.csv submission-format.csv"),
        ("tweets", "tweets.js tweet.js"),
        (None, "train_old.csv theirs-dev.csv contest.csv train_1.pkl submission.csv sample.csv"),
    ],
)
def test_files_are_known_by_the_usual_variants_of_their_names(split, names):
    assert {split_called(Path(name)) for name in names.split()} == {split}


def test_zindis_download_runs_with_nothing_set(make_task, zindi, caplog):
    caplog.set_level(logging.INFO, "taskkit")
    task = Task.open(make_task(files=zindi))
    done = submit(task, "crf", jobs=1)
    assert done.path.read_text() == "tweet_id,location\nID_9, \nID_7,Brisbane\nID_8, \n"
    assert (len(task.train), task.settings.metric) == (22, "wer")
    for told in ("Train_1.csv: 8 of 30 rows have no text", "SampleSubmission.csv", "metric: wer"):
        assert told in caplog.text
    assert rebuild(task, done.record).read_bytes() == done.path.read_bytes()


def test_the_settings_win_over_the_sample(make_task, zindi):
    task = Task.open(make_task('format = "alta"\nmetric = "mean-f"', zindi))
    assert task.settings.metric == "mean-f"
    assert submit(task, "crf", jobs=1).path.read_text().startswith("id,locations\nID_7,brisbane\n")


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("Id;Guess\n2.0;x\n1.0;x\n", "Id;Guess\n2.0;NONE\n1.0;brisbane\n"),
        ("Predicted,ID,run\nx,2,a\nx,1,a\n", "Predicted,ID,run\nNONE,2,a\nbrisbane,1,a\n"),
        ("Id,Guess\n", "Id,Guess\n1,brisbane\n2,NONE\n"),
        ("ID,Target\nID_1,\nID_2,\n", "ID,Target\nID_1,Brisbane\nID_2, \n"),
    ],
)
def test_the_sample_decides_the_columns_and_the_ids(make_task, sample, expected):
    folder = make_task(files={"test.csv": TEST, "sample_submission.csv": sample})
    assert submit(Task.open(folder), "crf", jobs=1).path.read_text() == expected


def test_a_sample_in_json_decides_the_format_and_the_order(make_task):
    sample = "".join(f'{{"tweet_id": "{id}", "location_mentions": []}}\n' for id in "21")
    folder = make_task(files={"test.csv": TEST, "sample_submission.jsonl": sample})
    assert submit(Task.open(folder), "crf", jobs=1).path.read_text()[:43] == sample[:43]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"Train_1.csv": ""}, r"both Train_1\.csv and train\.csv for train"),
        ({"valid.csv": ""}, r"both dev\.csv and valid\.csv for dev"),
        ({"sample_submission.csv": "id,locations\n201,\n"}, "the test split has the extra id 202"),
        ({"sample_submission.csv": "id,a,b\n"}, "one column of ids and one of answers"),
        ({"test.csv": "id\n1\n", "tweets.csv": "id,text\n2,Hail\n"}, "no row has a text"),
    ],
)
def test_a_download_that_is_unclear_is_refused_before_training(make_task, fits, files, message):
    with pytest.raises(TaskkitError, match=message):
        submit(Task.open(make_task(files=files)), "crf", jobs=1)
    assert fits() == []


def test_a_file_that_the_settings_name_is_no_candidate_for_another_split(make_task):
    toml = '[files]\ntrain = ["train.csv", "dev.csv"]\n'
    assert Task.open(make_task(toml, {"notes-dev.csv": "x"})).dev == []


def test_a_deleted_tweet_is_left_out_of_training_and_gets_the_empty_answer(make_task, tiny):
    files = {
        "tweets.csv": (tiny / "train.csv").read_text() + "201,Smoke in Brisbane,\n",
        "train.csv": "id,locations\n99,perth\n"
        + "".join(
            f"{d.id},{' '.join(d.word_list) or 'NONE'}\n" for d in read_docs(tiny / "train.csv")
        )
        + "98,NONE\n",
        "test.csv": "id\n200\n201\n",
    }
    task = Task.open(make_task(files=files))
    assert len(task.train) == 30
    assert submit(task, "crf", jobs=1).path.read_text() == "id,locations\n200,NONE\n201,brisbane\n"


def test_a_corpus_with_its_own_types_and_no_test_file_is_submitted_on_dev(make_task):
    train = "-DOCSTART- O\nin O\nPerth B-AREA\n\n-DOCSTART- O\nso O\ndry O\n\n" * 9
    folder = make_task(
        files=NO_SPLITS | {"train.bio": train, "dev.bio": "in O\n#Perth/WA B-AREA\n"}
    )
    with pytest.raises(TaskkitError, match="types AREA"):
        submit(Task.open(folder), "crf", jobs=1)
    done = submit(Task.open(folder, location_types=["AREA"]), "crf", format="conll", jobs=1)
    assert done.path.name == "tiny-crf-dev.conll"
    assert done.path.read_text().split()[::2] == ["in", "#Perth/WA"]
    assert done.dev == score_files(folder / "dev.bio", done.path, ["AREA"])


def test_dev_tweets_that_repeat_training_or_have_no_text_are_counted_and_scored_apart(make_task):
    dev = "id,text,locations\n1,RT @a: smoke in Perth!,perth\n2,,perth\n3,Smoke in Sydney,sydney\n"
    done = submit(Task.open(make_task(files={"dev.csv": dev})), "crf", jobs=1)
    assert done.dev.mean_f == pytest.approx(2 / 3)
    assert [str(caveat).split(", wer")[0] for caveat in done.caveats] == [
        "1 of the 3 dev tweets repeat a training tweet. Without them: mean F 50.00",
        "1 of the 3 dev tweets have no text. Without them: mean F 100.00",
    ]


def test_tasks_whose_folders_share_a_name_keep_their_own_results(make_task):
    first, second = make_task(), make_task(files={"test.csv": TEST})
    paths = [submit(Task.open(task), "crf", jobs=1).path for task in (first, second, first)]
    assert [path.name for path in paths] == ["tiny-crf.csv", "tiny-2-crf.csv", "tiny-crf.csv"]
    assert [path.read_text().split()[1] for path in paths[:2]] == ["201,brisbane", "1,brisbane"]
    assert [len(records(Task.open(task))) for task in (first, second)] == [1, 1]


def test_a_task_that_was_moved_keeps_its_records(make_task, tmp_path):
    submit(Task.open(folder := make_task()), "crf", jobs=1)
    assert len(records(Task.open(folder.rename(tmp_path / "tiny")))) == 1


ROWS = "tweet_id,said,location\n" + "".join(f"ID_{n},Perth {n} Perth,Perth\n" for n in range(10))


def test_a_perfect_answer_is_perfect_on_a_split_held_out_of_zindis_file(save, tmp_path):
    save("Train_1.csv", ROWS)
    init(tmp_path, {}, hold_out=True, text_column="said")
    dev = Task.open(tmp_path).dev
    answers = [type(doc)(doc.id, doc.text, doc.spans, labelled=True) for doc in dev]
    assert [len(doc.spans) for doc in answers] == [2, 2]
    assert (score(dev, answers).mean_f, score(dev, answers).wer) == (1, 0)


def test_labels_added_after_holding_out_are_refused_until_it_is_done_again(save, tmp_path):
    save("Train_1.csv", ROWS)
    init(tmp_path, {}, hold_out=True, text_column="said")
    source = save("Train_1.csv", ROWS + "ID_10,in Darwin,Darwin\n")
    with pytest.raises(TaskkitError, match=r"Train_1\.csv has changed since"):
        Task.open(tmp_path).training()
    with pytest.raises(TaskkitError, match="holds something else"):
        init(tmp_path, {"train": source}, hold_out=True)
    (tmp_path / "split").rename(tmp_path / "old")
    init(tmp_path, {"train": source}, hold_out=True)
    assert len(Task.open(tmp_path).train + Task.open(tmp_path).dev) == 11


def test_so_are_labels_added_to_a_file_outside_the_folder(save, tmp_path):
    init(tmp_path / "task", {"train": save("mine.csv", ROWS)}, hold_out=True, text_column="said")
    save("mine.csv", ROWS + "ID_10,in Darwin,Darwin\n")
    with pytest.raises(TaskkitError, match=r"mine\.csv has changed since"):
        Task.open(tmp_path / "task").training()


def test_another_task_does_not_inherit_the_results_of_one_that_is_gone(make_task, tmp_path):
    submit(Task.open(folder := make_task()), "crf", jobs=1)
    folder.rename(tmp_path / "done")
    other = Task.open(make_task(files={"test.csv": TEST}))
    assert submit(other, "crf", jobs=1).path.name == "tiny-2-crf.csv"


def test_a_test_file_and_a_sample_may_have_other_words_in_their_names(make_task):
    files = {
        "test.csv": None,
        "Test_LMR.csv": TEST,
        "Sample_Submission_LMR.csv": "id,location\nID_1,\n",
    }
    task = Task.open(make_task(files=files))
    assert (len(task.test), task.settings.format) == (2, "zindi")


def test_bare_tokens_are_conll_where_the_training_file_is(make_task):
    files = NO_SPLITS | {"train.txt": "in O\nPerth B-LOC\n", "test.txt": "in\nDarwin\n\nHello\n"}
    assert [doc.text for doc in Task.open(make_task(files=files)).test] == ["in Darwin", "Hello"]


def test_a_file_that_is_renamed_to_another_format_is_tagged_again(make_task):
    folder = make_task(files={"test.csv": None, "test.txt": "in\nDarwin\n"})
    assert submit(Task.open(folder), "crf", jobs=1).path.read_text().count("\n") == 3
    (folder / "test.txt").rename(folder / "test.conll")
    assert submit(Task.open(folder), "crf", jobs=1).path.read_text().count("\n") == 2


def test_json_rows_with_no_text_are_left_out_whatever_their_labels(make_task):
    rows = '{"text": null}\n{"text": null, "label": [[0, 5, "LOC"]]}\n'
    files = {"train.csv": None, "train.jsonl": rows + '{"text": "Perth", "label": [[0, 5, "LOC"]]}'}
    assert len(Task.open(make_task(files=files)).train) == 1


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("train.jsonl", '{"text": "Perth", "spans": [[0, 5]]}\n{"text": "WA", "answer": "ignore"}'),
        ("train.csv", 'annotation_id,text,label\n1,Perth,"[[0, 5]]"\n,WA,\n'),
    ],
)
def test_rows_that_a_tool_marks_as_not_done_are_left_out(make_task, caplog, name, rows):
    caplog.set_level(logging.INFO, "taskkit")
    task = Task.open(make_task(files={"train.csv": None, name: rows}))
    assert [doc.text for doc in task.train] == ["Perth"]
    assert "1 rows were not annotated" in caplog.text
