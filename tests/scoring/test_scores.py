import json

import pytest

from taskkit import TaskkitError
from taskkit.formats import convert
from taskkit.scoring import score_files

ALTA = "id,locations\n1,perth darwin perth2\n2,NONE\n"
ZINDI = "tweet_id,location\nID_1,Darwin Perth\nID_2,\n"
CONLL = "Perth B-LOC\n, O\nDarwin B-LOC\n, O\nPerth B-LOC\n\nDry O\n"
MENTIONS = [
    {"text": text, "start_offset": start, "end_offset": start + len(text)}
    for text, start in [("Perth", 0), ("Darwin", 8), ("Perth", 17)]
]
IDRISI = (
    json.dumps({"tweet_id": "1", "text": "Perth , Darwin , Perth", "location_mentions": MENTIONS})
    + '\n{"tweet_id": "2", "text": "Dry", "location_mentions": []}\n'
)
FILES = {"alta": ALTA, "zindi": ZINDI, "conll": CONLL, "idrisi": IDRISI}


@pytest.fixture
def scored(tmp_path):
    def scored(gold, submission):
        (tmp_path / "gold").write_text(gold)
        (tmp_path / "submission").write_text(submission)
        return score_files(tmp_path / "gold", tmp_path / "submission")

    return scored


@pytest.mark.parametrize("gold", FILES)
@pytest.mark.parametrize("submission", FILES)
def test_the_right_answer_is_perfect_in_any_pair_of_formats(scored, tmp_path, gold, submission):
    (tmp_path / "tweets.csv").write_text('id,text\n1,"Perth , Darwin , Perth"\n2,Dry\n')
    scores = scored(FILES[gold], FILES[submission])
    assert (scores.mean_f, scores.wer, scores.rows) == (1, 0, 2)


def test_rows_are_matched_by_id(scored):
    assert scored(ALTA, "id,locations\n2,NONE\n1,darwin\n").mean_f == 0.75


def test_without_texts_alta_and_zindi_are_compared_as_distinct_words(scored):
    scores = scored(ALTA.replace(" perth2", ""), ZINDI)
    assert (scores.mean_f, scores.wer) == (1, 0)


@pytest.mark.parametrize(
    ("gold", "submission", "message"),
    [
        (ALTA, "id,locations\n1,perth\n", "submission is missing id 2"),
        (ALTA, ALTA + "3,perth\n", "submission has the extra id 3"),
        (ALTA, "id,locations\n1,a\n1,b\n", "is missing id 2; repeats id 1"),
        (ALTA + "1,perth\n", ALTA + "1,perth\n", "gold repeats id 1"),
        ("id,locations\n", ALTA, "gold has no rows"),
        (ALTA, "id,text\n1,Perth\n2,Dry\n", "submission: id 1 has no label"),
    ],
)
def test_files_that_do_not_match_are_refused(scored, gold, submission, message):
    with pytest.raises(TaskkitError, match=message):
        scored(gold, submission)


def test_scores_come_as_json_and_as_a_frame(scored):
    scores = scored(ALTA, ALTA)
    record = json.loads(json.dumps(scores.as_dict()))
    assert (record["mean_f"], record["strict_f"]) == (1, None)
    assert record["signature"].startswith("mean-f|words:alta|v:")
    assert scores.frame()["score"].to_dict() == {
        "mean_f": 1,
        "precision": 1,
        "recall": 1,
        "f": 1,
        "wer": 0,
    }


def test_ignored_rows_count_in_no_score(save):
    gold = save("gold.csv", "id,locations,Usage\n1,perth,Public\n2,darwin,Ignored\n")
    scores = score_files(gold, save("a.csv", "id,locations\n2,NONE\n1,perth\n"))
    assert (scores.rows, scores.mean_f) == (1, 1)


def test_ids_that_became_numbers_still_pair(scored):
    assert scored("id,locations\n1,a\n10,b\n", "id,locations\n10.0,b\n1.0,a\n").mean_f == 1


def test_gold_whose_types_are_not_known_is_refused_until_they_are_named(save):
    gold, nothing = save("g.conll", "Katy\tB-AREA\n"), save("a.conll", "Katy\tO\n")
    with pytest.raises(TaskkitError, match="types AREA"):
        score_files(gold, nothing)
    assert score_files(gold, nothing, ["AREA"]).mean_f == 0
    assert score_files(gold, save("b.conll", "Katy\tB-LOC\n"), ["AREA"]).mean_f == 1


@pytest.mark.parametrize("gold_as", ["jsonl", "idrisi", "alta", "zindi"])
@pytest.mark.parametrize("submission", [ZINDI, IDRISI])
def test_the_right_answer_stays_perfect_once_zindis_gold_is_converted(save, gold_as, submission):
    rows = 'tweet_id,text,location\nID_1,"Perth , Darwin , Perth",Darwin Perth\nID_2,Dry,\n'
    convert(save("zindi.csv", rows), gold := save("gold", ""), gold_as)
    assert score_files(gold, save("answers", submission)).mean_f == 1


def test_a_conll_answer_is_scored_on_the_golds_own_text(scored):
    span = {"text": "Winston-Salem", "start": 1, "end": 14}
    gold = json.dumps({"id": "1", "text": "#Winston-Salem", "locations": [span]})
    scores = scored(gold, "# O\nWinston B-LOC\n- I-LOC\nSalem I-LOC\n")
    assert (scores.mean_f, scores.strict_f, scores.wer) == (1, 1, 0)


def test_a_type_that_sounds_like_a_place_must_be_chosen_or_left_out(save):
    gold = save("g.conll", "Katy\tB-LOC\nI-10\tB-ROAD\nflu\tB-DISEASE\n")
    with pytest.raises(TaskkitError, match="types DISEASE, ROAD"):
        score_files(gold, gold)
    assert score_files(gold, gold, ["LOC"]).mean_f == 1
    plain = save("p.conll", "Katy\tB-LOC\nflu\tB-DISEASE\n")
    assert score_files(plain, plain).mean_f == 1


def test_beside_zindi_a_word_that_two_names_share_still_counts_twice(scored):
    gold, answer = (
        f"tweet_id,location\nID_1,{cell}\n"
        for cell in ("M4 M42 New Delhi New York", "M4 Delhi New York")
    )
    assert scored(gold, answer).mean_f == 0.8


def test_gold_with_entities_and_no_place_is_not_scored(scored):
    with pytest.raises(TaskkitError, match="only the types ORG"):
        scored("Oxfam B-ORG\n", "Oxfam O\nis O\n")
