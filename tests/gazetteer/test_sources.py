import json

import pytest

from taskkit import Doc, TaskkitError
from taskkit.gazetteer.names import Kind, Name
from taskkit.gazetteer.sources import open_gazetteer, recipe_of
from taskkit.gazetteer.tagger import Matcher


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
    assert {name.text for name in recipe_of([str(dump)]).filtered(**filters).names()} == names


@pytest.mark.parametrize(
    ("filters", "message"),
    [({"classes": ["Z"]}, "unknown feature class 'Z'"), ({"countries": ["FR"]}, "has no names")],
)
def test_filters_that_keep_nothing_are_refused(dump, filters, message):
    with pytest.raises(TaskkitError, match=message):
        open_gazetteer(recipe_of([str(dump)]).filtered(**filters))


def test_a_shared_name_describes_its_largest_place_and_keeps_every_class(gazetteer):
    assert gazetteer.look_up("PERTH") == [Name("PERTH", "P", Kind.CITY, 1_900_000, "AU/08/Perth")]
    assert [name.feature_class for name in gazetteer.look_up("Victoria")] == ["A", "P"]
    assert gazetteer.look_up("Zorvath") == []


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
    assert list(open_paths(tmp_path / "index")) == list(gazetteer)
    both = open_paths(tmp_path / "index", save("n.txt", "Zorvath\n"))
    assert set(both.cased) == {*gazetteer.cased, "Zorvath"}


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("folded.trie", lambda data: data[:100], r"folded\.trie is missing or has changed"),
        ("records.npy", lambda data: data[:-1] + b"\7", r"records\.npy is missing or has changed"),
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
    assert open_paths().look_up("Nan")[0].doubtful
