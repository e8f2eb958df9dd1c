"""What the report shows besides tables: the map, the company graph and some lists of peers."""

from typing import NamedTuple

import networkx as nx
import numpy as np

from models.arrays import Floats, Ints
from training.evaluation.baselines import TFIDF
from training.evaluation.trial import Trial

_CANVAS = 800  # its side, as in the template
_MAP_DOTS, _GRAPH_DOTS = 6000, 150
_LINKED_SHARE = 0.05  # of pairs, as the multimodal paper's threshold gave
_EXAMPLES, _EXAMPLE_PEERS = 6, 5
_EXAMPLE_METHODS = ("overall", "business", "setn", "multimodal", TFIDF)


class Picture(NamedTuple):
    title: str
    caption: str
    dots: dict[int, list[int]]  # by company, its place on the canvas
    links: list[tuple[int, int]]


def sector_map(trial: Trial) -> Picture:
    coordinates = trial.fitted.contents.coordinates
    rows = trial.queries(np.isfinite(coordinates[:, 0]), _MAP_DOTS)
    caption = f"{len(rows):,} companies on the t-SNE map, coloured by their true sector."
    return Picture("Map", caption, _on_canvas(rows, coordinates[rows]), [])


def company_graph(trial: Trial) -> Picture:
    """The multimodal paper's figure, of as many companies as can be told apart."""
    name = "multimodal" if "multimodal" in trial.lenses else "overall"
    ranker, contents = trial.lenses[name], trial.fitted.contents
    rows = _prominent(trial, trial.queries(ranker.members, len(ranker.members)))[:_GRAPH_DOTS]
    vectors = ranker.lens.embed(contents.space.vectors[rows], trial.market)
    pairs = np.column_stack(np.triu_indices(len(rows), 1))
    scores = (vectors @ vectors.T)[*pairs.T]
    strongest = np.argsort(-scores)[: round(_LINKED_SHARE * len(pairs))]
    links = [(first, second) for first, second in rows[pairs[strongest]].tolist()]
    places = _force_directed(links)
    caption = (
        f"The {_LINKED_SHARE:.0%} of pairs among {len(rows)} companies that score highest "
        f"by={name}, drawn force-directed."
    )
    dots = _on_canvas(np.array(list(places)), np.array(list(places.values())))
    return Picture("Company graph", caption, dots, links)


def examples(trial: Trial) -> dict[int, dict[str, list[int]]]:
    """For a few of the scored companies, each method's first peers."""
    rows = _prominent(trial, trial.queries(trial.split.scored))[:_EXAMPLES]
    lists = {
        name: ranker.peers(rows, _EXAMPLE_PEERS)
        for name, ranker in trial.rankers.items()
        if name in _EXAMPLE_METHODS
    }
    return {
        row: {name: peers[at].tolist() for name, peers in lists.items()}
        for at, row in enumerate(rows.tolist())
    }


def _prominent(trial: Trial, rows: Ints) -> Ints:
    """One listing an issuer, those first that a reader is likeliest to know; else at random."""
    contents, companies = trial.fitted.contents, trial.truth.dataset.companies
    named = [contents.mentions["company"], contents.edges["source"], contents.edges["target"]]
    ranked = (
        companies[["issuer", "market_cap"]]
        .assign(named=np.bincount(np.concatenate(named).astype(int), minlength=len(companies)))
        .loc[np.random.default_rng(0).permutation(rows)]
        .sort_values(["market_cap", "named"], ascending=False)
    )
    return ranked.drop_duplicates("issuer").index.to_numpy()


def _force_directed(links: list[tuple[int, int]]) -> dict[int, Floats]:
    """Springs are weaker where there are many, or each sector would shrink to a blot."""
    graph = nx.Graph(links)
    for first, second, spring in graph.edges(data=True):
        spring["weight"] = 1 / (graph.degree[first] * graph.degree[second])
    return dict(nx.spring_layout(graph, k=0.15, iterations=80, seed=0))


def _on_canvas(rows: Ints, places: Floats) -> dict[int, list[int]]:
    if not len(rows):
        return {}
    scaled = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
    return dict(zip(rows.tolist(), (_CANVAS * scaled).astype(int).tolist(), strict=True))
