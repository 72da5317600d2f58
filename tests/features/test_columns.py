from dataclasses import replace

import pytest

from taskkit import Doc, TaskkitError
from taskkit.features.columns import COLUMNS
from taskkit.features.table import Table, context_column, word_column
from taskkit.text.batch import Column


@pytest.mark.parametrize(
    ("column", "text", "values"),
    [
        ("word", "Fire https://t.co/a1", "Fire http://"),
        ("norm", "Soooo bad tmrw", "so bad tomorrow"),
        ("lemma", "Fires were destroyed", "fire be destroy"),
        ("pos", "The fire is near Perth", "DT NN VBZ IN NNP"),
        ("word_class", "Adelaide McLaren A380 U.S. 1,200 !", "Aa AaAa A0 A_A_ 0_0 _"),
        ("case", "Perth perth WA NSW SYDNEY 12", "title lower upper2 upper3 upper4 -"),
        ("locative", "Near north Hay St hwy", "prepositions directions - streets routes+streets"),
        ("geo_class", "Victoria and Swan River or perth", "AP - H H - P"),
        ("geo_position", "New South Wales , Perth", "B I E - S"),
        ("geo_kind", "Australia Wales Perth Boorloo Best x", "country region city city~ town? -"),
        ("geo_near", "Brisbaen Zorvath", "near -"),
        ("suffix", "Zorvathpur water", "pur -"),
        ("prefix", "Nebraskans in", "nebra -"),
        ("geo_name", "Alice Springs alicesprings x", "alicesprings alicesprings alicesprings -"),
        ("repeat", "Perth or perth", "first only later"),
        ("zone", "@jo fire near town #Perth", "head head prose prose prose tail tail"),
        ("geo_rank", "Best of Perth and Darwin", "0 0 1 1 2"),
        ("frequency", "the zorvath 12", "7 0 -"),
        ("container", "#Perth in", "- hashtag-whole -"),
        ("container", "@PrayForPerth!", "- handle-first handle-middle handle-last -"),
        ("glued", "in #Perth", "- - glued"),
        ("text_case", "FIRE NEAR PERTH", "upper upper upper"),
        ("text_case", "Storm Hits Perth", "title title title"),
        ("text_case", "Storm hits town", "sentence sentence sentence"),
        ("text_case", "storm hits perth", "lower lower lower"),
    ],
)
def test_a_column_gives_a_value_for_each_token(table_of, column, text, values):
    assert table_of(text)[column].tolist() == values.split()


def test_structural_columns_follow_the_chunks(table_of):
    table = table_of("The big fire is near Alice Springs")
    table.columns["pos"] = Column.of(["DT", "JJ", "NN", "VBZ", "IN", "NNP", "NNP"])
    assert " ".join(table["chunk"].tolist()) == "B-NP I-NP I-NP B-VP B-PP B-NP I-NP"
    assert "".join(table["chunk_position"].tolist()) == "0120001"
    assert " ".join(table["chunk_first_pos"].tolist()) == "DT DT DT VBZ IN NNP NNP"


def test_a_rare_word_is_a_more_salient_name_than_a_common_one(table_of):
    toowoomba, _, best = table_of("Toowoomba is Best")["geo_salience"].tolist()
    assert int(toowoomba) > 0 > int(best)


def test_words_are_looked_for_in_the_authors_profile(table_of):
    table = table_of(Doc("1", "perth , Darwin", author_location="Perth, WA"), "Perth")
    assert table["in_profile"].tolist() == ["profile", "-", "-", "-"]


def test_a_cluster_is_the_first_ten_bits_of_the_words_path(table_of, training):
    lexicon = replace(training.lexicon, clusters={"perth": "010101010111"})
    assert Table(table_of("in Perth").batch, lexicon)["cluster"].tolist() == ["-", "0101010101"]


@pytest.mark.parametrize("column", list(COLUMNS))
def test_no_column_depends_on_the_other_texts(table_of, column):
    texts = ["fire in Alice", "Springs #", "", "Perth http://a.b/Darwin", "\ud83d İİ \0", "@"]
    alone = [value for text in texts for value in table_of(text)[column].tolist()]
    assert table_of(*texts)[column].tolist() == alone


def test_a_new_column_is_one_function_and_no_other_is_computed(table_of):
    @word_column
    def length(word):
        return str(len(word))

    table = table_of("in Perth")
    assert table["length"].tolist() == ["2", "5"]
    assert list(table.columns) == ["length"]


def test_a_column_of_the_wrong_length_is_named(table_of):
    @context_column
    def short(table):
        return ["x"]

    with pytest.raises(TaskkitError, match="'short' gave 1 values for 2 tokens"):
        table_of("in Perth")["short"]


def test_columns_keep_the_numbers_that_templates_know_them_by():
    numbers = {name: list(COLUMNS).index(name) for name in ("word", "chunk", "geo_class", "lower")}
    assert numbers == {"word": 0, "chunk": 7, "geo_class": 10, "lower": 15}
