import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("in_scratch")


def test_submit_prints_the_score_that_score_gives(taskkit, tiny):
    result = taskkit("submit", tiny, "--system", "crf", "--split", "dev", "--jobs", 1)
    assert " ".join(result.out.split()).startswith("crf on dev, 6 tweets mean F 100.00")
    assert result.err.endswith("Wrote submissions/tiny-crf-dev.csv\n")
    (scores,) = taskkit("score", tiny / "dev.csv", "submissions/tiny-crf-dev.csv", "--json").rows
    assert scores["mean_f"] == 1


def test_train_then_tag_prints_a_row_for_every_line(taskkit, tiny):
    assert taskkit("train", tiny, "--system", "crf", "-o", "model", "--jobs", 1).out == ""
    rows = taskkit("tag", "--model", "model", stdin="İİ smoke in Perth\n\nThanks Kevin\n").rows
    assert 0.5 < rows[0]["locations"][0].pop("confidence") < 1
    assert rows == [
        {"id": "1", "locations": [{"text": "Perth", "start": 12, "end": 17}]},
        {"id": "2", "locations": []},
        {"id": "3", "locations": []},
    ]


def test_tag_writes_other_formats_and_keeps_ids_as_typed(taskkit, crf_model, save):
    tweets = save("t.csv", "id,text\n0042,Smoke in Perth\nNA,null\n")
    result = taskkit("tag", tweets, "--model", crf_model, "--format", "alta")
    assert result.out == "id,locations\n0042,perth\nNA,NONE\n"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "perth"),
        (["--ignore-case"], "perth darwin"),
        (["--partial"], "perth hobart"),
        (["--near"], "perth brisbaen"),
    ],
)
def test_match_uses_a_gazetteer_that_was_compiled_with_filters(taskkit, dump, options, words):
    assert taskkit("gazetteer", dump, "--country", "AU", "--class", "P", "-o", "au").status == 0
    text = "Perth darwin Hobartnow Brisbaen Wales Australia\n"
    result = taskkit("match", "--gazetteer", "au", "--format", "alta", *options, stdin=text)
    assert result.out == f"id,locations\n1,{words}\n"


def test_convert_goes_from_conll_to_word_lists(taskkit, save):
    source = save("in.conll", "Alice\tB-LOC\nSprings\tI-LOC\n\nhail\tO\n\n")
    assert (
        taskkit("convert", source, "-", "--to", "alta").out
        == "id,locations\n1,alice springs\n2,NONE\n"
    )


def test_ablate_prints_and_saves_its_table(taskkit, tiny):
    (table,) = taskkit("ablate", tiny, "--system", "crf", "--json", "--jobs", 1).rows
    assert list(table[0].values()) == ["members", "crf", 1, 1, 1, 1]
    assert len(Path("submissions/tiny/ablation.csv").read_text().splitlines()) == len(table) + 1
    assert "+U,G,DT" in taskkit("ablate", tiny, "--system", "crf", "--jobs", 1).out


def test_conll_writes_the_columns(taskkit, tiny):
    assert taskkit("conll", tiny, "-o", "out").status == 0
    assert Path("out/test.conll").read_text().split()[:3] == ["Smoke", "smoke", "smoke"]


