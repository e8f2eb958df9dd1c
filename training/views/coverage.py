"""The coverage view: which companies the news names together."""

import numpy as np
import pandas as pd
from scipy import sparse

from models.arrays import Floats, unit
from training.algebra import incidence, truncated_svd, unit_rows

DIMENSIONS = 32
_MAX_NAMES = 20  # an article that names more is a market report
_PRIOR_ARTICLES = 5


def coverage_view(mentions: pd.DataFrame, companies: int) -> Floats:
    """Positive pointwise mutual information of co-mentions, reduced by SVD."""
    names = mentions.groupby("article")["company"].transform("size")
    mentions = mentions[names.between(2, _MAX_NAMES)]
    if mentions.empty:
        return np.zeros((companies, 1), dtype=np.float32)
    articles, distinct = mentions["article"].factorize()
    named = incidence(mentions["company"].to_numpy(), articles, (companies, len(distinct)))
    together = sparse.coo_array((named * (1 / (named.sum(axis=0) - 1) ** 2)) @ named.T)
    totals = together.sum(axis=1)
    expected = totals[together.row] * totals[together.col] / totals.sum()
    # Shrunk, since a pair that met once in a long list would otherwise look inseparable.
    certainty = np.sqrt(together.data / (together.data + 1))
    together.data = np.maximum(np.log(together.data / expected), 0) * certainty
    affinities = unit_rows(together.tocsr())
    _, _, axes = truncated_svd(affinities, DIMENSIONS)
    counts = named.sum(axis=1)[:, None]
    return np.asarray(unit(affinities @ axes) * np.sqrt(counts / (counts + _PRIOR_ARTICLES)))
