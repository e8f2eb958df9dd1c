"""The peers of a company, of a description and of a portfolio, and substitutes for a holding."""

from typing import cast

import numpy as np

from app.limits import MAX_LISTED, MAX_ROWS
from app.schemas.queries import (
    PortfolioQuery,
    Ranking,
    SimilarQuery,
    SimilarTextQuery,
    SubstitutesQuery,
)
from app.schemas.replies import Peer, Peers, Substitutes
from app.search.catalog import Catalog
from app.search.evidence import return_correlation
from app.search.filters import Selection, outside, select_peers
from app.search.rows import listed, weighted
from models.arrays import Floats, Mask
from models.errors import QueryError
from models.ranking import Hits, candidates_for, rank, similar
from models.reader import Reading
from models.space import Lens, Subject


def peers_of_companies(catalog: Catalog, query: SimilarQuery) -> Peers:
    rows = [*dict.fromkeys(catalog.finder.rows(query.ticker, MAX_LISTED))]
    if len(rows) * query.k > MAX_ROWS:
        raise QueryError(f"{len(rows):,} tickers with k={query.k} is over {MAX_ROWS:,} rows.")
    return _peers(catalog, query, [catalog.space.subject(row) for row in rows])


def peers_of_text(catalog: Catalog, query: SimilarTextQuery, reading: Reading) -> Peers:
    return {**_peers(catalog, query, [reading.subject]), "truncated": reading.truncated}


def peers_of_portfolio(catalog: Catalog, query: PortfolioQuery) -> Peers:
    """A company's score is the weighted mean of its scores with the holdings."""
    lens = catalog.space.lens(query.by)
    holdings = weighted(catalog.finder.rows(query.holding, MAX_LISTED), query.weight, "holding")
    subjects = [catalog.space.subject(row) for row in holdings]
    shares = np.array([*holdings.values()], dtype=np.float32) / sum(holdings.values())
    allowed, named, removed = select_peers(catalog, query, lens, subjects)
    markets = dict.fromkeys(m for subject in subjects for m in lens.markets(subject, named))
    probes = {m: shares @ np.stack([lens.probe(s, m) for s in subjects]) for m in markets}
    allowed = candidates_for(lens, subjects, allowed)
    least = query.order == "least"
    if least and query.min_score is not None:
        allowed = _scoring(lens, probes, query.min_score, allowed, removed)
    peers = listed(catalog, lens, rank(lens, probes, query.k, allowed, least=least), query, removed)
    return {
        "release": catalog.id,
        "by": lens.name,
        "companies": [catalog.company(row) for row in holdings],
        "results": cast(list[Peer], peers),
        "removed": removed,
    }


def substitutes(catalog: Catalog, query: SubstitutesQuery) -> Substitutes:
    """A holding's peers that the portfolio does not own, from its own market unless told."""
    lens, row = catalog.space.lens(query.by), catalog.finder.row(query.ticker)
    subject = catalog.space.subject(row)
    query = query.model_copy(update={"market": query.market or (*subject.vectors,)})
    allowed, markets, removed = select_peers(catalog, query, lens, [subject])
    unowned = outside(catalog, catalog.finder.rows(query.holding, MAX_LISTED))
    allowed = unowned if allowed is None else allowed & unowned
    hits = _nearest(lens, subject, query, Selection(allowed, markets, removed), least=False)
    peers = listed(catalog, lens, hits, query, removed)
    return {
        "release": catalog.id,
        "by": lens.name,
        "company": catalog.company(row),
        "results": [
            {**peer, "return_correlation": return_correlation(catalog, row, other)}
            for peer, other in zip(peers, hits.rows.tolist(), strict=False)
        ],
        "removed": removed,
    }


def _peers(
    catalog: Catalog, query: SimilarQuery | SimilarTextQuery, subjects: list[Subject]
) -> Peers:
    lens = catalog.space.lens(query.by)
    selection = select_peers(catalog, query, lens, subjects)
    companies = [catalog.company(s.row) for s in subjects if s.row is not None]
    results = []
    for position, subject in enumerate(subjects):
        hits = _nearest(lens, subject, query, selection, least=query.order == "least")
        peers = cast(list[Peer], listed(catalog, lens, hits, query, selection.removed))
        if len(subjects) > 1:
            peers = [{**peer, "peer_of": companies[position]["key"]} for peer in peers]
        results += peers
    return {
        "release": catalog.id,
        "by": lens.name,
        "companies": companies,
        "results": results,
        "removed": selection.removed,
    }


def _nearest(
    lens: Lens, subject: Subject, query: Ranking, selection: Selection, *, least: bool
) -> Hits:
    allowed, markets, removed = selection
    if least and query.min_score is not None:
        probes = {market: lens.probe(subject, market) for market in lens.markets(subject, markets)}
        allowed = candidates_for(lens, [subject], allowed)
        allowed = _scoring(lens, probes, query.min_score, allowed, removed)
    return similar(lens, subject, query.k, allowed, markets=markets, least=least)


def _scoring(
    lens: Lens, probes: dict[str, Floats], floor: float, allowed: Mask, removed: dict[str, int]
) -> Mask:
    """`allowed` less those under the floor: a list that starts from the lowest cannot be cut."""
    low = np.zeros(len(allowed), dtype=bool)
    for market, probe in probes.items():
        rows = lens.space.companies.markets[market]
        low[rows] = lens.space.vectors[rows, lens.columns] @ probe < floor
    removed["min_score"] = removed.get("min_score", 0) + int(np.count_nonzero(allowed & low))
    return allowed & ~low
