"""Candidates for a theme that is given by seed companies, by words, or by both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, Ints, Mask
from models.ranking import candidates_for, rank
from models.space import Lens, Subject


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
    """Rank companies by their closeness to the seeds, among which a text is one more."""
    searched = dict.fromkeys(m for seed in seeds for m in lens.markets(seed, markets))
    probes = {m: np.stack([lens.probe(s, m) for s in (*seeds, *avoid)]) for m in searched}
    shares = np.asarray(weights or [1] * len(seeds), dtype=np.float32)
    shares /= shares.sum()
    hits = rank(
        lens,
        probes,
        lambda s: s[:, : len(seeds)] @ shares,
        k,
        candidates_for(lens, [*seeds, *avoid], allowed),
    )
    return Theme(hits.rows, hits.scores, np.zeros(len(hits.rows), dtype=np.int64), [])
