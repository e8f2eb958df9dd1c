"""Measures of ranked lists. A list that is too short counts as wrong in its missing places."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Ints, Mask


def average_precision(hits: Mask, relevant: int, k: int) -> float:
    """AP@K: the sum of the precision at each hit in the top `k`, over the most hits possible."""
    places = np.flatnonzero(hits[:k]) + 1
    return float((np.arange(1, len(places) + 1) / places).sum() / min(k, relevant))


def precision(hits: Mask, k: int) -> float:
    return float(hits[:k].sum() / k)


def balanced_precision(first: Mask, second: Mask, k: int) -> float:
    """Twice the precision of the worse served of two themes: 1 where each has half the list."""
    return min(1.0, 2 * min(precision(first, k), precision(second, k)))


def hubness(lists: Sequence[Ints]) -> float:
    """The largest share of the lists that one company is in."""
    return float(np.bincount(np.concatenate(lists), minlength=1).max() / len(lists))
