"""Close pairs among many companies, found without ever holding every pair."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from app.limits import MAX_EDGES, MAX_PAIRED_COMPANIES
from models.arrays import Floats, Ints, Mask
from models.errors import QueryError
from models.space import Lens

_BLOCK = 256

# From a block of (sources, targets) scores, the least that is kept: one for all, or one a source.
Cutoff = Callable[[Floats], Floats]
Joinable = Callable[[Ints, Ints], Mask]


class Pairs(NamedTuple):
    sources: Ints
    targets: Ints
    scores: Floats

    @staticmethod
    def joined(parts: list["Pairs"]) -> "Pairs":
        return Pairs(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, which: Ints | Mask | slice) -> "Pairs":
        return Pairs(self.sources[which], self.targets[which], self.scores[which])


def close_pairs(
    lens: Lens, sources: Ints, targets: Ints, joinable: Joinable, cutoff: Cutoff
) -> Pairs:
    """The pairs that reach the cutoff, each once, best first."""
    if len(sources) * len(targets) > MAX_PAIRED_COMPANIES**2:
        raise QueryError(
            f"That compares {len(targets):,} companies with each other; the limit is "
            f"{MAX_PAIRED_COMPANIES:,}. Name a `ticker`, or add a filter such as `sector`."
        )
    found = [Pairs(sources[:0], sources[:0], np.zeros(0, dtype=np.float32))]
    total = 0
    for block in _blocks(lens, sources, np.sort(targets), joinable, cutoff):
        found.append(block)
        if (total := total + len(block.scores)) > 2 * MAX_EDGES:  # a pair is found from both ends
            break
    pairs = _distinct(Pairs.joined(found))
    if len(pairs.scores) > MAX_EDGES:
        raise QueryError(
            f"That gives over {MAX_EDGES:,} pairs. Raise `threshold`, lower `k` or add a filter."
        )
    return pairs


def _blocks(
    lens: Lens, sources: Ints, targets: Ints, joinable: Joinable, cutoff: Cutoff
) -> Iterator[Pairs]:
    def reaching(sources: Ints, others: Ints, scores: Floats) -> tuple[Pairs, Floats]:
        scores = np.where(joinable(sources[:, None], others), scores, -np.inf)
        least = np.broadcast_to(cutoff(scores), (len(sources), 1))
        i, j = np.nonzero((scores >= least) & (scores > -np.inf))
        return Pairs(sources[i], np.broadcast_to(others, scores.shape)[i, j], scores[i, j]), least

    if lens.neighbours and len(sources):
        others, scores = lens.neighbours[0][sources], lens.neighbours[1][sources]
        pairs, least = reaching(
            sources, others, np.where(np.isin(others, targets), scores, -np.inf)
        )
        # The table has all of a company's pairs if it runs out, or reaches below the cutoff.
        sources = sources[(scores[:, -1] > -np.inf) & (scores[:, -1] >= least[:, 0])]
        yield pairs.only(~np.isin(pairs.sources, sources))
    for block, scores in _scan(lens, sources, targets):
        yield reaching(block, targets, scores)[0]


def _scan(lens: Lens, sources: Ints, targets: Ints) -> Iterator[tuple[Ints, Floats]]:
    """Blocks of sources, with their scores against the targets in the markets that they reach."""
    space = lens.space
    for start in range(0, len(sources) if len(targets) else 0, _BLOCK):
        block = sources[start : start + _BLOCK]
        subjects = [space.subject(row) for row in block.tolist()]
        reached = [lens.markets(subject) for subject in subjects]
        scores = np.full((len(block), len(targets)), -np.inf, dtype=np.float32)
        for market, rows in space.companies.markets.items():
            there = slice(*np.searchsorted(targets, [rows.start, rows.stop]))
            if searching := [i for i, markets in enumerate(reached) if market in markets]:
                probes = np.stack([lens.probe(subjects[i], market) for i in searching])
                scores[searching, there] = _products(lens, probes, targets[there])
        yield block, scores.round(6)


def _products(lens: Lens, probes: Floats, rows: Ints) -> Floats:
    parts = np.array_split(rows, len(rows) // _BLOCK + 1)
    return np.hstack([probes @ lens.space.vectors[part, lens.columns].T for part in parts])


def _distinct(pairs: Pairs) -> Pairs:
    low, high = np.sort([pairs.sources, pairs.targets], axis=0)
    order = np.lexsort((pairs.sources, high, low, -pairs.scores))
    first = np.unique((low << 32 | high)[order], return_index=True)[1]
    return pairs.only(order[np.sort(first)])


def kth_best(scores: Floats, k: int, floor: float | None) -> Floats:
    """Of each row, but no lower than `floor`."""
    lowest = np.full((len(scores), 1), -np.inf if floor is None else floor, dtype=np.float32)
    if k > scores.shape[1]:
        return lowest
    return np.maximum(lowest, np.partition(scores, -k, axis=1)[:, -k, None])
