import re

import numpy as np
import pytest

import taskkit
from taskkit import Doc, Span
from taskkit.members.base import Prediction
from taskkit.pipeline.matching import profile_names
from taskkit.pipeline.postprocessing import PostProcessing, choose_steps


def spans(pattern, text):
    return tuple(Span(match[0], *match.span()) for match in re.finditer(pattern, text))


def marking(pattern, table):
    return Prediction.from_spans(table.batch, [spans(pattern, d.text) for d in table.batch.docs])


@pytest.mark.parametrize(
    ("step", "text", "expected"),
    [
        (None, "north Zorvath, Crfton, Darwin, Subiaco", ["Zorvath"]),
        ("aggregation", "Zorvath Crfton Nerby Ruleham", ["Zorvath", "Crfton", "Nerby"]),
        ("profiles", "Zorvath, Subiaco, subiaco, Darwin", ["Zorvath", "Subiaco"]),
        ("geonames", "Zorvath, Alice Springs, darwin, Best", ["Zorvath", "Alice Springs"]),
        ("generic_terms", "in north Zorvath River today", ["north Zorvath River"]),
        ("generic_terms", "north of Zorvath river, River", ["Zorvath"]),
    ],
)
def test_each_step_adds_what_it_should(table_of, places, step, text, expected):
    table = table_of(text)
    found = {"crf": "Crfton", "ner": "Nerby", "rules": "Ruleham"}
    members = {name: marking(word, table) for name, word in found.items()}
    post = PostProcessing((step,) if step else (), ("Subiaco",))
    assert places(post.answers(table, marking("Zorvath", table), members)) == [expected]


@pytest.mark.parametrize(
    ("step", "text", "expected"),
    [
        (
            "profiles",
            "Zorvath, subiaco, Subiacofolk, darwin",
            ["Zorvath", "subiaco", "Subiacofolk"],
        ),
        ("geonames", "Zorvath, darwin, best", ["Zorvath", "darwin"]),
        ("geonames", "Zorvath, Australiaxq", ["Zorvath", "Australiaxq"]),
        ("generic_terms", "north of Zorvath river", ["Zorvath river"]),
    ],
)
def test_the_loose_matcher_ignores_case_and_looks_inside_words(
    table_of, places, step, text, expected
):
    table, post = table_of(text), PostProcessing((step, "loose"), ("Subiaco",))
    assert places(post.answers(table, marking("Zorvath", table), {})) == [expected]


def test_generic_terms_do_not_reach_across_texts(table_of):
    table = table_of("go north", "Zorvath", "River")
    tags = PostProcessing(("generic_terms",)).tags(table, marking("Zorvath", table), {})
    assert tags.tolist() == [0, 0, 1, 0]


def test_expected_f_replaces_the_best_path(table_of):
    final = Prediction.from_probabilities(np.array([[0.55, 0.45, 0]] * 2))
    assert PostProcessing(("expected_f",)).tags(table_of("a b"), final, {}).tolist() == [1, 1]


def test_profiles_are_split_at_commas():
    docs = [Doc("1", "", author_location=where) for where in ("St. Kilda, VIC", "", "VIC, 🌏")]
    assert profile_names(docs) == ("St Kilda", "VIC")


@pytest.mark.parametrize(("gold", "kept"), [("Darwin", "geonames"), ("Subiaco", "profiles")])
def test_a_step_is_kept_only_where_it_helps_on_held_out_text(table_of, gold, kept):
    texts = ["Darwin and Subiaco", "Subiaco and Darwin"]
    table = table_of(*(Doc(text, text, spans(gold, text), labelled=True) for text in texts))
    options, post = ["profiles", "geonames", "aggregation"], PostProcessing((), ("Subiaco",))
    post, gains = choose_steps(post, options, table, marking("nothing", table), {}, "mean-f")
    assert post.steps == (kept,)
    assert (gains[kept].size, gains["aggregation"].size) == (1, 0)


def test_only_steps_left_to_auto_are_chosen_and_reported(make_task, caplog):
    caplog.set_level("INFO", "taskkit")
    toml = '[post]\ngeonames = true\nprofiles = false\n[systems.two]\nmembers = ["crf", "rules"]'
    assert taskkit.train(make_task(toml), "two", jobs=1).post.steps == ("geonames", "expected_f")
    reported = re.findall(r"(\w+) is (\w+): .* on held-out text", caplog.text)
    assert reported == [("expected_f", "on"), ("aggregation", "off"), ("generic_terms", "off")]


@pytest.mark.parametrize(
    ("chance", "metric", "steps"),
    [(0.01, "mean-f", ("expected_f",)), (0.01, "wer", ()), (0.45, "mean-f", ())],
)
def test_decoding_for_mean_f_stays_on_unless_it_does_harm(table_of, chance, metric, steps):
    table = table_of(*(Doc(id, "a b", labelled=True) for id in "12"))
    final = Prediction.from_probabilities(np.array([[1 - chance, chance, 0]] * 4))
    assert (
        choose_steps(PostProcessing(), ["expected_f"], table, final, {}, metric)[0].steps == steps
    )


@pytest.mark.parametrize(("switch", "saved"), [("true", True), ("false", False)])
def test_authors_profiles_are_saved_only_if_they_are_used(make_task, tmp_path, switch, saved):
    files = {"train.csv": "id,text,user_location,locations\n1,in Perth,Subiaco,perth\n"}
    task = make_task(f"[post]\nprofiles = {switch}", files)
    taskkit.train(task, "rules", jobs=1).save(tmp_path / "model")
    assert ("Subiaco" in (tmp_path / "model" / "system.json").read_text()) == saved
