"""The company graph as SETN reads it: the edges that reach each company, its own loop included."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from models.arrays import Ints, Mask
from training.setn.settings import SetnSettings

LOOP = 0  # the kind of a company's edge to itself


class Subgraph(NamedTuple):
    """The one-hop subgraph of some targets, which are its first nodes."""

    edge_index: Tensor  # (2, edges): sources, then targets
    kind: Tensor
    weight: Tensor  # w / sqrt(degree of source * degree of target)

    @classmethod
    def lone(cls) -> "Subgraph":
        return cls(torch.zeros(2, 1, dtype=torch.long), torch.tensor([LOOP]), torch.ones(1))


class CompanyGraph:
    """Degrees are those of the whole graph, so a company's embedding is the same in any batch."""

    def __init__(self, edges: pd.DataFrame, has_text: Mask, settings: SetnSettings) -> None:
        nodes = np.arange(len(has_text))
        loops = pd.DataFrame({"source": nodes, "target": nodes, "kind": LOOP, "weight": 1.0})
        table = pd.concat([loops, _usable(edges, has_text, settings)])
        table = table.sort_values(["target", "source", "kind"])
        source, target, kind = table[["source", "target", "kind"]].to_numpy(np.int64).T
        weight = table["weight"].to_numpy(np.float64)
        degree = np.bincount(target, weight)
        self.kinds = int(kind.max(initial=LOOP)) + 1
        self.is_neighbour = np.isin(nodes, source[kind != LOOP])
        self._source, self._kind = source, kind
        self._weight = (weight / np.sqrt(degree[source] * degree[target])).astype(np.float32)
        self._starts = np.searchsorted(target, np.arange(len(nodes) + 1))

    def around(self, targets: Ints, device: torch.device) -> tuple[Ints, Subgraph]:
        """The targets' neighbours, and a subgraph whose nodes are the targets, then those."""
        spans = [np.arange(self._starts[target], self._starts[target + 1]) for target in targets]
        edges = np.concatenate(spans)
        positions, nodes = pd.factorize(np.concatenate([targets, self._source[edges]]))
        ends = np.repeat(np.arange(len(targets)), [len(span) for span in spans])
        edge_index = np.stack([positions[len(targets) :], ends])
        arrays = (edge_index, self._kind[edges], self._weight[edges])
        return nodes[len(targets) :], Subgraph(*(torch.tensor(a, device=device) for a in arrays))


def _usable(edges: pd.DataFrame, has_text: Mask, settings: SetnSettings) -> pd.DataFrame:
    """Each edge between two companies with text, once, with its kind numbered from 1."""
    edges = edges[["source", "target", "kind", "weight"]].astype(
        {"source": np.int64, "target": np.int64, "weight": np.float64}
    )
    keep = has_text[edges["source"]] & has_text[edges["target"]] & (settings.gnn != "none")
    if settings.edge_kinds is not None:
        keep &= edges["kind"].isin(settings.edge_kinds).to_numpy()
    edges = edges.assign(weight=edges["weight"].fillna(1.0))
    edges = edges[keep & (edges["source"] != edges["target"]) & (edges["weight"] > 0)]
    if not settings.typed_edges:
        edges = edges.assign(kind="any", weight=1.0)
    if not settings.directed:
        edges = pd.concat([edges, edges.rename(columns={"source": "target", "target": "source"})])
    edges = edges.assign(kind=pd.factorize(edges["kind"], sort=True, use_na_sentinel=False)[0] + 1)
    edges = edges.groupby(["source", "target", "kind"], as_index=False)[["weight"]].max()
    # Kinds come in their own units (a share, yen, a count): a kind's typical edge weighs one.
    typical = edges.groupby("kind")["weight"].transform("median")
    return edges.assign(weight=np.log2(1 + edges["weight"] / typical))
