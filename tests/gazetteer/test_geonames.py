import gzip
import zipfile
from dataclasses import replace

import pytest

from taskkit import TaskkitError
from taskkit.gazetteer.geonames import read_dump
from taskkit.gazetteer.sources import recipe_of
from taskkit.place import Kind, Name, Place


def places_in(*paths, **filters):
    return list(replace(recipe_of(list(map(str, paths))), stop=()).filtered(**filters).places())


PERTH = (
    "2063523\tPerth\tPerth\tBoorloo,PER\t-31.95224\t115.8614\tP\tPPLA\tAU\t\t08\t\t\t\t1896548\t\t"
    "46\tAustralia/Perth\t2020-01-01\n"
)
# An id, the place's id, a language or kind of code, a name, four flags, and two dates.
ALTERNATES = "".join(
    f"{id}\t{place}\t{language}\t{name}\t\t\t\t{old}\t\t{until}\n"
    for id, (place, language, name, old, until) in enumerate(
        [
            (2063523, "ru", "Перт", "", ""),
            (2063523, "bg", "Перт", "", ""),
            (2063523, "zh-TW", "伯斯", "", ""),
            (2063523, "nys", "Boorloo", "", ""),
            (2063523, "", "Swan River Colony", 1, 1832),
            (2063523, "en", "City", "", ""),
            (2063523, "en", "Perth", "", ""),
            (2063523, "iata", "PER", "", ""),
            (2063523, "post", "6000-6005", "", ""),
            (2063523, "wkdt", "Q318300", "", ""),
            (2063523, "link", "https://example.org/Perth", "", ""),
            (2063523, "ISO 3166", "AU-PER", "", ""),
            (7, "en", "Elsewhere", "", ""),
        ]
    )
)


def row(name, letter="P", code="PPL", country="AU", others=""):
    place = f"1\t{name}\t{name}\t{others}\t0\t0\t{letter}\t{code}\t{country}\t\t04\t\t\t"
    return f"{place}\t500\t\t9\tEtc/UTC\t2020-01-01\n"


def test_a_lone_quote_swallows_no_row_and_missing_value_words_stay_text(save):
    path = save("d.tsv", row("Tor", others='"The Tor') + row("Nan") + row("Aus", country="NA"))
    found = [(place.name, place.country) for place in read_dump(path)]
    assert found == [("Tor", "AU"), ("Nan", "AU"), ("Aus", "NA")]


def test_a_row_is_a_place_with_its_id_point_and_region(save):
    (place,) = read_dump(save("AU.txt", PERTH))
    names = Name("Perth"), Name("Boorloo", alternate=True)
    facts = "P", Kind.CITY, 1_896_548, "AU", "08", "Western Australia"
    assert place == Place("2063523", names, -31.95224, 115.8614, *facts)


def test_a_point_off_the_earth_is_refused(save):
    with pytest.raises(TaskkitError, match=r"AU\.txt:1: '-3195224' and '115.8614' are not"):
        list(read_dump(save("AU.txt", PERTH.replace("-31.", "-31"))))


def test_all_nine_feature_classes_are_kept(save):
    path = save("d.txt", "".join(row("Aus", letter) for letter in "AHLPRSTUV"))
    assert "".join(name.feature_class for name in read_dump(path)) == "AHLPRSTUV"


@pytest.mark.parametrize(
    ("code", "kind"),
    [("PCLI", Kind.COUNTRY), ("ADM1", Kind.REGION), ("ADM2", Kind.COUNTY), ("ADM3", Kind.OTHER)],
)
def test_the_feature_code_gives_the_kind(save, code, kind):
    assert next(read_dump(save("d.txt", row("Aus", "A", code)))).kind == kind


