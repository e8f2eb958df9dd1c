"""Correlations of daily returns, as inner products of one row a company.

They are defined here apart from the `comovement` view, so that the view can change and the
yardstick cannot.
"""

import numpy as np
import pandas as pd

from models.arrays import Floats, Ints, unit

_LARGEST_RETURN = 0.5


def daily_returns(closes: pd.DataFrame) -> pd.DataFrame:
    return (closes / closes.shift() - 1).iloc[1:].clip(-_LARGEST_RETURN, _LARGEST_RETURN)


def standardised(returns: pd.DataFrame) -> Floats:
    """(companies, days), centred and of length one. A gap is a day with the mean return."""
    return unit((returns - returns.mean()).fillna(0).to_numpy(dtype=np.float32).T)


def market_neutral(returns: pd.DataFrame) -> pd.DataFrame:
    """What is left of each company's returns after regression on the equal-weighted mean."""
    market = (returns * 0).add(returns.mean(axis=1), axis=0)  # on the days that each company has
    market, returns = market - market.mean(), returns - returns.mean()
    return returns - market * ((market * returns).sum() / (market**2).sum())


def peer_correlation(series: Floats, row: int, peers: Ints, k: int) -> float:
    """The mean correlation of a company with `k` peers, from `standardised` series."""
    return float((series[peers] @ series[row]).sum() / k)
