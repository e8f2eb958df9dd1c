import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.funds.currencies import comparable_caps
from models.errors import QueryError


def company(cap, currency, market="US"):
    return {
        "key": f"{market}:X",
        "name": "X",
        "market": market,
        "market_cap": cap,
        "currency": currency,
    }


MIXED = [company(300, "JPY"), company(2, "USD"), company(1, "EUR")]


@settings(derandomize=True, deadline=None)
@given(st.floats(1e-3, 1e3), st.floats(1e-3, 1e3), st.permutations(MIXED))
def test_any_way_of_quoting_the_same_rates_gives_the_same_proportions(yen, dollars, companies):
    in_dollars = {"JPY": 1 / yen, "USD": 1, "EUR": dollars}
    expected = [c["market_cap"] * in_dollars[c["currency"]] for c in companies]
    for rates in (
        {"USD/JPY": yen, "EUR/USD": dollars},
        {"USD/EUR": 1 / dollars, "JPY/USD": 1 / yen},
        {"EUR/JPY": dollars * yen, "EUR/USD": dollars},
    ):
        caps = comparable_caps(companies, rates)
        assert [cap / caps[0] for cap in caps] == pytest.approx([e / expected[0] for e in expected])


def test_a_missing_rate_is_named():
    with pytest.raises(QueryError, match="needs EUR/JPY"):
        comparable_caps(MIXED, {"USD/JPY": 150})


def test_rates_that_could_disagree_are_refused():
    with pytest.raises(QueryError, match="twice"):
        comparable_caps(MIXED[:2], {"USD/JPY": 150, "JPY/USD": 1})


@pytest.mark.parametrize("cap", [None, 0, -1, float("nan")])
def test_a_missing_market_cap_is_named(cap):
    with pytest.raises(QueryError, match=r"no market cap for JP:X \(X\)\."):
        comparable_caps([company(5, "USD"), company(cap, "USD", "JP")], {})


def test_without_currencies_only_one_market_compares():
    assert comparable_caps([company(1, None), company(2, None)], {}) == [1, 2]
    with pytest.raises(QueryError, match="no currency for US:X"):
        comparable_caps([company(1, None), company(2, "JPY", "JP")], {"USD/JPY": 150})
