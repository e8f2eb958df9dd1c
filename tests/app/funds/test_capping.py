from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.funds.capping import capped_weights
from models.errors import QueryError

seeded = settings(derandomize=True, max_examples=200, deadline=None)
names = st.lists(
    st.tuples(st.floats(1e-6, 1e14), st.sampled_from("ABCDEF")), min_size=1, max_size=40
)
caps = st.integers(1, 100).map(lambda percent: percent / 100)


def room(sectors, name_cap, sector_cap):
    """In whole percent, so that the test's arithmetic is exact."""
    counts = Counter(sectors).values()
    return sum(min(round(100 * sector_cap), n * round(100 * name_cap)) for n in counts)


@st.composite
def feasible(draw):
    amounts, sectors = zip(*draw(names), strict=True)
    name_cap = draw(st.integers(-(-100 // len(amounts)), 100)) / 100
    loose_enough = [c / 100 for c in range(1, 101) if room(sectors, name_cap, c / 100) >= 100]
    return np.array(amounts), np.array(sectors), name_cap, draw(st.sampled_from(loose_enough))


@seeded
@given(feasible())
def test_weights_sum_to_one_within_both_caps(case):
    _, sectors, name_cap, sector_cap = case
    weights = capped_weights(*case)
    assert weights.sum() == pytest.approx(1, abs=1e-12)
    assert weights.min() > 0
    assert weights.max() <= name_cap
    assert max(weights[sectors == sector].sum() for sector in sectors) <= sector_cap + 1e-12


@seeded
@given(feasible())
def test_only_a_cap_holds_a_name_below_its_proportion(case):
    amounts, sectors, name_cap, sector_cap = case
    weights = capped_weights(*case)
    rates = weights / amounts
    for weight, rate, sector in zip(weights, rates, sectors, strict=True):
        if weight < name_cap - 1e-9:
            full = weights[sectors == sector].sum() > sector_cap - 1e-9
            rivals = rates[sectors == sector] if full else rates
            assert rate == pytest.approx(rivals.max(), rel=1e-6)


@seeded
@given(feasible(), st.randoms(use_true_random=False))
def test_order_and_unit_do_not_matter(case, random):
    amounts, sectors, *limits = case
    order = random.sample(range(len(amounts)), len(amounts))
    shuffled = capped_weights(amounts[order] * 150, sectors[order], *limits)
    assert shuffled == pytest.approx(capped_weights(*case)[order], abs=1e-9)


@seeded
@given(names, caps, caps)
def test_caps_are_refused_exactly_when_they_leave_no_room(rows, name_cap, sector_cap):
    amounts, sectors = zip(*rows, strict=True)
    if room(sectors, name_cap, sector_cap) < 100:
        with pytest.raises(QueryError, match="short of 100%"):
            capped_weights(np.array(amounts), sectors, name_cap, sector_cap)
    else:
        weights = capped_weights(np.array(amounts), sectors, name_cap, sector_cap)
        assert weights.sum() == pytest.approx(1)


def test_excess_goes_to_the_rest_in_proportion():
    weights = capped_weights(np.array([70.0, 10, 15, 5]), list("AABC"), 0.4, 0.5)
    assert weights == pytest.approx([0.4, 0.1, 0.375, 0.125])


def test_refusals_show_the_arithmetic():
    with pytest.raises(QueryError, match="3 × 25% = 75%"):
        capped_weights(np.ones(3), list("ABC"), 0.25, 1)
    with pytest.raises(QueryError, match=r"Banks 50% \+ Food 30% \(1 × 30%\) = 80%"):
        capped_weights(np.ones(4), ["Banks"] * 3 + ["Food"], 0.3, 0.5)
