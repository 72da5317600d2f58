import pytest

from taskkit.members.rules import Rules


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Storm Hits Perth Tonight", ["Perth"]),
        ("flooding in DARWIN, power out across hobart", ["DARWIN", "hobart"]),
        ("hail in New South Wales", ["New South Wales"]),
        ("Landslide near Sao Jose dos Campos", ["Sao Jose dos Campos"]),
        ("#PrayForBrisbane #sydneyfloods", ["Brisbane", "sydney"]),
        ("@PerthDesk smoke in Darwin", ["Darwin"]),
        ("a tree is down on Quillby Road again", ["Quillby Road"]),
        ("there is a crash on Highway 63 now", ["Highway 63"]),
        ("the fire at 12 Quillby St is out", ["12 Quillby St"]),
        ("take shelter at Zorvath High School tonight", ["Zorvath High School"]),
        ("Evacuations in Zorvath Creek tonight", ["Zorvath Creek"]),
        ("there is snow on Mount Zorvath today", ["Mount Zorvath"]),
        ("Best wishes on the way home", []),
    ],
)
def test_names_streets_addresses_and_buildings_are_found(table_of, places, text, expected):
    table = table_of(text)
    assert places(Rules().predict(table).docs(table.batch)) == [expected]


def test_a_street_name_does_not_span_two_texts(table_of):
    assert not Rules().predict(table_of("we met Quillby", "Road is shut")).tags.any()
