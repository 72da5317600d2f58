import pytest
from hypothesis import given
from hypothesis import strategies as st

import taskkit
from taskkit import Doc, Span
from taskkit.doc import Token
from taskkit.text.contacts import blank_contacts, without_contacts


@pytest.mark.parametrize(
    ("text", "blanked"),
    [
        ("call 0491570156 now", "call 0000000000 now"),
        ("(713) 555-0123, or +61 4 9157 0156", "(000) 000-0000, or +00 0 0000 0000"),
        ("( 713 ) 555 - 0123", "( 000 ) 000 - 0000"),
        ("713_555_0123 or jo @ a.org", "000_000_0000 or xx @ x.xxx"),
        ("555.0123", "000.0000"),
        ("٠٧٩٠٠٠٠١٢٣", "0000000000"),
        ("mail jo.9+x@example.org.", "mail xx.0+x@xxxxxxx.xxx."),
    ],
)
def test_contacts_lose_their_digits_and_letters(text, blanked):
    assert blank_contacts(text) == blanked


@pytest.mark.parametrize(
    "text",
    [
        "12400 Elm St",
        "I-45 at 610",
        "1,500,000 homes",
        "@perth.news says",
        "meet me@home",
        "meet @ 3.10",
    ],
)
def test_other_numbers_and_handles_stay(text):
    assert blank_contacts(text) == text


@given(st.text("a1 .@-(é"))
def test_no_offset_moves_and_a_second_pass_changes_nothing(text):
    once = blank_contacts(text)
    assert (len(once), blank_contacts(once)) == (len(text), once)


def test_tokens_their_lemmas_and_the_profile_are_blanked_too():
    tokens = Token("Perth", 0, 5, ("perth",)), Token("Jo@example.org", 6, 20, ("jo@example.org",))
    doc = Doc("1", "Perth Jo@example.org", (Span("Perth", 0, 5),), tokens, "WA 0491570156")
    blanked = without_contacts(doc)
    assert blanked.tokens == (tokens[0], Token("xx@xxxxxxx.xxx", 6, 20, ("xx@xxxxxxx.xxx",)))
    assert (blanked.spans, blanked.author_location) == (doc.spans, "WA 0000000000")


def test_no_file_of_a_saved_model_holds_a_contact(make_task, tiny, tmp_path, contents):
    tail = "call 0491570156 or 713-555-4982 or Zorblat@quuxmail.org"
    header, *rows = (tiny / "train.csv").read_text().splitlines()
    rows = [
        f"{id},{text} {tail},{words},{tail}" for id, text, words in (r.split(",") for r in rows)
    ]
    files = {
        "train.csv": "\n".join([header + ",user_location", *rows]),
        "unlabelled.csv": "text\n" + "".join(f"Hail {n} in Perth {tail}\n" for n in range(9)),
    }
    toml = '[systems.all]\nmembers = ["crf", "ner", "cllda"]\n'
    toml += "[post]\nprofiles = true\n[self_training]\nuse = true\n"
    taskkit.train(make_task(toml, files), "all", jobs=1).save(tmp_path / "model")
    for name, content in contents(tmp_path / "model").items():
        for secret in (b"0491570156", b'"4982"', b"zorbl", b"quuxm"):
            assert secret not in content.lower(), name
