from taskkit import Doc, Span
from taskkit.formats.alignment import aligned
from taskkit.scoring.mistakes import marks

TEXT = "Kevin saw #PerthStorm hit Swan River and Darwin"


def doc(*names):
    return Doc("1", TEXT, tuple(Span(n, TEXT.index(n), TEXT.index(n) + len(n)) for n in names))


def test_each_span_is_judged_and_placed():
    judged = marks(doc("Perth", "Swan River", "Darwin"), doc("Kevin", "Swan", "Darwin"), {"darwin"})
    assert [(m.text, m.kind, m.is_gold, m.in_hashtag, m.seen) for m in judged] == [
        ("Perth", "missed", True, True, False),
        ("Swan River", "boundary", True, False, False),
        ("Darwin", "correct", True, False, True),
        ("Kevin", "spurious", False, False, False),
        ("Swan", "boundary", False, False, False),
        ("Darwin", "correct", False, False, True),
    ]


def test_a_word_list_has_no_boundaries_to_get_wrong_and_its_lost_words_are_missed():
    gold = aligned(Doc("1", TEXT, labelled=True, word_list=("swan", "river", "zzyzx")))
    assert [(m.text, m.kind) for m in marks(gold, doc("Swan", "River")) if m.is_gold] == [
        ("Swan River", "correct"),
        ("zzyzx", "missed"),
    ]
