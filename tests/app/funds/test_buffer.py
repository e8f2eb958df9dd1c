from hypothesis import given, settings
from hypothesis import strategies as st

from app.funds.buffer import reach, select


def holding(*positions):
    return [position in positions for position in range(20)]


def test_a_holding_inside_the_buffer_keeps_out_a_slightly_better_newcomer():
    assert select(holding(0, 1, 2, 3, 5), 5, 0.2) == [0, 1, 2, 3, 5]


def test_a_holding_beyond_the_buffer_leaves():
    assert select(holding(0, 1, 2, 3, 6), 5, 0.2) == [0, 1, 2, 3, 4]


def test_a_newcomer_near_the_top_enters_even_if_every_holding_is_inside_the_buffer():
    assert select(holding(1, 2, 3, 4, 5), 5, 0.2) == [0, 1, 2, 3, 4]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.booleans(), max_size=60), st.integers(0, 40), st.floats(0, 1))
def test_the_fund_stays_full_and_a_second_pass_changes_nothing(held, size, buffer):
    chosen = select(held, size, buffer)
    assert len(chosen) == min(size, len(held))
    assert all(position < reach(size, buffer) for position in chosen)
    assert select([p in chosen for p in range(len(held))], size, buffer) == chosen
    assert select(held, size, 0) == list(range(len(chosen)))
