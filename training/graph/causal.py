"""Causal chains (Izumi and Sakaji): an edge runs from a company that reports an effect to one that
reports the same thing as a cause. Passages are compared by the cosine of their TF-IDF terms.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from training.graph.links import EDGES_PER_COMPANY, strongest
from training.graph.pairs import causal_pairs
from training.graph.subjects import is_boilerplate, subject_terms
from training.progress import track

MIN_COSINE = 0.45
# A subject that this share of all companies cite is the year's common news, whatever it is called.
_COMMON_SHARE = 0.3
_FEW_COMPANIES = 10
# Each cause meets at most this many effects a term, so the work is linear in the reports.
_EFFECTS_PER_TERM = 200
_BLOCK = 2000
_COLUMNS = {
    "source": "int64",
    "target": "int64",
    "weight": "float32",
    "effect": "str",
    "cause": "str",
}


def causal_edges(reports: pd.DataFrame) -> pd.DataFrame:
    """`source`, `target`, `weight` (the cosine), the source's `effect` and the target's `cause`."""
    passages = _passages(reports)
    if passages.empty:
        return pd.DataFrame(columns=list(_COLUMNS)).astype(_COLUMNS)
    links = pd.concat(_links(passages, _vectors(passages)), ignore_index=True)
    links = links.sort_values("weight", ascending=False, kind="stable")
    links = links.drop_duplicates(["source", "target"])
    links = strongest(strongest(links, "source", 2 * EDGES_PER_COMPANY), "target")
    for role in ("effect", "cause"):
        links[role] = passages["text"].array[links[role].to_numpy()]
    return links.sort_values(["source", "target"], ignore_index=True).astype(_COLUMNS)


def _passages(reports: pd.DataFrame) -> pd.DataFrame:
    """Each distinct `text` that is about something, with its `company`, `role` and `terms`."""
    companies = reports["company"].tolist()
    spans = dict.fromkeys(
        (company, role, text)
        for company, report in zip(
            companies, track(reports["text"].tolist(), "Causal chains"), strict=True
        )
        for pair in causal_pairs(report)
        if not is_boilerplate(pair)
        for role, text in pair._asdict().items()
    )
    rows = [(*span, terms) for span in spans if (terms := subject_terms(span[2]))]
    return pd.DataFrame(rows, columns=["company", "role", "text", "terms"])


def _vectors(passages: pd.DataFrame) -> sparse.csr_array:
    """TF-IDF rows of length one, less the terms that too many companies use."""
    vectoriser = TfidfVectorizer(analyzer=list, binary=True, dtype=np.float32)
    vectors = sparse.csr_array(vectoriser.fit_transform(passages["terms"]))
    users = passages.explode("terms").groupby("terms")["company"].nunique()
    limit = max(_FEW_COMPANIES, _COMMON_SHARE * passages["company"].nunique())
    return vectors[:, (users[vectoriser.get_feature_names_out()] <= limit).to_numpy()]


def _links(passages: pd.DataFrame, vectors: sparse.csr_array) -> Iterator[pd.DataFrame]:
    """Close passages of different companies; `effect` and `cause` are rows of `passages`."""
    company = passages["company"].to_numpy()
    is_effect = (passages["role"] == "effect").to_numpy()
    entries = vectors.tocoo()
    index = pd.DataFrame({"term": entries.col, "effect": entries.row, "weight": entries.data})
    index = strongest(index[is_effect[entries.row]], "term", _EFFECTS_PER_TERM)
    effects = sparse.csr_array((index["weight"], (index["term"], index["effect"])), vectors.T.shape)
    causes = np.flatnonzero(~is_effect)
    for block in np.array_split(causes, len(causes) // _BLOCK + 1):
        cosines = (vectors[block] @ effects).tocoo()
        cause, effect = block[cosines.row], cosines.col
        links = pd.DataFrame(
            {"source": company[effect], "target": company[cause], "weight": cosines.data}
        ).assign(effect=effect, cause=cause)
        yield links[(links["weight"] >= MIN_COSINE) & (links["source"] != links["target"])]
