from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from onnxruntime import InferenceSession

from taskkit import Doc, Span
from taskkit.members.small import Small
from taskkit.members.small.copies import Names, rewritten, swapped
from taskkit.members.small.inputs import Inputs
from taskkit.members.small.lessons import Pace, lessons_of
from taskkit.members.small.network import Network

TEXTS = ["Smoke in Toowoomba", "", "Thanks Oliver for the help", "Crews sent to Alice Springs"]


@pytest.fixture(scope="module")
def small(training):
    return Small.fit(training)


def marked(text, *names):
    return Doc("1", text, tuple(Span(n, text.index(n), text.index(n) + len(n)) for n in names))


def test_it_finds_a_place_that_training_lacks(small, table_of, places):
    table = table_of(*TEXTS)
    found = places(small.predict(table).docs(table.batch))
    assert found == [["Toowoomba"], [], [], ["Alice Springs"]]


def test_the_exported_graph_computes_what_torch_does(small, table_of):
    table = table_of(*TEXTS)
    sizes = len(small.vocabulary.values), small.vectors.numbers.shape[1], 0
    network = Network.starting_from(small.weights, *sizes, seed=0).eval()
    inputs = Inputs.of(table, small.vocabulary, small.vectors)
    _, passed, logits = network(*map(torch.from_numpy, inputs))
    assert 3 <= len(passed) < len(table.batch)
    exported = InferenceSession(small.graph).run(None, {**small.weights, **inputs._asdict()})
    assert exported[0].tolist() == passed.tolist()
    np.testing.assert_allclose(exported[1], logits.detach(), atol=1e-4)


@given(st.lists(st.sampled_from([*TEXTS, "Perth", "#Perth!", "\ud83d in Darwin"]), min_size=1))
def test_a_texts_chances_do_not_depend_on_its_neighbours(small, table_of, texts):
    alone = np.concatenate([small.predict(table_of(text)).probabilities for text in texts])
    np.testing.assert_array_equal(small.predict(table_of(*texts)).probabilities, alone)


def test_a_saved_one_gives_the_same_chances_and_holds_no_path(small, table_of, tmp_path):
    small.save(tmp_path)
    table = table_of(*TEXTS)
    assert (Small.load(tmp_path).predict(table)[0] == small.predict(table)[0]).all()
    assert b".py" not in small.graph


def test_a_teachers_doubt_is_learned_and_a_tools_doubt_on_a_label_is_not(small, training, table_of):
    def half_sure(text):
        return replace(doc := marked(text, "Quill"), spans=(replace(*doc.spans, confidence=0.4),))

    mixed = replace(
        training,
        docs=[*training.docs, *[half_sure("We live in Quill")] * 8],
        taught=[half_sure("Quill wins again")] * 8,
    )
    further = small.taken_through(lessons_of(mixed, with_copies=False), mixed, Pace())
    chances = further.predict(table_of("We live in Quill", "Quill wins again")).in_location
    assert chances[3] > 0.9
    assert 0.25 < chances[4] < 0.55


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("in Perth now", "Perth", "in Alice Springs now"),
        ("IN PERTH NOW", "PERTH", "IN ALICE SPRINGS NOW"),
        ("#PrayForPerth", "Perth", "#PrayForAliceSprings"),
        ("in north Perth", "north Perth", "in north Alice Springs"),
        ("by Swan River", "Swan River", "by Alice Springs River"),
        ("on Highway 63", "Highway 63", "on Highway 63"),
    ],
)
def test_a_copy_keeps_the_case_and_the_generic_words(training, monkeypatch, text, name, expected):
    monkeypatch.setattr(Names, "like", lambda *_: "Alice Springs")
    (copy,) = swapped([marked(text, name)], Names(training.lexicon, 0), 1)
    assert copy.text == expected


def test_a_name_in_a_script_that_the_gazetteer_lacks_is_kept(training):
    assert Names(training.lexicon, 0).like("Москва") == "Москва"


@given(st.lists(st.text("ab #", min_size=1), min_size=2, max_size=2))
def test_the_spans_of_a_copy_are_where_it_says(names):
    new = iter(names)
    copy = rewritten(marked("from Perth to #Darwin.", "Perth", "Darwin"), lambda _: next(new))
    assert [copy.text[span.start : span.end] for span in copy.spans] == [s.text for s in copy.spans]
    assert copy.text == f"from {names[0]} to #{names[1].replace(' ', '')}."
