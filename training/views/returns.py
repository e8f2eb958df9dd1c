"""Views from market-neutral returns: whose shares move together once the market is taken out."""

import numpy as np
import pandas as pd

from models.arrays import Floats, unit
from training.algebra import truncated_svd

FACTORS = 128
MIN_DAYS = 40
_HALF_LIFE_DAYS = 500
_CLIP = 2  # standard deviations: a company's own news says nothing of its peers


def market_neutral(returns: pd.DataFrame) -> Floats:
    """(companies, days): residuals on the equal-weighted market, standardised; NaN in gaps."""
    values = returns.to_numpy(np.float32).T
    traded = np.isfinite(values)
    traded &= traded.sum(axis=1, keepdims=True) >= min(MIN_DAYS, max(len(returns) // 2, 3))
    values = np.where(traded, values, 0)
    days = np.maximum(traded.sum(axis=1, keepdims=True), 1).astype(np.float32)
    market = traded * (values.sum(axis=0) / np.maximum(traded.sum(axis=0), 1).astype(np.float32))
    for series in (values, market):
        series -= traded * (series.sum(axis=1, keepdims=True) / days)
    market = unit(market)
    values -= market * (values * market).sum(axis=1, keepdims=True)
    return np.where(traded, unit(values) * np.sqrt(days), np.float32("nan"))


def factor_views(residuals: Floats) -> dict[str, Floats]:
    """Two readings of the principal components of the residuals.

    `comovement` holds the loadings, so that an inner product is a correlation with its noise
    removed. `exposure` holds only their direction, with small factors as loud as large ones,
    since themes are small factors.
    """
    clipped = np.nan_to_num(residuals).clip(-_CLIP, _CLIP)
    if not clipped.any():
        return {}
    # Recent days count for more, and a crash counts for no more than a quiet day.
    ages = np.arange(clipped.shape[1], dtype=np.float32)[::-1]
    traded = np.maximum(np.count_nonzero(clipped, axis=0), 1).astype(np.float32)
    variances = np.maximum((clipped**2).sum(axis=0) / traded, 0.1)
    weighted = unit(clipped * np.sqrt(0.5 ** (ages / _HALF_LIFE_DAYS) / variances))
    # A few companies leave no room for many factors; the rest would be noise.
    count = min(FACTORS, max(int(weighted.any(axis=1).sum()) // 12, 8))
    _, strengths, factors = truncated_svd(weighted, count)
    loadings = weighted @ factors
    return {"comovement": loadings, "exposure": unit(loadings / strengths)}
