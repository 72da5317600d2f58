import pytest

from taskkit.errors import TaskkitError
from taskkit.paths import shipped
from taskkit.text.normalise import normalise, read_dictionary


def test_tabs_or_blanks_separate_a_spelling_from_its_standard_form(tmp_path):
    path = tmp_path / "han.txt"
    path.write_bytes(b"tmrw\ttomorrow\r\n\r\nPPL   people\nomw\ton my way\n")
    assert read_dictionary(path) == {"tmrw": "tomorrow", "ppl": "people", "omw": "on my way"}


def test_a_line_without_a_standard_form_is_named(tmp_path):
    path = tmp_path / "han.txt"
    path.write_text("tmrw\ttomorrow\n\nppl\n")
    with pytest.raises(TaskkitError, match=r"han\.txt:3: 'ppl' has no standard form"):
        read_dictionary(path)


def test_words_are_lower_cased_and_looked_up():
    dictionary = read_dictionary(shipped("features") / "normalisation.txt")
    assert normalise("Hwy", dictionary) == "highway"
    assert normalise("Perth", dictionary) == "perth"


@pytest.mark.parametrize(
    ("word", "standard"),
    [("soooo", "so"), ("FLOOOOD", "flood"), ("gooooddddd", "good"), ("plzzzz", "please")],
)
def test_stretched_letters_are_squeezed(word, standard):
    assert normalise(word, {"plz": "please"}) == standard


@pytest.mark.parametrize("word", ["1000", "www", "...", "woolloomooloo", ""])
def test_other_repeats_are_kept(word):
    assert normalise(word, {}) == word


@pytest.mark.parametrize(
    "content",
    [
        "# mine\nomw, on my way\n",
        "omw = on my way\n",
        '"omw";"on my way";7\n',
        ",a,b\n0,omw,on my way",
    ],
)
def test_other_separators_give_the_same_pair(save, content):
    assert read_dictionary(save("a", content)) == {"omw": "on my way"}


def test_a_spelling_of_several_words_is_refused(save):
    with pytest.raises(TaskkitError, match="a:1: 'b4 u' is several words"):
        read_dictionary(save("a", "b4 u\tbefore you\n"))
