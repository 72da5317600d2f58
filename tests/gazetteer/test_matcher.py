from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marisa_trie import Trie

from taskkit import Doc
from taskkit.gazetteer.keys import Keys, sieve_of
from taskkit.gazetteer.matcher import best_cover, candidates
from taskkit.gazetteer.names import cased_key
from taskkit.gazetteer.sources import open_gazetteer, recipe_of
from taskkit.gazetteer.tagger import Matcher
from taskkit.text.batch import Batch
from taskkit.text.frequency import frequencies_of

FREQUENCIES = frequencies_of("en")


@pytest.fixture
def find(gazetteer, places):
    return lambda text, **options: places(Matcher(gazetteer, **options)([Doc("1", text)]))[0]


def cover(names, *texts):
    batch = Batch.of([Doc("1", text) for text in texts], FREQUENCIES)
    keys = Keys(Trie(names), sieve_of(list(names)), cased_key, ignores_case=False)
    found = best_cover(candidates(batch, keys))
    return batch, list(zip(found.starts.tolist(), found.ends.tolist(), strict=True))


def all_covers(words, names):
    """The sizes of the names in every way of marking `words`."""
    if not words:
        return [[]]
    covers = all_covers(words[1:], names)
    for size in range(1, len(words) + 1):
        if " ".join(words[:size]) in names:
            covers += [[size, *rest] for rest in all_covers(words[size:], names)]
    return covers


def phrases(least, most):
    return st.lists(st.sampled_from("ABC"), min_size=least, max_size=most).map(" ".join)


@given(st.sets(phrases(1, 3), min_size=1), st.lists(phrases(0, 8), min_size=1, max_size=3))
def test_the_matcher_covers_as_much_as_brute_force_in_as_few_names(names, texts):
    batch, found = cover(names, *texts)
    words = batch.words.tolist()
    assert all(" ".join(words[start:end]) in names for start, end in found)
    assert all(left[1] <= right[0] for left, right in pairwise(found))
    for text, share in zip(texts, batch.slices(), strict=True):
        sizes = [end - start for start, end in found if share.start <= start < share.stop]
        best = max((sum(way), -len(way)) for way in all_covers(text.split(), names))
        assert (sum(sizes), -len(sizes)) == best


def test_a_short_first_name_beats_the_greedy_choice():
    assert cover(["A", "A B", "B C D"], "A B C D")[1] == [(0, 1), (1, 4)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("hail in New South Wales", ["New South Wales"]),
        ("near Sao Jose dos Campos", ["Sao Jose dos Campos"]),
        ("St. Louis or St Louis", ["St. Louis", "St Louis"]),
        ("Winston-Salem, Winston Salem", ["Winston-Salem", "Winston Salem"]),
        ("#AliceSprings", ["AliceSprings"]),
        ("Alice, Springs", []),
        ("alert:Perth (Cairns)", ["Perth", "Cairns"]),
        ("Perth-Darwin flight", ["Perth", "Darwin"]),
        ("Best of Boorloo", ["Boorloo"]),
        ("perth PERTH Perthnow Brisbaen", []),
        ("", []),
    ],
)
def test_names_match_by_case_but_not_by_accents_or_punctuation(find, text, names):
    assert find(text) == names


def test_case_can_be_ignored(find):
    assert find("İİ DARWIN, hobart, best", ignore_case=True) == ["DARWIN", "hobart"]


def test_partial_matching_finds_a_name_inside_a_word(find):
    assert find("see myperthnow in Darwin", partial=True) == ["perth", "Darwin"]


@pytest.mark.parametrize(
    ("word", "is_near"),
    [
        ("Brisbaen", True),
        ("Toowomba", True),
        ("Tuwumba", False),
        ("Risbane", False),
        ("Perch", False),
    ],
)
def test_a_near_spelling_is_a_rare_word_one_slip_from_a_name(find, word, is_near):
    assert find(f"in {word}", near=True) == [word] * is_near


def test_a_repetitive_text_is_matched_in_full(find):
    assert find("New South " * 3000 + "Wales") == ["New South Wales"]


def test_a_name_may_hold_quotation_marks(save):
    names = open_gazetteer(recipe_of([str(save("names.txt", 'Old "Mill Weir\n'))]))
    (doc,) = Matcher(names)([Doc("1", 'Stuck at Old "Mill Weir now')])
    assert [span.text for span in doc.spans] == ['Old "Mill Weir']
