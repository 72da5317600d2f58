import random
from dataclasses import replace

import pytest

from taskkit import Doc, Span, TaskkitError
from taskkit.experiments.cllda_evaluation import cross_validate, evaluate
from taskkit.members.cllda import Cllda, ClldaSettings
from taskkit.members.cllda.inspection import local_readings
from taskkit.report.cllda import as_json
from taskkit.tasks.systems import PRESETS, specs_of
from taskkit.tasks.task import Task

CITIES = ["Perth", "Hobart"]
LISTED = {
    "LOC": ["Sydney", "Brisbane", "Cairns", "Toowoomba", "Darwin", "Australia"],
    "PER": ["Kevin", "Sarah", "Michael", "Emma", "Jessica", "Steve"],
}
#: Each is a place in one city and a person in the other.
LOCAL = ["Gab", "Wooten", "Kerr", "Maple", "Bruin", "Sage", "Crumley", "Marquis"]
FRAMES = {
    "LOC": ["we will meet at {} around noon", "just arrived in {} by bus", "a road to {} is shut"],
    "PER": ["had lunch with {} and her mum", "so proud of {} who won", "i think {} said hello"],
    "either": ["i really love {} so much", "more news about {} very soon", "do you know {} at all"],
}


def generated(count, seed, shuffled=False):
    """Half of the tweets say nothing about the type of their name."""
    draw, docs = random.Random(seed), []
    for number in range(count):
        city, type = draw.randrange(2), draw.choice(["LOC", "PER"])
        name = draw.choice(LISTED[type] + LOCAL[(city + (type == "LOC")) % 2 :: 2])
        frame = draw.choice(FRAMES[type] + FRAMES["either"])
        start, stranger = frame.index("{"), draw.choice(CITIES)
        span = Span(name, start, start + len(name), type, is_location=type == "LOC")
        home = stranger if shuffled else CITIES[city]
        docs.append(Doc("", f"{frame.format(name)} . {number}", (span,), author_location=home))
    return docs


def scores_on(training, docs, shuffled=False, tables=()):
    corpus = replace(training, docs=docs, unlabelled=generated(3000, 1, shuffled))
    return as_json(cross_validate(corpus, ClldaSettings(), tables))


@pytest.mark.parametrize(("shuffled", "least", "most"), [(False, 0.05, 1), (True, -0.03, 0.03)])
def test_communities_help_unless_they_are_shuffled(training, shuffled, least, most):
    scores = scores_on(training, generated(800, 2, shuffled), shuffled)
    ours, baseline = (scores[system]["LOC"]["f"] for system in ("c-llda", "t-ner"))
    print(f"shuffled: {shuffled}, C-LLDA {ours:.1%}, T-NER {baseline:.1%}")
    assert least <= ours - baseline <= most


def test_a_community_is_seen_to_read_its_names_differently(training):
    model = Cllda.train(generated(3000, 1), training.lexicon, ClldaSettings())
    readings = local_readings(model, training.lexicon.gazetteer, 20, "hobart")
    planted = set(zip(map(str.lower, LOCAL), ["LOC", "PER"] * 4, strict=True))
    found = set(zip(readings["name"], readings["here"], strict=True))
    assert found <= planted
    assert len(found) >= 6  # half of a name's tokens are neutral, and can tip it either way


def test_scores_are_fold_means_by_class_city_and_kind_of_segment(training, save):
    def doc(number, name, type):
        span = Span(name, 8, 8 + len(name), type, is_location=type == "LOC")
        return Doc("", f"we love {name} {number}", (span,), author_location="Perth")

    docs = [doc(number, "Sydney", "LOC") for number in range(4)] + [doc(0, "@bob", "PER")]
    docs += [replace(doc(0, "Sydney", "PER"), text=twin.text) for twin in docs[:4]]
    scores = scores_on(training, docs, tables=[save("types.tsv", "sydney\tlocation,PER\n")])
    assert list(scores) == [
        "c-llda",
        "t-ner",
        "paper",
        "supervised",
        "dictionaries",
        "look-up",
        "label-free",
    ]
    assert list(scores["label-free"]) == ["c-llda", "t-ner", "paper", "dictionaries", "look-up"]
    look_up = scores["look-up"]
    assert look_up["LOC"] == pytest.approx({"p": 0.5, "r": 1, "f": 2 / 3})
    assert look_up["PER"] == {"p": 0, "r": 0, "f": 0}
    assert look_up["cities"]["AU/08/Perth"]["LOC"] == look_up["LOC"]
    assert look_up["predicted"]["LOC"]["r"] == 1


def test_labels_that_no_text_explains_cannot_be_scored_well(training):
    docs = generated(400, 2)
    types = random.Random(0).choices(["LOC", "PER"], k=len(docs))
    for number, (doc, type) in enumerate(zip(docs, types, strict=True)):
        span = Span(f"Q{number:03}", 0, 4, type, is_location=type == "LOC")
        docs[number] = replace(doc, text=f"{span.text} {doc.text}", spans=(span,))
    scores = scores_on(training, docs)
    label_free = scores.pop("label-free")
    assert all(rows["ALL"]["f"] < 0.6 for rows in [*scores.values(), *label_free.values()])


def test_a_task_with_only_locations_cannot_be_evaluated(tiny):
    with pytest.raises(TaskkitError, match="marks only locations"):
        evaluate(Task.open(tiny))


def test_the_member_gets_the_tasks_dictionaries_and_the_data_folders(make_task, save, monkeypatch):
    freebase = save("data/freebase/product.txt", "Widget\n").parent
    monkeypatch.setenv("TASKKIT_DATA", str(freebase.parent))
    folder = make_task('[cllda]\ndictionaries = ["own.tsv"]\n', {"own.tsv": "GAB\tfacility\n"})
    [spec] = specs_of(Task.open(folder), "cllda")
    assert spec.settings.dictionaries == (folder / "own.tsv", freebase)
    assert "cllda" in PRESETS["stack"].members
