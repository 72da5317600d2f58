import pytest

from taskkit import TaskkitError
from taskkit.tasks.task import Task


def test_ids_are_joined_to_their_tweets(make_task, places):
    tweets = "id,text,user_location\n01,Smoke in Perth,Subiaco\n02,Hail,\n"
    files = {"tweets.csv": tweets, "train.csv": "id,locations\n01,perth\n", "test.csv": "id\n02\n"}
    task = Task.open(make_task(files=files))
    assert (places(task.train), task.train[0].author_location) == ([["Perth"]], "Subiaco")
    assert [(doc.id, doc.text) for doc in task.test] == [("02", "Hail")]


def test_labels_in_test_and_unlabelled_files_are_dropped(make_task):
    labelled = "id,text,locations\n9,in Perth,perth\n"
    task = Task.open(make_task(files={"test.csv": labelled, "unlabeled.csv": labelled}))
    assert [(d.spans, d.word_list) for d in task.test + task.unlabelled] == [((), None)] * 2


def test_dev_is_trained_on_only_if_asked(tiny):
    task = Task.open(tiny)
    assert (len(task.training().docs), len(task.training(with_dev=True).docs)) == (30, 36)


def test_files_that_a_pattern_matches_become_groups(make_task, places):
    conll = "Perth\tB-LOC\nOval\tB-venue\n\n"
    toml = 'location_types = ["venue"]\n[files]\ntrain = ["events/*.conll"]'
    docs = Task.open(make_task(toml, {"events/a.conll": conll, "events/b.conll": conll})).train
    assert [(doc.id, doc.group) for doc in docs] == [("a-1", "a"), ("b-1", "b")]
    assert places(docs) == [["Oval"], ["Oval"]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"train.csv": None}, "has no train file"),
        ({"train.csv": "id,text,locations\n"}, r"train\.csv has no rows"),
        ({"train.csv": "id,text,locations\n1,Hail,NONE\n"}, r"train\.csv has no location in it"),
        ({"train.csv": "id,text\n1,in Perth\n"}, "id 1 has no label"),
        ({"train.csv": "id,locations\n1,perth\n"}, r"put the texts in a tweets\.csv"),
        ({"train.jsonl": ""}, r"both train\.csv and train\.jsonl"),
        ({"task.toml": '[files]\ntrain = "gone/*.csv"'}, "no file matches"),
        ({"task.toml": 'normalisation = "gone.txt"'}, r"gone\.txt, which does not exist"),
    ],
)
def test_a_task_that_cannot_be_trained_on_is_refused(make_task, files, message):
    with pytest.raises(TaskkitError, match=message):
        Task.open(make_task(files=files)).training()


def test_a_mistyped_task_names_the_nearest():
    with pytest.raises(TaskkitError, match="Did you mean 'idrisi'"):
        Task.open("idirsi")


def test_scripts_backups_and_spreadsheets_are_not_taken_for_splits(make_task):
    strays = ["train.py", "train.csv.bak", "train.xlsx", "test.csv~", "unlabelled.log", "e/a.csv~"]
    files = dict.fromkeys(strays, "id,text\n9,Rain\n") | {"e/a.csv": "id,text\n8,Hail\n"}
    task = Task.open(make_task('[files]\ntest = "e/*"\n', files))
    assert (len(task.train), [doc.id for doc in task.test], task.unlabelled) == (30, ["8"], [])


def test_the_settings_file_is_found_in_any_case(make_task):
    files = {"task.toml": None, "Task.toml": 'seed = 3\n[post]\ngeonames = "False"\n'}
    settings = Task.open(make_task(files=files)).settings
    assert (settings.seed, settings.post.geonames) == (3, False)


def test_a_sample_submission_is_not_tagged_as_empty_tweets(make_task):
    with pytest.raises(TaskkitError, match="id 7 has no text"):
        Task.open(make_task(files={"test.csv": "id,locations\n7,NONE\n"})).split("test")


@pytest.mark.parametrize(
    "name", ["task.toml", "train.conll", "gazetteer/places.txt", "e/a.csv", "theirs.csv"]
)
def test_no_output_may_land_where_the_task_reads(make_task, name):
    toml = '[files]\ntest = "e/*"\n[members.theirs]\npredictions = "theirs.csv"\n'
    folder = make_task(toml, {"e/a.csv": "", "theirs.csv": "", "mine.csv": ""})
    for harmless in ("mine.csv", "dev.html"):
        Task.open(folder).check_not_input(folder / harmless)
    with pytest.raises(TaskkitError, match="Write somewhere else"):
        Task.open(folder).check_not_input(folder / name)
