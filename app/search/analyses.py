"""The papers' analyses: the company graph, close pairs with different labels, and the map."""

import numpy as np

from app.limits import MAX_K
from app.schemas.queries import Filters, GraphQuery, MapQuery, MismatchesQuery
from app.schemas.replies import Graph, Map, Mismatches
from app.search.catalog import Catalog
from app.search.filters import select, select_peers
from app.search.pairs import Pairs, close_pairs, kth_best
from app.search.rows import readable, rounded
from models.arrays import Ints, Mask
from models.errors import QueryError
from models.ranking import similar
from models.space import Lens

_PEERS_IN_UNIVERSE, _PEERS_AROUND = 5, 25


def company_graph(catalog: Catalog, query: GraphQuery) -> Graph:
    """Dolphin et al.'s graph: a node an issuer, and an edge where a score reaches the threshold."""
    lens, threshold, k = catalog.space.lens(query.by), query.threshold, query.k
    if query.ticker:
        nodes, spokes, removed = _neighbourhood(
            catalog, query, lens, catalog.finder.row(query.ticker)
        )
        if threshold is None and len(spokes.scores):
            threshold = rounded(spokes.scores, 6)[-1]
        rim = _edges(lens, spokes.targets, None, threshold)
        pairs = Pairs.joined([spokes, rim])
    else:
        nodes, removed = _universe(catalog, query, lens)
        pairs = _edges(
            lens, nodes, k or (_PEERS_IN_UNIVERSE if threshold is None else None), threshold
        )
    companies = {row: catalog.company(row) for row in nodes.tolist()}
    ends = zip(
        pairs.sources.tolist(), pairs.targets.tolist(), rounded(pairs.scores, 6), strict=True
    )
    return {
        "release": catalog.id,
        "by": lens.name,
        "threshold": threshold,
        "nodes": [*companies.values()],
        "edges": [
            {"source": companies[source]["key"], "target": companies[target]["key"], "score": score}
            for source, target, score in ends
        ],
        "removed": removed,
    }


def mismatches(catalog: Catalog, query: MismatchesQuery) -> Mismatches:
    """The closest pairs with different labels, within a market since each has its own labels."""
    lens, issuers = catalog.space.lens(query.by), catalog.companies.issuers
    labels, markets = (catalog.facets.labels[name].codes for name in (query.level, "market"))
    if (labels < 0).all():
        raise QueryError(f"Mismatches need a `{query.level}` column in `companies`.")
    nodes, removed = _universe(catalog, query, lens)
    nodes = sources = nodes[labels[nodes] >= 0]
    if query.ticker:
        row = catalog.finder.row(query.ticker)
        if labels[row] < 0:
            raise QueryError(f"{catalog.companies.key(row)} has no {query.level} to differ in.")
        lens.markets(catalog.space.subject(row))  # refuses one that the lens cannot place
        sources = np.array([row])
    pairs = close_pairs(
        lens,
        sources,
        _mask(lens, nodes),
        lambda a, b: (
            (labels[a] != labels[b]) & (markets[a] == markets[b]) & (issuers[a] != issuers[b])
        ),
        lambda scores: kth_best(scores.reshape(1, -1), 2 * query.k, query.min_score),
    )
    ones, others, scores = pairs.only(slice(query.k))
    company = catalog.company
    return {
        "release": catalog.id,
        "by": lens.name,
        "results": [
            {"company": company(a), "other": company(b), "score": score, "percentile": percentile}
            for a, b, score, percentile in zip(
                ones.tolist(), others.tolist(), *readable(lens, scores), strict=True
            )
        ],
        "removed": removed,
    }


def company_map(catalog: Catalog, query: MapQuery) -> Map:
    coordinates = catalog.contents.coordinates
    placed = catalog.companies.active & np.isfinite(coordinates[:, 0])
    allowed, removed = select(catalog, query, placed)
    passed = np.flatnonzero(placed & allowed)
    rows = catalog.facets.foremost(passed, query.k)
    points = zip(rows.tolist(), *(rounded(axis, 4) for axis in coordinates[rows].T), strict=True)
    return {
        "release": catalog.id,
        "total": len(passed),
        "results": [{**catalog.company(row), "x": x, "y": y} for row, x, y in points],
        "removed": removed,
    }


def _universe(catalog: Catalog, filters: Filters, lens: Lens) -> tuple[Ints, dict[str, int]]:
    """The most prominent allowed listing of each issuer, in row order."""
    allowed, removed = select(catalog, filters, lens.eligible)
    rows = catalog.facets.foremost(np.flatnonzero(lens.eligible & allowed), len(lens.eligible))
    return np.sort(rows[np.unique(catalog.companies.issuers[rows], return_index=True)[1]]), removed


def _neighbourhood(
    catalog: Catalog, query: GraphQuery, lens: Lens, centre: int
) -> tuple[Ints, Pairs, dict[str, int]]:
    subject, threshold = catalog.space.subject(centre), query.threshold
    allowed, markets, removed = select_peers(catalog, query, lens, [subject])
    k = query.k or (_PEERS_AROUND if threshold is None else MAX_K + 1)
    rows, scores = similar(lens, subject, k, allowed, markets=markets)
    if threshold is not None:
        rows, scores = rows[scores >= threshold], scores[scores >= threshold]
    if len(rows) > MAX_K:
        raise QueryError(f"Over {MAX_K:,} companies reach that `threshold`. Raise it, or set `k`.")
    return np.append(centre, rows), Pairs(np.full(len(rows), centre), rows, scores), removed


def _edges(lens: Lens, nodes: Ints, k: int | None, threshold: float | None) -> Pairs:
    """Each node's `k` best pairs, or all of them, among those that reach the threshold."""
    return close_pairs(
        lens,
        nodes,
        _mask(lens, nodes),
        np.not_equal,
        lambda scores: kth_best(scores, k or scores.shape[1] + 1, threshold),
    )


def _mask(lens: Lens, rows: Ints) -> Mask:
    mask = np.zeros(len(lens.eligible), dtype=bool)
    mask[rows] = True
    return mask
