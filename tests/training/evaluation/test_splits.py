import numpy as np
import pandas as pd
import pytest

from models.errors import DataError
from training.evaluation.splits import make_splits


def companies(split=None, count=1000):
    """Two listings an issuer."""
    issuers = [f"US:{row // 2}" for row in range(count)]
    return pd.DataFrame({"issuer": issuers, "split": pd.Series(split, range(count), dtype="str")})


def test_the_split_column_is_followed_and_a_test_listing_takes_its_issuer_along():
    given = companies(["test", "train", "val", None, "train", "train"], 6)
    (test,), (validation,) = make_splits(given, "test", 1), make_splits(given, "validation", 1)
    assert np.flatnonzero(test.scored).tolist() == np.flatnonzero(test.hidden).tolist() == [0, 1]
    assert np.flatnonzero(validation.scored).tolist() == [2, 3]
    assert np.flatnonzero(validation.hidden).tolist() == [0, 1, 2, 3]


def test_without_a_column_a_fifth_is_test_and_more_companies_move_none():
    scored = make_splits(companies(), "test", 1)[0].scored
    assert scored.mean() == pytest.approx(0.2, abs=0.04)
    assert (make_splits(companies(count=1200), "test", 1)[0].scored[:1000] == scored).all()


@pytest.mark.parametrize("on", ["test", "validation"])
def test_further_splits_differ_keep_their_size_and_divide_no_issuer(on):
    scored = np.array([split.scored for split in make_splits(companies(), on, 4)])
    assert len(np.unique(scored, axis=0)) == 4
    assert len(set(scored.sum(axis=1))) == 1
    assert (scored[:, ::2] == scored[:, 1::2]).all()


def test_tuning_neither_scores_nor_shows_a_test_company():
    test = make_splits(companies(), "test", 1)[0].scored
    for split in make_splits(companies(), "validation", 5):
        assert split.hidden[test].all()
        assert not split.scored[test].any()


def test_a_misspelt_split_is_refused_rather_than_trained_on():
    with pytest.raises(DataError, match="'tset'"):
        make_splits(companies(["train", "tset"], 2), "test", 1)
