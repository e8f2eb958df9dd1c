"""From scores to a list: one row an issuer, never the query's own, in a fixed order under ties."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, Ints, Mask
from models.space import Lens, Subject

Combine = Callable[[Floats], Floats]  # (probes, candidates) scores to one score a candidate


class Hits(NamedTuple):
    rows: Ints
    scores: Floats


def similar(
    lens: Lens,
    subject: Subject,
    k: int,
    allowed: Mask | None = None,
    *,
    markets: list[str] | None = None,
    least: bool = False,
) -> Hits:
    """The `k` nearest of the `allowed` companies or, with `least`, the farthest."""
    if lens.neighbours and subject.row is not None and not (least or markets):
        rows, scores = (table[subject.row] for table in lens.neighbours)
        kept = rows >= 0 if allowed is None else (rows >= 0) & allowed[rows]
        hits = _one_per_issuer(lens, Hits(rows[kept], scores[kept]), k)
        if len(hits.rows) == k:
            return hits
    sign = np.float32(-1 if least else 1)
    probes = {m: sign * lens.probe(subject, m)[None] for m in lens.markets(subject, markets)}
    hits = rank(lens, probes, np.ravel, k, candidates_for(lens, [subject], allowed))
    return Hits(hits.rows, sign * hits.scores)


def candidates_for(lens: Lens, subjects: Sequence[Subject], allowed: Mask | None) -> Mask:
    """The companies that may be listed: those allowed and active, less the subjects' issuers."""
    issuers = lens.space.companies.issuers
    own = np.zeros(len(issuers), dtype=bool)
    own[[issuers[subject.row] for subject in subjects if subject.row is not None]] = True
    candidates = lens.eligible & ~own[issuers]
    return candidates if allowed is None else candidates & allowed


def rank(lens: Lens, probes: dict[str, Floats], combine: Combine, k: int, allowed: Mask) -> Hits:
    """The best `k` issuers of the markets in `probes`, each a (probes, columns) matrix."""
    count = k + 16
    while True:  # widens only where the best rows are listings of few issuers
        found = [_best(lens, m, probe, combine, count, allowed) for m, probe in probes.items()]
        rows, scores = (np.concatenate(column) for column in zip(*found, strict=True))
        order = np.lexsort((rows, -scores))[:count]
        hits = _one_per_issuer(lens, Hits(rows[order], scores[order]), k)
        if len(hits.rows) == k or len(rows) < count:
            return hits
        count *= 4


def _best(
    lens: Lens, market: str, probes: Floats, combine: Combine, count: int, allowed: Mask
) -> Hits:
    listed = lens.space.companies.markets[market]
    vectors, allowed = lens.space.vectors[listed, lens.columns], allowed[listed]
    rows = np.flatnonzero(allowed)
    index = lens.indexes.get(market)
    # An index sees one probe at a time, so only a scan is exact for a blend of several.
    if index and len(rows) > count and (len(probes) == 1 or not index.exact):
        rows = index.candidates(probes, count, allowed)
    few = 3 * len(rows) < len(vectors)  # then gathering them costs less than scanning all
    products = (vectors[rows] @ probes.T).T if few else (vectors @ probes.T).T[:, rows]
    scores = combine(np.ascontiguousarray(products)).round(
        6
    )  # equal vectors tie, wherever they sit in the matrix
    if len(rows) > count:
        best = scores >= np.partition(scores, -count)[-count]
        rows, scores = rows[best], scores[best]
    return Hits(rows + listed.start, scores)


def _one_per_issuer(lens: Lens, hits: Hits, k: int) -> Hits:
    issuers = lens.space.companies.issuers[hits.rows]
    if len(set(issuers[:k].tolist())) == k:
        return Hits(hits.rows[:k], hits.scores[:k])
    first = np.sort(np.unique(issuers, return_index=True)[1])[:k]
    return Hits(hits.rows[first], hits.scores[first])
