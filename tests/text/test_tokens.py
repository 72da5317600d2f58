import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskkit.text.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("alert:Perth update:Darwin", "alert : Perth update : Darwin"),
        ("Cairns (road shut)", "Cairns ( road shut )"),
        ("Perth's roads aren't shut!!!", "Perth 's roads aren't shut !!!"),
        ("U.S. and #N.S.W.", "U.S. and # N.S.W."),
        ("1,200 homes at 9:30", "1,200 homes at 9:30"),
        ("Perth&amp;Darwin", "Perth &amp; Darwin"),
        ("#PrayForBrisbane @Perth_Desk", "# Pray For Brisbane @ Perth _ Desk"),
        ("https://t.co/Ab3Perth.", "https://t.co/Ab3Perth ."),
        ("http://abc.net/perth-fires", "http:// abc . net / perth - fires"),
        ("Sa\u0303o Paulo🔥🔥", "Sa\u0303o Paulo 🔥🔥"),
        (" \t\n", ""),
    ],
)
def test_tweets_split_into_words(text, words):
    assert [token.text for token in tokenise(text)] == words.split()


@pytest.mark.parametrize(
    ("text", "offsets"), [("İİ smoke in Perth", (12, 17)), ("@PerthDesk smoke in Perth", (20, 25))]
)
def test_offsets_count_code_points_in_the_text_as_given(text, offsets):
    assert tokenise(text)[-1][1:3] == offsets


def test_a_link_and_a_long_run_of_marks_do_not_backtrack():
    tokens = tokenise("https://t.co/abc" + "?" * 50_000)
    assert [len(token.text) for token in tokens] == [16, 50_000]


PIECES = ["#", "@", "http://", "https://t.co/", "www.", "&amp;", "'s", "A.", "Perth", "1,", " "]


@given(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join))
def test_tokens_cover_all_but_the_blanks_in_order(text):
    tokens = tokenise(text)
    assert all(token.text and text[token.start : token.end] == token.text for token in tokens)
    covered = [at for token in tokens for at in range(token.start, token.end)]
    assert covered == [at for at, char in enumerate(text) if not char.isspace()]
