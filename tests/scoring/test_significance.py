import numpy as np
import pytest

from taskkit.scoring.significance import interval, p_value


def counts(values):
    return np.column_stack([values, np.ones(len(values))]).astype(float)


def test_an_interval_is_near_the_normal_one_for_a_proportion():
    # 0.8 ± 1.96 √(0.8 × 0.2 / 400)
    assert interval(counts([1] * 320 + [0] * 80)) == pytest.approx((0.761, 0.839), abs=0.006)


def test_the_paired_test_agrees_with_the_exact_sign_test():
    # Eight wins to two: 2 × (1 + 10 + 45) / 1024. Rows that agree make no difference.
    ours, theirs = counts([1] * 8 + [0] * 2 + [1] * 90), counts([0] * 8 + [1] * 92)
    assert p_value(ours, theirs) == pytest.approx(0.109, abs=0.02)
    assert p_value(ours, ours) == 1


def test_equal_systems_are_told_apart_about_one_time_in_twenty():
    rng = np.random.default_rng(1)
    pairs = rng.binomial(3, rng.beta(2, 0.5, (600, 1, 300)), (600, 2, 300)) / 3
    assert 0.02 < np.mean([p_value(counts(a), counts(b)) <= 0.05 for a, b in pairs]) < 0.07
