import pickle

import pytest

import taskkit
from taskkit import TaskkitError

TEXTS = [
    "Crews from Jordan and Chad met Victoria at Bells Corner in Reading",
    "Orange and Charlotte cheered for Chelsea near Mobile, then Sandy hit the Shore",
    "Smoke in Perth",
]


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    (folder / "local.txt").write_text(
        "name\nthe old tip\nHope\nMill Road\nPerth Oval Gate\nZöll\nlot #4\n"
    )
    (folder / "never.txt").write_text("# firms\nperth mint\nYork\nNairobi\nParis, Texas\n")
    return taskkit.load(gazetteer=folder / "local.txt", stop=[folder / "never.txt"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sandbags are behind THE OLD TIP", ["THE OLD TIP"]),
        ("#theoldtip is shut, so is zoll", ["theoldtip", "zoll"]),
        ("we hope that Hope is safe", ["Hope"]),
        ("ask @Hope_desk or see http://example.org/Hope", []),
        ("Family trapped at 12 Mill Road, please help", ["12 Mill Road"]),
        ("queue in Perth oval gate now", ["Perth oval gate"]),
        ("Smoke in NAIROBI and Perth", ["Perth"]),
        ("Smoke in Perth mint today #PerthMint", []),
        ("Smoke in New York", ["New York"]),
        ("we loved watching Paris, Texas", []),
        ("park at lot #4 by the mill, road is shut", ["lot #4"]),
        ("", []),
    ],
)
def test_own_names_are_places_and_stopped_phrases_are_not(corrected, places, text, expected):
    assert places([corrected(text)]) == [expected]


def test_a_worker_gets_the_corrections_too(corrected, places):
    worker = pickle.loads(pickle.dumps(corrected))
    assert places([worker("Smoke in Nairobi and the old tip")]) == [["the old tip"]]


def test_a_corrected_tagger_is_not_saved_without_its_corrections(corrected, tmp_path):
    with pytest.raises(TaskkitError, match="holds no `gazetteer`"):
        corrected.save(tmp_path / "model")


def test_a_lower_limit_on_confidence_only_adds_places():
    def found(least):
        docs = taskkit.load(min_confidence=least).tag(TEXTS)
        assert all(span.confidence >= (least or 0.5) for doc in docs for span in doc.spans)
        return {(d.id, at) for d in docs for s in d.spans for at in range(s.start, s.end)}

    assert set() < found(0.95) < found(0.5) == found(None) < found(0.05)


@pytest.mark.parametrize("least", [-0.1, 90, float("nan")])
def test_a_confidence_that_is_no_probability_is_refused(least):
    with pytest.raises(TaskkitError, match="from 0 to 1"):
        taskkit.load(min_confidence=least)


@pytest.mark.parametrize("name", ["never.csv", "never.xlsx"])
def test_a_table_of_phrases_is_refused_and_not_ignored(save, name):
    with pytest.raises(TaskkitError, match="is a table"):
        taskkit.load(stop=save(name, "phrase,why\nPerth Mint,a firm\n"))
