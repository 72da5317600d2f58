import pytest

from taskkit import Doc, Span
from taskkit.scoring.gains import gain


def answers(marks):
    found = {"+": (Span("Perth", 0, 5),), "-": ()}
    return [Doc(str(id), "Perth", found[mark], labelled=True) for id, mark in enumerate(marks)]


def test_the_error_is_the_standard_error_of_the_paired_differences():
    # The differences are 0, 0, 1, 1: their deviation is 0.5, over the root of 4 rows.
    result = gain(answers("++++"), answers("+---"), answers("+-++"), "mean-f")
    assert result == pytest.approx((0.5, 0.25))
    assert str(result) == "+50.00 ± 25.00"


@pytest.mark.parametrize(("metric", "size"), [("mean-f", 0.5), ("wer", 0.5), ("span-f", 1 / 3)])
def test_an_improvement_is_positive_in_every_metric(metric, size):
    assert gain(answers("++++"), answers("++--"), answers("++++"), metric).size == pytest.approx(
        size
    )


@pytest.mark.parametrize(
    ("after", "is_clear"), [("++++", True), ("+---", False), ("-++-", False), ("----", False)]
)
def test_only_a_gain_above_its_error_is_clear(after, is_clear):
    assert gain(answers("++++"), answers("+---"), answers(after), "mean-f").is_clear == is_clear
