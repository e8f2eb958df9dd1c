"""The buffer against churn, as index providers keep one."""

from collections.abc import Sequence


def reach(size: int, buffer: float) -> int:
    """The lowest rank at which a holding may stay."""
    return size + round(size * buffer)


def select(held: Sequence[bool], size: int, buffer: float) -> list[int]:
    """Which positions of a ranking to hold, given which are held now.

    With 50 places and a buffer of 0.2, the best 40 are taken, then holdings down to rank 60,
    then the best of the rest.
    """
    last = reach(size, buffer)
    certain = size - (last - size)

    def waits(position: int) -> bool:
        return position >= (last if held[position] else certain)

    return sorted(sorted(range(len(held)), key=waits)[:size])
