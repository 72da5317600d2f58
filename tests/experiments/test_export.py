import pytest

from taskkit import TaskkitError
from taskkit.experiments.export import export_columns
from taskkit.tasks.task import Task


def test_the_files_are_what_crfpp_trains_on(make_task, tmp_path):
    files = {"features/mine.template": "U:%x[-1,pos]/%x[0,word]\nB\n"}
    task = Task.open(make_task('[crf]\ntemplates = ["mine"]', files))
    names = [path.name for path in export_columns(task, tmp_path)]
    assert names == ["columns.txt", "template", "train.conll", "dev.conll", "test.conll"]
    assert (tmp_path / "template").read_text() == "U00:%x[-1,3]/%x[0,0]\nB\n"

    columns = (tmp_path / "columns.txt").read_text().split()[1::2]
    texts = (tmp_path / "train.conll").read_text().strip().split("\n\n")
    assert len(texts) == 30
    assert {len(line.split()) for text in texts for line in text.splitlines()} == {len(columns)}
    perth = dict(zip(columns, texts[0].splitlines()[2].split(), strict=True))
    expected = {"word": "Perth", "pos": "NNP", "geo_class": "P", "label": "B-LOC"}
    assert perth.items() >= expected.items()


def test_a_standard_form_of_two_words_stays_one_column(make_task, tmp_path):
    task = Task.open(make_task('normalisation = "han.txt"', {"han.txt": "smoke\tthick smoke\n"}))
    lines = next(export_columns(task, tmp_path)).read_text().splitlines()
    assert len({len(line.split()) for line in lines if line}) == 1


def test_only_an_earlier_export_is_replaced(tiny, tmp_path, save):
    assert [*export_columns(Task.open(tiny), tmp_path)] == [
        *export_columns(Task.open(tiny), tmp_path)
    ]
    mine = save("corpus/train.conll", "mine")
    with pytest.raises(TaskkitError, match="not from an earlier export"):
        list(export_columns(Task.open(tiny), mine.parent))
    assert mine.read_text() == "mine"
