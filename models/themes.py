"""Candidates for a theme that is given by seed companies, by words, or by both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, Ints, Mask
from models.feedback import grounded
from models.ranking import candidates_for, rank, similar
from models.space import Lens, Subject

# A seed is odd if it is unrelated to every other, while each of those is close to one more.
_UNRELATED, _CLOSE = 85, 93  # percentiles among all pairs
_ODD_WEIGHT = 0.2
_PLACES_A_SEED = 3  # so many of each seed's nearest peers rise to the top of the list
_RISE, _STEEPNESS = 1, 8
_AVOIDANCE = 0.6


class Theme(NamedTuple):
    rows: Ints
    scores: Floats
    nearest_seed: Ints  # for each row, a position in `seeds`
    odd_seeds: list[int]  # positions in `seeds` of those that have little in common with the rest


def theme(
    lens: Lens,
    seeds: Sequence[Subject],
    k: int,
    allowed: Mask | None = None,
    *,
    weights: Sequence[float] | None = None,
    avoid: Sequence[Subject] = (),
    markets: list[str] | None = None,
) -> Theme:
    """Rank companies by their mean score with the seeds, among which a text is one more.

    A mean alone would bury the smaller parts of a value chain, so a seed's nearest peers score no
    less than the best of the rest. What is nearer to an avoided company than to the theme loses
    part of the difference.
    """
    searched = dict.fromkeys(market for seed in seeds for market in lens.markets(seed, markets))
    seeds = [grounded(lens, seed) for seed in seeds]
    probes = {m: np.array([lens.probe(s, m) for s in (*seeds, *avoid)]) for m in searched}
    affinities = _affinities(lens, seeds)
    odd = _odd(lens.percentiles(affinities))
    shares = np.array(weights or [1] * len(seeds), dtype=np.float32)
    shares[odd] *= _ODD_WEIGHT
    shares /= shares.sum()
    reach, heights = _rises(lens, seeds, affinities, shares)

    def combine(products: Floats) -> Floats:
        near, far = products[: len(seeds)], products[len(seeds) :]
        nearness = np.maximum(near / reach, 0)
        risen = heights * np.minimum(nearness, 1) ** _STEEPNESS * np.maximum(nearness, 1)
        mean = shares @ near
        scores = np.where(mean > 0, np.maximum(mean, risen.max(axis=0)), mean)
        if avoid:
            scores -= _AVOIDANCE * np.maximum(far.max(axis=0) - scores / 2, 0)
        return scores

    rows, scores = rank(lens, probes, combine, k, candidates_for(lens, [*seeds, *avoid], allowed))
    nearest = np.zeros(len(rows), dtype=np.int64)
    for market, probe in probes.items():
        listed = lens.space.companies.markets[market]
        here = (rows >= listed.start) & (rows < listed.stop)
        vectors = lens.space.vectors[rows[here], lens.columns]
        nearest[here] = (probe[: len(seeds)] @ vectors.T).argmax(axis=0)
    return Theme(rows, scores, nearest, odd)


def _affinities(lens: Lens, seeds: Sequence[Subject]) -> Floats:
    """(seeds, seeds): their scores with each other."""
    homes = [next(iter(seed.vectors)) for seed in seeds]
    probes = {home: np.array([lens.probe(seed, home) for seed in seeds]) for home in set(homes)}
    pairs = zip(seeds, homes, strict=True)
    return np.array([probes[home] @ seed.vectors[home][lens.columns] for seed, home in pairs])


def _odd(percentiles: Floats) -> list[int]:
    np.fill_diagonal(percentiles, 0)
    best = percentiles.max(axis=1)
    odd = best < _UNRELATED
    # With no close majority, the seeds are parts of something wide, and none stands out.
    return np.flatnonzero(odd).tolist() if np.mean(best > _CLOSE) > 0.6 else []


def _rises(
    lens: Lens, seeds: Sequence[Subject], affinities: Floats, shares: Floats
) -> tuple[Floats, Floats]:
    """Columns: the score with each seed at which a company rises, and the score it rises to."""
    peers = [similar(lens, seed, _PLACES_A_SEED).scores for seed in seeds]
    reach = np.array([scores[-1] if len(scores) else 1 for scores in peers]).clip(1e-3)
    # A seed's peers stand to the other seeds as the seed itself does.
    top = np.max(reach * (affinities @ shares) / affinities.diagonal().clip(1e-3))
    heights = _RISE * top * np.sqrt(shares / shares.max())
    return reach.astype(np.float32)[:, None], heights.astype(np.float32)[:, None]
