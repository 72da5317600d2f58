import json

import pytest
from typer.testing import CliRunner

from taskkit import TaskkitError
from taskkit.cli import app

CONLL = "".join(
    f"flood\tO\n{n}\tO\nin\tO\nPerth\tB-LOC\nsays\tO\nKevin\tB-PER\n\n" for n in range(8)
)


def run(*arguments, stdin=None):
    result = CliRunner().invoke(app, ["cllda", *map(str, arguments)], stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def model(tmp_path_factory, dump):
    folder = tmp_path_factory.mktemp("cllda")
    place, person = "we meet in {} at noon,campus\n", "i think {} said hello,town\n"
    rows = [place.format(name) for name in ("Perth", "Hobart", "Sydney", "Wooten")]
    rows += [person.format(name) for name in ("Kevin", "Emma", "Sarah", "Wooten")]
    (folder / "tweets.csv").write_text("text,community\n" + "".join(rows) * 50)
    run("train", folder / "tweets.csv", "-o", folder / "model", "--gazetteer", dump)
    return folder / "model"


def test_classify_reads_one_name_by_its_community(model):
    text = "u love Wooten so much"
    tweets = f"id,text,community\n1,{text},campus\n2,{text},town\n3,,x\n"
    campus, town, empty = map(
        json.loads, run("classify", "--model", model, stdin=tweets).splitlines()
    )
    [place], [person] = campus["entities"], town["entities"]
    assert (place["text"], place["start"], place["end"]) == ("Wooten", 7, 13)
    assert (place["class"], person["class"]) == ("LOC", "PER")
    assert sum(place["types"].values()) == pytest.approx(1, abs=0.001)
    assert empty == {"id": "3", "community": "x", "entities": []}


def test_classify_can_type_the_spans_that_a_file_marks(model, save):
    marked = save("marked.conll", "in\tO\nnoon\tB-MISC\n")
    [entity] = json.loads(run("classify", marked, "--model", model, "--given"))["entities"]
    assert entity["text"] == "noon"


def test_words_and_names_show_what_was_learnt(model):
    lines = run("words", "--model", model, "--top", 5).splitlines()
    assert len(lines) == 19
    assert {"location", "in_"} <= set(lines[0].split())
    row = run("names", "--model", model, "--community", "campus").splitlines()[-1]
    assert row.split()[:4] == ["campus", "wooten", "LOC", "PER"]


def test_the_papers_method_is_an_option(model, dump, tmp_path):
    tweets = model.with_name("tweets.csv")
    run("train", tweets, "-o", tmp_path / "paper", "--gazetteer", dump, "--method", "paper")
    assert not (tmp_path / "paper/anchors.npz").exists()
    assert (model / "anchors.npz").exists()
    row = json.loads(run("classify", "--model", tmp_path / "paper", stdin="we meet in Perth\n"))
    assert [entity["class"] for entity in row["entities"]] == ["LOC"]


def test_evaluate_prints_a_table_or_json(make_task):
    task = make_task(files={"train.csv": None, "dev.csv": None, "train.conll": CONLL})
    assert json.loads(run("evaluate", task, "--json"))["c-llda"]["LOC"]["f"] == 1
    assert "LOC F" in run("evaluate", task)


def test_mistakes_say_what_to_do(model, save, dump, tmp_path):
    with pytest.raises(TaskkitError, match="Did you mean 'campus'"):
        run("words", "--model", model, "--community", "campos")
    with pytest.raises(TaskkitError, match="is not a C-LLDA model"):
        run("names", "--model", tmp_path)
    with pytest.raises(TaskkitError, match="too few entities"):
        run("train", save("few.txt", "so it goes\n"), "-o", tmp_path / "out", "--gazetteer", dump)