def test_unaligned_lists_words_that_are_not_in_their_tweets(taskkit, make_task):
    task = make_task(files={"dev.csv": "id,text,locations\n9,in Perth,perth darwin\n"})
    assert taskkit("unaligned", task).rows == [{"id": "9", "words": ["darwin"], "text": "in Perth"}]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("submit nowhere", "unknown task or folder 'nowhere'"),
        ("submit {task} --system crff", "Did you mean 'crf'"),
        ("submit {task} --system crf --jobs 1 -o notes", "notes"),
        ("train {task} --system crf -o notes", "notes holds mine.csv"),
        ("tag --model notes", "notes is not a model"),
        ("tag gone.csv --model {model}", "gone.csv"),
        ("tag --model {model} --plugin gone.py", "gone.py"),
        ("match --gazetteer gone.zip", "gone.zip"),
        ("gazetteer gone.toml", "gone.toml"),
        ("score {task}/dev.csv notes/mine.csv", "102"),
        ("conll {task} -o notes/mine.csv", "mine.csv"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_no_file(
    taskkit, tiny, crf_model, save, tmp_path, contents, command, message
):
    save("notes/mine.csv", "id,locations\n101,sydney\n")
    result = taskkit(*(word.format(task=tiny, model=crf_model) for word in command.split()))
    (line,) = result.status.splitlines()
    assert line.startswith("taskkit: ")
    assert message in line
    assert ".part" not in line
    assert (result.out, list(contents(tmp_path))) == ("", ["notes/mine.csv"])


def test_tag_writes_a_file_from_named_columns(taskkit, crf_model, save):
    tweets = save("t.csv", "ref,said,locations\na7,Smoke in Perth,[{broken\n")
    columns = "--id-column", "ref", "--text-column", "said"
    result = taskkit("tag", tweets, "--model", crf_model, *columns, "--format", "alta", "-o", "out")
    assert (result.status, result.out) == (0, "")
    assert Path("out").read_text() == "id,locations\na7,perth\n"


def test_types_can_be_named_on_the_command_line(taskkit, save):
    gold = save("g.conll", "Katy\tB-AREA\nI-10\tB-ROAD\n")
    (scores,) = taskkit("score", gold, gold, "--location-type", "AREA,road", "--json").rows
    assert scores["strict_f"] == 1


def test_control_codes_never_reach_the_terminal(taskkit, save):
    text = "\x1b]0;x\x07 \x9b2J"
    source = save("a.jsonl", json.dumps({"id": "\x1b[2J", "text": text, "locations": []}))
    assert taskkit("convert", source, "-", "--to", "jsonl").rows[0]["text"] == text
    for format in ("jsonl", "conll", "zindi"):
        printed = taskkit("convert", source, "-", "--to", format).out
        assert "\\u001b" in printed
        assert not {*"\x1b\x07\x9b"} & {*printed}
    assert "id \\u001b[2J" in taskkit("score", source, save("b.csv", "id,locations\n")).status


def test_no_output_lands_on_an_input_or_inside_a_record(taskkit, tiny, dump, save, contents):
    tweets, _ = save("ids.csv", "id\n1\n"), save("tweets.csv", "id,text\n1,Perth\n")
    taskkit("gazetteer", dump, "-o", "index")
    taskkit("train", tiny, "--system", "crf", "-o", "model", "--jobs", 1)
    taskkit("submit", tiny, "--system", "crf", "--jobs", 1)
    (record,) = Path("submissions/tiny/runs").glob("crf-*")
    before = contents(Path())
    for command in (
        ("gazetteer", "index", "--class", "P", "-o", "./index"),
        ("tag", tweets, "--model", "model", "-o", "ids.csv"),
        ("tag", tweets, "--model", "model", "-o", "tweets.csv"),
        ("tag", tweets, "--model", "model", "-o", "model/system.json"),
        ("submit", tiny, "--system", "crf", "-o", record / "record.json"),
        ("report", tiny, "-o", record / "report.html"),
        ("train", tiny, "--system", "crf", "-o", record / "model"),
    ):
        assert taskkit(*command).status.endswith("Write somewhere else."), command
    assert contents(Path()) == before


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_typed_model_prints_every_mentions_type_even_loc(taskkit, make_typed_task, jobs):
    taskkit("train", make_typed_task(), "--system", "crf", "-o", "model", "--jobs", 1)
    texts = "Smoke in Perth\nSmoke in Swan River\n"
    rows = taskkit("tag", "--model", "model", "--jobs", jobs, stdin=texts).rows
    assert [row["locations"][0]["type"] for row in rows] == ["CITY", "LOC"]


def test_score_prints_a_row_for_each_type(taskkit, save):
    gold, said = (
        save("gold.conll", "a B-CITY\nb B-ST\n"),
        save("said.conll", "a B-CITY\nb B-CITY\n"),
    )
    (scores,) = taskkit("score", gold, said, "--json").rows
    assert scores["typed_f"] == 0.5
    assert scores["types"]["ST"] == {"precision": 0, "recall": 0, "f": 0, "support": 1}
    assert "CITY 50.00 100.00 66.67 1 ST" in " ".join(taskkit("score", gold, said).out.split())


def test_tag_says_when_its_input_is_in_a_language_that_the_model_did_not_learn(taskkit):
    result = taskkit("tag", stdin="حريق كبير في المدينة صباح اليوم\nSmoke in Perth\n")
    assert len(result.rows) == 2
    assert "About 50% of these texts" in result.err
    assert "mostly Arabic" in result.err


def test_match_splits_words_as_the_language_that_it_is_told_does(taskkit, save):
    names = save("names.txt", "İstanbul\n")
    result = taskkit("match", "--gazetteer", names, "--language", "tr", stdin="İstanbul'da sel\n")
    assert [span["text"] for span in result.rows[0]["locations"]] == ["İstanbul"]
