"""Observations of a measure, and the figure and interval that they give."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from models.arrays import Ints

_RESAMPLES = 500


class Sample(NamedTuple):
    """One split's observations: `statistic(*columns, weights=...)` is the figure."""

    units: NDArray[Any]  # for each observation, its issuer's number or its theme's name
    columns: tuple[NDArray[Any], ...]
    statistic: Callable[..., Any]


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None  # 95%; a single unit has none
    units: int
    by_split: list[float]
    by_theme: dict[str, float]


def mean_of(values: ArrayLike, units: ArrayLike) -> Sample:
    return ratio_of(values, np.ones_like(values), units)


def ratio_of(parts: ArrayLike, wholes: ArrayLike, units: ArrayLike) -> Sample:
    columns = np.asarray(parts, dtype=np.float64), np.asarray(wholes, dtype=np.float64)
    return Sample(np.asarray(units), columns, _ratio)


def estimate(splits: Sequence[Sample]) -> Estimate:
    """Pool the splits. A unit is resampled whole, so meeting it again adds no false certainty."""
    statistic = splits[0].statistic
    columns = [np.concatenate(column) for column in zip(*(s.columns for s in splits), strict=True)]
    names, units = np.unique(np.concatenate([s.units for s in splits]), return_inverse=True)
    count, rng = len(names), np.random.default_rng(0)
    draws = (
        np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(_RESAMPLES)
    )
    replicates = [statistic(*columns, weights=draw[units]) for draw in draws]
    low, high = np.percentile(replicates, [2.5, 97.5]).tolist()
    themes = names.tolist() if names.dtype.kind == "U" else []
    return Estimate(
        statistic(*columns, weights=np.ones_like(units)),
        (low, high) if count > 1 else None,
        count,
        [statistic(*s.columns, weights=np.ones(len(s.units), dtype=np.int64)) for s in splits],
        {name: statistic(*columns, weights=1 * (units == at)) for at, name in enumerate(themes)},
    )


def _ratio(parts: NDArray[np.float64], wholes: NDArray[np.float64], *, weights: Ints) -> float:
    return float(parts @ weights) / max(float(wholes @ weights), 1)
