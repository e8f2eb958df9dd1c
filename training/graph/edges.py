"""The graph that fitting sees: the user's edges, and those found in reports and news."""

import numpy as np
import pandas as pd

from training.dataset import Dataset
from training.graph.causal import causal_edges
from training.graph.co_mentions import co_mention_edges
from training.graph.mentions import extract_mentions

_COLUMNS = ["source", "target", "kind", "weight", "effect", "cause"]


def build_graph(dataset: Dataset) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The edges (`effect` and `cause` are missing unless the kind is causal) and the mentions."""
    mentions = _all_mentions(dataset)
    found = pd.concat(
        [
            causal_edges(dataset.reports).assign(kind="causal"),
            co_mention_edges(mentions, len(dataset.companies)).assign(kind="co_mention"),
        ]
    )
    issuers = dataset.companies["issuer"].to_numpy()
    found = found[issuers[found["source"]] != issuers[found["target"]]]
    edges = pd.concat([dataset.edges, found]).drop_duplicates(["source", "target", "kind"])
    return edges[_COLUMNS].astype({"weight": "float32"}).reset_index(drop=True), mentions


def _all_mentions(dataset: Dataset) -> pd.DataFrame:
    """The articles of `news` are numbered on from the last of `mentions`."""
    extracted = extract_mentions(dataset.news, dataset.companies)
    extracted["article"] += dataset.mentions["article"].to_numpy(np.int64).max(initial=-1) + 1
    return pd.concat([dataset.mentions, extracted], ignore_index=True).astype(np.int64)
