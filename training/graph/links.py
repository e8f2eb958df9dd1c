"""Pruning, which keeps the graph to a few edges a company."""

import pandas as pd

EDGES_PER_COMPANY = 5


def strongest(links: pd.DataFrame, per: str, count: int = EDGES_PER_COMPANY) -> pd.DataFrame:
    """The `count` heaviest links for each value of column `per`; ties keep their order."""
    return links.sort_values("weight", ascending=False, kind="stable").groupby(per).head(count)