def test_a_cut_row_is_named(save):
    with pytest.raises(TaskkitError, match=r"d\.txt:2: not a GeoNames row"):
        list(read_dump(save("d.txt", row("Tor") + row("Nan")[:20])))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: gzip.compress(text.encode()),
        lambda text: "My places\n\ngeonameid\tname\n" + text + "\t\t\n",
    ],
    ids=["utf-16", "windows-1252", "gzip", "title and header"],
)
def test_a_dump_saved_another_way_gives_the_same_names(dump, save, resave):
    path = save("d.txt", resave(dump.read_text(encoding="utf-8")))
    assert places_in(path) == list(read_dump(dump))


def test_a_zip_is_read_as_geonames_publishes_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "AU.zip", "w") as archive:
        archive.writestr("readme.txt", "Readme for GeoNames Gazetteer extract files\n")
        archive.writestr("AU.txt", row("Tor"))
    assert [place.name for place in places_in(tmp_path / "AU.zip")] == ["Tor"]


@pytest.mark.parametrize("separator", [",", ";", '"\t"'])
def test_a_dump_with_other_separators_is_not_taken_for_a_list(save, separator):
    with pytest.raises(TaskkitError, match=r"d\.csv.*tab"):
        places_in(save("d.csv", row("Tor").replace("\t", separator)))


@pytest.mark.parametrize(
    "damage", [lambda row: "0\t" + row, lambda row: row.replace("25000000", "-")]
)
def test_a_row_with_its_columns_out_of_place_is_refused(dump, save, damage):
    with pytest.raises(TaskkitError, match="a:1: not a GeoNames row"):
        list(read_dump(save("a", damage(dump.read_text(encoding="utf-8").splitlines()[0]))))


@pytest.mark.parametrize(
    ("name", "others", "kind", "kept"),
    [
        ("Teresina", "THE,Terezina", "P\tPPLA", "Terezina"),
        ("Kannur Airport", "CNN,VOKN,KA", "S\tAIRP", ""),
        ("New York", "NYC,JFK,New York City", "P\tPPL", "NYC,New York City"),
        ("United Kingdom", "OK,Obedineno Kralstvo,UK", "A\tPCLI", "Obedineno Kralstvo,UK"),
        ("State of Queensland", "QLD,IN", "A\tADM1", "QLD,IN?"),
    ],
)
def test_codes_are_no_names_unless_people_use_them(save, name, others, kind, kept):
    row = f"1\t{name}\t{name}\t{others}\t0\t0\t{kind}\tXX\t\t01\t\t\t\t900000\n"
    _, *found = next(read_dump(save("XX.txt", row))).names
    assert ",".join(other.text + "?" * other.doubtful for other in found) == kept


def test_alternate_names_join_their_places_with_their_languages_and_without_codes(save, tmp_path):
    with zipfile.ZipFile(packed := tmp_path / "alternateNamesV2.zip", "w") as archive:
        archive.writestr(
            "iso-languagecodes.txt", "ISO 639-3\tISO 639-2\tISO 639-1\tLanguage Name\n"
        )
        archive.writestr("alternateNamesV2.txt", ALTERNATES)
    (place,) = places_in(packed, dump := save("AU.txt", PERTH))
    assert [(name.text, name.language, name.doubtful) for name in place.names] == [
        ("Perth", "", False),
        ("Перт", "ru", False),
        ("Перт", "bg", False),
        ("伯斯", "zh", False),
        ("Boorloo", "nys", False),
        ("Swan River Colony", "", False),
        ("City", "en", True),
        ("Perth", "en", False),
    ]
    assert places_in(dump, packed, alternate_names=False)[0].names == (Name("Perth"),)


def test_alternate_names_without_places_or_with_a_cut_row_are_refused(save):
    with pytest.raises(TaskkitError, match="Give a dump"):
        places_in(save("a.txt", ALTERNATES))
    with pytest.raises(TaskkitError, match=r"a\.txt:14: not a row of alternate names"):
        places_in(save("AU.txt", PERTH), save("a.txt", ALTERNATES + "13\t20635"))
