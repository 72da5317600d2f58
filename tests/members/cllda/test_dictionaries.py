import pytest

from taskkit import TaskkitError
from taskkit.members.cllda.dictionaries import Dictionary, Entry, read_dictionary, read_entries
from taskkit.members.cllda.entity_types import TYPES


@pytest.fixture
def shares(training):
    def shares(name, *entries):
        [row] = Dictionary.of(entries).shares([name], training.lexicon.gazetteer)
        return {type: round(share, 3) for type, share in zip(TYPES, row, strict=True) if share}

    return shares


def test_a_listed_name_has_only_its_types(shares):
    entry = Entry("The Black Box", ("facility", "film.film"))
    assert shares("black box", entry) == {"facility": 0.5, "film.film": 0.5}
    assert shares("blackbox", entry) == {"facility": 0.5, "film.film": 0.5}


def test_an_unlisted_name_may_have_any_type(shares):
    assert shares("gab") == dict.fromkeys(TYPES, 0.053)


def test_a_city_outvotes_a_list_and_a_town_rules_nothing_out(shares):
    darwin = Entry("Darwin", ("person_combined",))
    assert shares("darwin", darwin) == {"location": 0.75, "person_combined": 0.25}
    assert shares("alice springs") == dict.fromkeys(TYPES, 0.026) | {"location": 0.526}


def test_a_pattern_needs_another_word(shares):
    pattern = Entry("* Inc", ("company_combined",))
    assert shares("acme inc", pattern) == {"company_combined": 1}
    assert len(shares("inc", pattern)) == 19


def test_more_entries_add_their_votes():
    both = Dictionary.of([Entry("Gab", ("facility",))]).plus([Entry("GAB", ("location",))] * 2)
    assert both.votes_for(["gab"])[0, :3].tolist() == [2, 1, 0]


def test_every_type_has_shipped_entries(training):
    assert {type for entry in read_entries(training.lexicon) for type in entry.types} == set(TYPES)


def test_a_tasks_list_replaces_its_shipped_namesake(training, save):
    features = save("features/types/product.txt", "Widget\n").parents[1]
    entries = read_entries(training.lexicon, features)
    assert [name for name, types in entries if types == ("product",)] == ["Widget"]


def test_a_file_votes_once_for_a_name_that_it_repeats(training, save):
    path = save("tv.tv_program.txt", "Zorvath\nzorvath\nThe Zorvath\n")
    dictionary = Dictionary.of(read_entries(training.lexicon, extra=[path]))
    assert dictionary.votes_for(["zorvath"]).sum() == 1


def test_a_table_takes_types_or_classes_under_a_header(save):
    path = save("names.tsv", "name\ttypes\n# ours\n\nGAB\tLOC\r\n#astros\tProduct, film.film\n")
    assert list(read_dictionary(path)) == [
        ("GAB", ("location", "facility")),
        ("#astros", ("product", "film.film")),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("GAB\tfacility\nUNT\tfacilty\n", r"names.tsv:2: unknown type 'facilty'.*'facility'"),
        ("GAB\n", r"names.tsv:1: expected a name, a tab and its types.*facility.txt"),
    ],
)
def test_a_bad_line_is_named_with_its_fix(save, text, message):
    with pytest.raises(TaskkitError, match=message):
        list(read_dictionary(save("names.tsv", text)))


def test_a_missing_or_empty_dictionary_is_an_error(training, tmp_path):
    for path, message in {tmp_path / "no": "no dictionary at", tmp_path: "holds no"}.items():
        with pytest.raises(TaskkitError, match=message):
            list(read_entries(training.lexicon, extra=[path]))
