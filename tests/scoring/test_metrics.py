import random
from dataclasses import astuple

import jiwer
import pytest
from seqeval import metrics as seqeval
from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

from taskkit import Doc, Span, TaskkitError
from taskkit.formats import read_docs
from taskkit.scoring import objective, row_counts, score
from taskkit.scoring.scores import TypeScores


def word_lists(*rows):
    return [Doc(str(n), "", word_list=tuple(row.split())) for n, row in enumerate(rows)]


def spanned(text, *extents):
    return [Doc("1", text, tuple(Span(text[start:end], start, end) for start, end in extents))]


def random_rows(seed, least):
    rng = random.Random(seed)
    return [" ".join(rng.sample("abcdef", rng.randint(least, 3))) for _ in range(200)]


def test_the_kaggle_example_gives_its_mean_f():
    scores = score(word_lists("1 2", "3 4 5", "6", "7"), word_lists("1 2 3 9", "3 4", "6 12", "1"))
    assert (scores.mean_f, scores.precision, scores.recall, scores.f) == pytest.approx(
        (0.533333, 0.5, 2 / 3, 4 / 7), abs=1e-6
    )
    assert scores.strict_f is None


def test_none_is_right_only_against_none():
    counts = row_counts(word_lists("", "", "a"), word_lists("", "a", ""), "mean-f")
    assert counts.tolist() == [[1, 1], [0, 1], [0, 1]]


def test_word_scores_agree_with_scikit_learn():
    gold, predicted = random_rows(1, 0), random_rows(2, 0)
    binariser = MultiLabelBinarizer(classes=[*"abcdef", "NONE"])
    matrices = (
        binariser.fit_transform([row.split() or ["NONE"] for row in rows])
        for rows in (gold, predicted)
    )
    expected = precision_recall_fscore_support(*matrices, average="samples")[:3]
    scores = score(word_lists(*gold), word_lists(*predicted))
    assert (scores.precision, scores.recall, scores.mean_f) == pytest.approx(expected)


def test_word_error_rate_agrees_with_jiwer():
    gold, predicted = random_rows(3, 0), random_rows(4, 0)
    value = objective(word_lists(*gold), word_lists(*predicted), "wer")
    assert value == pytest.approx(1 - jiwer.wer(gold, predicted))


def test_word_error_rate_is_over_distinct_sorted_cased_mentions():
    text = "Perth, Darwin, Perth, perth"
    gold, predicted = spanned(text, (0, 5), (7, 13), (15, 20)), spanned(text, (7, 13), (22, 27))
    assert row_counts(gold, predicted, "wer").tolist() == [[1, 2]]


def test_strict_span_scores_agree_with_seqeval(tmp_path):
    rng = random.Random(5)
    tags = [[rng.choices(["O", "B-LOC", "I-LOC"], k=6) for _ in range(200)] for _ in range(2)]
    sides = []
    for rows in tags:
        path = tmp_path / "side.conll"
        path.write_text("\n".join("".join(f"w {tag}\n" for tag in row) for row in rows))
        sides.append(list(read_docs(path)))
    scores = score(*sides)
    assert scores.strict_precision == pytest.approx(seqeval.precision_score(*tags))
    assert scores.strict_recall == pytest.approx(seqeval.recall_score(*tags))
    assert scores.strict_f == pytest.approx(seqeval.f1_score(*tags))
    assert objective(*sides, "span-f") == pytest.approx(scores.strict_f)


def test_partial_spans_must_share_a_character():
    text = "New South Wales#Perth"
    scores = score(spanned(text, (0, 15), (16, 21)), spanned(text, (0, 3), (4, 15), (15, 16)))
    assert (scores.partial_precision, scores.partial_recall, scores.strict_f) == (2 / 3, 1 / 2, 0)


def test_offsets_into_different_texts_are_not_compared():
    assert score(spanned("a Perth", (2, 7)), spanned("Perth", (0, 5))).strict_f is None


def test_an_unaligned_gold_word_still_counts_as_missed():
    gold = [Doc("1", "Perth", (Span("Perth", 0, 5),), word_list=("perth", "hobart"))]
    scores = score(gold, spanned("Perth", (0, 5)))
    assert (scores.recall, scores.wer) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("metric", "message"), [("meanf", "Did you mean 'mean-f'"), ("span-f", "needs offsets")]
)
def test_a_metric_that_cannot_be_computed_is_refused(metric, message):
    with pytest.raises(TaskkitError, match=message):
        objective(word_lists("a"), word_lists("a"), metric)


@pytest.mark.parametrize("seed", range(3))
def test_typed_scores_and_each_types_row_agree_with_seqeval(save, seed):
    rng, types = random.Random(seed), ["CITY", "ST", "ISL"]
    tags = ["O"] * 4 + [f"{prefix}-{type}" for prefix in "BI" for type in types]
    gold = [rng.choices(tags, k=rng.randint(1, 9)) for _ in range(200)]
    said = [[rng.choice([tag] * 20 + tags + ["B-CTRY"]) for tag in row] for row in gold]
    ours, theirs = (
        list(read_docs(save("a.conll", "".join("w " + "\nw ".join(row) + "\n\n" for row in side))))
        for side in (gold, said)
    )
    scores = score(ours, theirs)
    oracles = seqeval.precision_score, seqeval.recall_score, seqeval.f1_score
    typed = [scores.typed_precision, scores.typed_recall, scores.typed_f]
    assert typed == pytest.approx([oracle(gold, said) for oracle in oracles])
    for type in types:
        only = [
            [[t if t[2:] == type else "O" for t in row] for row in side] for side in (gold, said)
        ]
        support = len(seqeval.sequence_labeling.get_entities(only[0]))
        expected = *(oracle(*only) for oracle in oracles), support
        assert astuple(scores.types[type]) == pytest.approx(expected)
    assert list(scores.types.items())[-1] == ("CTRY", TypeScores(0, 0, 0, 0))
    assert objective(ours, theirs, "typed-f") == pytest.approx(scores.typed_f)


@pytest.mark.parametrize(
    ("gold", "said", "typed_f"),
    [
        ("City/town State", "city_town Country", 0.5),
        ("CITY STAT", "LOC LOC", 0),
        ("CITY CITY", "CITY STAT", 0.5),
        ("location location", "LOC LOC", None),
        ("LOC LOC", "CITY STAT", None),
    ],
)
def test_types_are_judged_only_where_the_gold_has_some(gold, said, typed_f):
    ours, theirs = (
        [Doc("1", "ab", tuple(map(Span, "ab", (0, 1), (1, 2), side.split())))]
        for side in (gold, said)
    )
    assert score(ours, theirs).typed_f == typed_f
    assert objective(ours, theirs, "typed-f") == (1 if typed_f is None else typed_f)


def test_a_word_list_has_no_typed_score():
    gold = [Doc("1", "a b", (Span("a", 0, 1, "CITY"), Span("b", 2, 3, "STAT")))]
    said = [Doc("1", "a b", (Span("a", 0, 1),), word_list=("a",))]
    assert score(gold, said).typed_f is None
    with pytest.raises(TaskkitError, match="word lists have none"):
        objective(gold, said, "typed-f")
