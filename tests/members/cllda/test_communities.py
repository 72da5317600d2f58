from dataclasses import replace
from itertools import starmap

import pytest

from taskkit import Doc
from taskkit.gazetteer.compiling import compile_gazetteer
from taskkit.gazetteer.index import Gazetteer
from taskkit.members.cllda.communities import communities_of, resolve_profiles
from taskkit.place import Kind, Name, Place

PLACES = [
    ("Chicago", Kind.CITY, "US/IL/Chicago", False),
    ("Paris", Kind.CITY, "FR/11/Paris", False),
    ("Perth", Kind.CITY, "AU/08/Perth", False),
    ("Best", Kind.TOWN, "NL/06/Best", True),
    ("Texas", Kind.REGION, "US/TX/Texas", False),
    ("TX", Kind.REGION, "US/TX/Texas", True),
    ("IL", Kind.REGION, "US/IL/Illinois", True),
    ("IN", Kind.REGION, "US/IN/Indiana", True),
    ("WA", Kind.REGION, "US/WA/Washington", True),
    ("Canada", Kind.COUNTRY, "CA//Canada", False),
]


@pytest.fixture(scope="module")
def atlas(tmp_path_factory, training):
    def place(text, kind, label, is_doubtful):
        country, region, main = label.split("/")
        names = dict.fromkeys([Name(main, False, is_doubtful), Name(text, False, is_doubtful)])
        return Place(label, tuple(names), kind=kind, country=country, region_code=region)

    compile_gazetteer(starmap(place, PLACES), folder := tmp_path_factory.mktemp("atlas"))
    return replace(training.lexicon, gazetteer=Gazetteer(folder))


def test_a_profile_resolves_to_its_city_or_region(atlas):
    homes = {
        "Chicago, IL": "US/IL/Chicago",
        "living in chicago ☀": "US/IL/Chicago",
        "DEEP IN TEXAS": "US/TX/Texas",
        "Paris, TX": "US/TX/Texas",
        "Perth, WA": "AU/08/Perth",
        "Perth, Canada": "",
        "Canada": "",
        "the best place": "",
        "": "",
    }
    assert dict(zip(homes, resolve_profiles(list(homes), atlas), strict=True)) == homes


@pytest.mark.parametrize(
    ("source", "home"), [("profile", "FR/11/Paris"), ("column", "campus"), ("none", "")]
)
def test_the_source_of_communities_can_be_chosen(atlas, source, home):
    doc = Doc("1", "", author_location="Paris", group="campus")
    assert communities_of([doc], source, atlas).tolist() == [home]
