import gzip
import zipfile

import pytest

from taskkit import TaskkitError
from taskkit.gazetteer.geonames import read_dump
from taskkit.gazetteer.names import Kind, Name
from taskkit.gazetteer.sources import Source


def row(name, letter="P", code="PPL", country="AU", others=""):
    place = f"1\t{name}\t{name}\t{others}\t0\t0\t{letter}\t{code}\t{country}\t\t04\t\t\t"
    return f"{place}\t500\t\t9\tEtc/UTC\t2020-01-01\n"


def test_a_lone_quote_swallows_no_row_and_missing_value_words_stay_text(save):
    path = save("d.tsv", row("Tor", others='"The Tor') + row("Nan") + row("Aus", country="NA"))
    assert [name for name in read_dump(path) if not name.alternate] == [
        Name("Tor", "P", Kind.TOWN, 500, "AU/04/Tor"),
        Name("Nan", "P", Kind.TOWN, 500, "AU/04/Nan"),
        Name("Aus", "P", Kind.TOWN, 500, "NA/04/Aus"),
    ]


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
    assert list(Source(str(path)).names()) == list(read_dump(dump))


def test_a_zip_is_read_as_geonames_publishes_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "AU.zip", "w") as archive:
        archive.writestr("readme.txt", "Readme for GeoNames Gazetteer extract files\n")
        archive.writestr("AU.txt", row("Tor"))
    assert [name.text for name in Source(str(tmp_path / "AU.zip")).names()] == ["Tor"]


@pytest.mark.parametrize("separator", [",", ";", '"\t"'])
def test_a_dump_with_other_separators_is_not_taken_for_a_list(save, separator):
    with pytest.raises(TaskkitError, match=r"d\.csv.*tab"):
        list(Source(str(save("d.csv", row("Tor").replace("\t", separator)))).names())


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
    _, *found = read_dump(save("XX.txt", row))
    assert ",".join(other.text + "?" * other.doubtful for other in found) == kept
