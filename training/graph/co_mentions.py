"""Edges between companies that the news keeps naming together."""

import numpy as np
import pandas as pd
from scipy import sparse

from training.graph.links import strongest

_LONGEST_LIST = 10  # an article that names more is a market round-up
_MIN_ARTICLES = 2


def co_mention_edges(mentions: pd.DataFrame, n_companies: int) -> pd.DataFrame:
    """To each company from those it shares most articles with; `weight` is the cosine of the two
    sets of articles, so that a company which is always in the news is not everyone's neighbour.
    """
    mentions = mentions[mentions.groupby("article")["company"].transform("size") <= _LONGEST_LIST]
    articles, names = pd.factorize(mentions["article"])
    named = sparse.csr_array(
        (np.ones(len(articles), np.float32), (articles, mentions["company"].to_numpy(np.int64))),
        shape=(len(names), n_companies),
    )
    shared = (named.T @ named).tocoo()
    counts = shared.diagonal()
    links = pd.DataFrame({"source": shared.row, "target": shared.col}, dtype=np.int64)
    links["weight"] = shared.data / np.sqrt(counts[shared.row] * counts[shared.col])
    links = links[(shared.data >= _MIN_ARTICLES) & (shared.row != shared.col)]
    return strongest(links.sort_values(["source", "target"]), "target")
