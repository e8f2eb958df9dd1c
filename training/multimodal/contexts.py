"""The paper's target-context sets, from a day's returns or from an article's companies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, Ints


class Contexts(NamedTuple):
    """Set i is the run `members[start[i]:stop[i]]`, whose member at `target[i]` is predicted.

    Sets share their runs, so their cost does not depend on how large a context is.
    """

    members: Ints
    target: Ints
    start: Ints
    stop: Ints

    def shuffled(self, rng: np.random.Generator) -> "Contexts":
        order = rng.permutation(len(self.target))
        return Contexts(self.members, self.target[order], self.start[order], self.stop[order])

    def companies(self) -> Ints:
        """The members that some set includes."""
        opened, closed = (
            np.bincount(ends, minlength=len(self.members) + 1) for ends in (self.start, self.stop)
        )
        return self.members[(opened - closed).cumsum()[:-1] > 0]


def returns_contexts(day: Floats, size: int, rng: np.random.Generator) -> Contexts:
    """Each company against the `size` others whose return that day is nearest to its own.

    A company whose return lies inside the day's interquartile range has no set.
    """
    traded = rng.permutation(np.flatnonzero(np.isfinite(day)))  # ties must not follow the tickers
    ranking = traded[np.argsort(day[traded])]
    returns = day[ranking]
    if len(ranking) < 2:
        return Contexts(*[ranking[:0]] * 4)
    last = len(returns) - 1
    lower, upper = returns[-(-last // 4)], returns[3 * last // 4]
    target = np.flatnonzero((returns < lower) | (returns > upper))
    # The nearest returns are a run of the ranking. It slides right while that brings it closer.
    length = min(size + 1, len(returns))
    midpoints = (returns[:-length] + returns[length:]) / 2
    start = np.searchsorted(midpoints, returns[target]).clip(target - length + 1, target)
    return Contexts(ranking, target, start, start + length)


def news_contexts(named: Ints, first: Ints, lengths: Ints) -> Contexts:
    """An article that names n > 1 companies gives n sets: each company against the other n - 1.

    Article i names the `lengths[i]` companies from `named[first[i]]` on.
    """
    stop = np.repeat(lengths.cumsum(), lengths)
    start = stop - np.repeat(lengths, lengths)
    target = np.arange(len(stop))
    return Contexts(named[np.repeat(first, lengths) + target - start], target, start, stop)


def join(parts: Sequence[Contexts]) -> Contexts:
    offsets = np.cumsum([0, *(len(part.members) for part in parts[:-1])])
    shifted = [
        (part.members, part.target + offset, part.start + offset, part.stop + offset)
        for part, offset in zip(parts, offsets, strict=True)
    ]
    return Contexts(*map(np.concatenate, zip(*shifted, strict=True)))
