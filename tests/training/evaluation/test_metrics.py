"""Each metric on an example small enough to work by hand."""

import numpy as np
import pandas as pd
import pytest

from training.evaluation.bootstrap import estimate, mean_of, ratio_of
from training.evaluation.correlation import (
    daily_returns,
    market_neutral,
    peer_correlation,
    standardised,
)
from training.evaluation.lists import average_precision, balanced_precision, hubness, precision
from training.evaluation.sectors import calibration_error, macro_f1, svc_accuracy


def hits(marks):
    return np.array([mark == "x" for mark in marks], dtype=bool)


@pytest.mark.parametrize(
    ("marks", "relevant", "k", "expected"),
    [
        ("x.x..", 9, 5, (1 + 2 / 3) / 5),
        ("x.x..", 2, 5, (1 + 2 / 3) / 2),
        ("xx...", 2, 5, 1),
        (".x..x", 9, 3, (1 / 2) / 3),
        ("", 4, 5, 0),
    ],
)
def test_average_precision(marks, relevant, k, expected):
    assert average_precision(hits(marks), relevant, k) == pytest.approx(expected)


def test_a_short_list_is_wrong_in_its_missing_places():
    assert precision(hits("x.xx"), 4) == 0.75
    assert precision(hits("xx"), 4) == 0.5


def test_balanced_precision_is_set_by_the_worse_served_theme():
    assert balanced_precision(hits("x.x."), hits(".x.x"), 4) == 1
    assert balanced_precision(hits("xxx."), hits("...x"), 4) == 0.5
    assert balanced_precision(hits("xxxx"), hits("...."), 4) == 0


def test_hubness_is_the_share_of_lists_that_hold_the_commonest_company():
    assert hubness([np.array(peers) for peers in ([1, 7], [7, 2], [3, 7], [4, 5])]) == 0.75


def test_macro_f1_counts_every_label_alike():
    truth, predicted = np.array([0, 0, 0, 1, 5]), np.array([0, 0, 1, 1, 0])
    f1 = [2 * 2 / (3 + 3), 2 * 1 / (1 + 2), 0]
    assert macro_f1(truth, predicted, weights=np.ones(5, int)) == pytest.approx(np.mean(f1))


def test_calibration_error_does_not_let_bins_cancel():
    confidence = np.array([1, 0.9, 0.55, 0.55], dtype=np.float32)
    error = calibration_error(confidence, hits("x.xx"), weights=np.ones(4, int))
    assert error == pytest.approx((abs(0.95 - 0.5) + abs(0.55 - 1)) / 2)


def test_svc_accuracy_finds_a_rare_class_and_no_class_in_noise():
    rng = np.random.default_rng(0)
    labels = np.repeat(["banks", "oil", "rail"], [30, 12, 4])
    noise = rng.normal(size=(46, 3)).astype(np.float32)
    assert svc_accuracy(noise + 20 * pd.get_dummies(labels).to_numpy(), labels) == 1
    assert svc_accuracy(noise, labels) < 0.65  # SMOTE before the folds were cut would give more


def test_returns_are_clipped_and_a_gap_stays_one():
    returns = daily_returns(pd.DataFrame({0: [10, 11, 44, 11, np.nan, 12]}))
    np.testing.assert_allclose(returns[0], [0.1, 0.5, -0.5, np.nan, np.nan])


def test_forward_correlation_ignores_what_the_market_explains():
    market, oil, rates = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]]) / 100
    own = [oil, oil, -2 * oil + rates, -rates]  # these sum to nothing, so the mean is the market
    returns = pd.DataFrame(np.outer([1, 3, 2, 2], 5 * market) + own).T
    series = standardised(market_neutral(returns))
    assert peer_correlation(series, 0, np.array([1]), 1) == pytest.approx(1)
    expected = (1 - 2 / np.sqrt(5) + 0) / 3
    assert peer_correlation(series, 0, np.array([1, 2, 3]), 3) == pytest.approx(expected, abs=1e-6)


def test_the_interval_of_a_mean_is_about_two_standard_errors():
    figure = estimate([mean_of([0, 1] * 200, range(400))])
    assert (figure.value, figure.units) == (0.5, 400)
    assert figure.interval == pytest.approx((0.5 - 0.049, 0.5 + 0.049), abs=0.008)


def test_scoring_the_same_units_again_does_not_narrow_the_interval():
    sample = mean_of(np.random.default_rng(0).random(30), range(30))
    assert estimate([sample] * 4).interval == pytest.approx(estimate([sample]).interval)


def test_splits_are_pooled_and_given_apart():
    figure = estimate([mean_of([1, 0], ["cloud", "rail"]), mean_of([0.5, 0], ["cloud", "rail"])])
    assert (figure.value, figure.by_split) == (0.375, [0.5, 0.25])
    assert figure.by_theme == {"cloud": 0.75, "rail": 0}


def test_a_ratio_is_of_sums():
    assert estimate([ratio_of([1, 0, 2], [1, 0, 5], range(3))]).value == 0.5
