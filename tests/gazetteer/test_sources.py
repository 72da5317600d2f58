import json
import random

import pytest

from taskkit import Doc, TaskkitError
from taskkit.gazetteer.compiling import compile_gazetteer
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.sources import open_gazetteer, open_index, recipe_of
from taskkit.gazetteer.tagger import Matcher
from taskkit.place import Kind, Name, Place


def open_paths(*paths):
    return open_gazetteer(recipe_of([str(path) for path in paths]))


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"countries": ["gb", "NL"]}, {"Wales", "Perth", "Best"}),
        ({"countries": ["CA,NL"]}, {"Victoria", "Best"}),
        ({"classes": ["h"]}, {"Swan River"}),
        ({"min_population": 8_000_000}, {"Australia", "Oz", "New South Wales"}),
        ({"min_population": 9_000_000, "alternate_names": False}, {"Australia"}),
        ({"countries": ["GB"], "classes": ["A"]}, {"Wales"}),
    ],
)
def test_filters_choose_among_a_dumps_names(dump, filters, names):
    places = recipe_of([str(dump)]).filtered(**filters).places()
    assert {name.text for place in places for name in place.names} == names


@pytest.mark.parametrize(
    ("filters", "message"),
    [({"classes": ["Z"]}, "unknown feature class 'Z'"), ({"countries": ["FR"]}, "has no names")],
)
def test_filters_that_keep_nothing_are_refused(dump, filters, message):
    with pytest.raises(TaskkitError, match=message):
        open_gazetteer(recipe_of([str(dump)]).filtered(**filters))


def test_a_name_leads_to_all_its_places_the_largest_first(gazetteer):
    found = [(place.id, place.region, place.population) for place in gazetteer.look_up("PERTH")]
    assert found == [("6", "Western Australia", 1_900_000), ("7", "Scotland", 47_000)]
    assert gazetteer.look_up("boorloo") == gazetteer.look_up("Perth")[:1]
    assert [place.feature_class for place in gazetteer.look_up("Victoria")] == ["A", "P"]
    assert gazetteer.look_up("Zorvath") == []


@pytest.mark.parametrize("seed", range(5))
def test_a_look_up_gives_what_a_search_of_every_place_would(seed, tmp_path):
    draw, words = random.Random(seed), ["Ab", "AB", "Cd", "Éf", "Gh", "Ij"]
    places = [
        Place(
            str(id),
            tuple(map(Name, draw.sample(words, draw.randint(1, 3)))),
            *draw.choice([(None, None), (draw.uniform(-90, 90), draw.uniform(-180, 180))]),
            kind=Kind.TOWN,
            population=population,
        )
        for id, population in enumerate(draw.sample(range(10**6), 300))
    ]
    compile_gazetteer(places, tmp_path)
    gazetteer = Gazetteer(tmp_path)
    assert list(gazetteer.places) == places
    for word in words:
        called = [p for p in places if word.lower() in (name.text.lower() for name in p.names)]
        assert gazetteer.look_up(word) == sorted(called, key=lambda place: -place.population)


def test_a_place_that_two_sources_give_is_found_once(dump, gazetteer):
    assert open_paths(dump, dump).look_up("Perth") == gazetteer.look_up("Perth")


@pytest.mark.parametrize(
    ("name", "id", "region", "lat", "lon"),
    [
        ("Perth", "2063523", "Western Australia", -32, 116),
        ("Kerala", "1267254", "Kerala", 10, 76),
        ("New South Wales", "2155400", "New South Wales", -32, 147),
        ("TX", "4736286", "Texas", 31, -99),
        ("France", "3017382", "", 47, 2),
    ],
)
def test_the_default_knows_where_towns_regions_and_countries_are(name, id, region, lat, lon):
    place = open_paths().look_up(name)[0]
    assert (place.id, place.region) == (id, region)
    assert (place.lat, place.lon) == pytest.approx((lat, lon), abs=1)


def test_an_edited_list_is_compiled_again(save):
    assert set(open_paths(save("n.txt", "# Mine\nZorvath\n\n")).cased) == {"Zorvath"}
    assert set(open_paths(save("n.txt", "Quillby\n")).cased) == {"Quillby"}


@pytest.mark.parametrize("name", ["Quillby", "St. Quill", "São Quill", "Quill-by"])
def test_a_name_on_a_stop_list_is_not_matched(save, places, name):
    save("names.txt", f"Zorvath\n{name}\n")
    save("stop.txt", f"{name}\n")
    toml = save("sources.toml", 'stop = ["stop.txt"]\n[[source]]\npath = "names.txt"\n')
    assert places(Matcher(open_paths(toml))([Doc("1", f"{name} or Zorvath")])) == [["Zorvath"]]


def test_a_saved_index_opens_alone_or_beside_a_list(gazetteer, tmp_path, save):
    gazetteer.save(tmp_path / "index")
    assert list(open_paths(tmp_path / "index").places) == list(gazetteer.places)
    both = open_paths(tmp_path / "index", save("n.txt", "Zorvath\n"))
    assert set(both.cased) == {*gazetteer.cased, "Zorvath"}


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("folded.trie", lambda data: data[:100], r"folded\.trie is missing or has changed"),
        ("records.npy", lambda data: data[:-1] + b"\7", r"records\.npy is missing or has changed"),
        ("places/packed.npy", lambda data: data[:-1], r"packed\.npy is missing or has changed"),
        ("manifest.json", lambda d: json.dumps(json.loads(d) | {"format": 99}).encode(), "Upgrade"),
    ],
)
def test_a_damaged_or_newer_index_gets_a_message(gazetteer, tmp_path, name, damage, message):
    gazetteer.save(tmp_path / "index")
    path = tmp_path / "index" / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(TaskkitError, match=message):
        open_paths(tmp_path / "index")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[[source]]\npath = "gone.zip"', r"gone\.zip: no such"),
        ('[[source]]\ncountry = ["AU"]', "Did you mean 'countries'"),
    ],
)
def test_a_mistake_in_the_sources_is_named(save, toml, message):
    with pytest.raises(TaskkitError, match=message):
        open_paths(save("sources.toml", toml))


def test_nan_is_a_place_in_a_users_list_though_doubtful_by_default(save, places):
    assert places(Matcher(open_paths(save("n.txt", "Nan\n")))([Doc("1", "in Nan")])) == [["Nan"]]
    assert open_paths().look_up("Nan")[0].names[0].doubtful


def test_a_bare_name_from_a_list_does_not_hide_a_known_place(dump, save):
    found = open_gazetteer(recipe_of([dump, save("n.txt", "Perth\nPerth,1.5,2.5\n")])).look_up(
        "Perth"
    )
    assert [place.id for place in found] == ["list:Perth@1.5,2.5", "6", "7", "list:Perth"]
    assert repr(found[1]) == "Place('6', 'Perth', 'Western Australia', 'AU', lat=0.5, lon=0.5)"


def test_places_that_were_not_checked_cannot_be_read(gazetteer, tmp_path, places):
    gazetteer.save(tmp_path / "index")
    (tmp_path / "index/places/packed.npy").write_bytes(b"")
    index = open_index(tmp_path / "index", with_places=False)
    assert places(Matcher(index)([Doc("1", "in Perth")])) == [["Perth"]]
    with pytest.raises(TaskkitError, match="only names"):
        index.look_up("Perth")
