"""What a company's nearest neighbours say about it."""

import numpy as np

from models.arrays import Floats, Mask, capped
from training.algebra import incidence, principal_axes
from training.neighbours import nearest
from training.views.view import View

DIMENSIONS = 64
NEIGHBOURS = 18
_WHITENING = 0.25


def neighbourhood_view(mixed: Floats, members: Mask) -> View:
    """The mean of the nearest companies: long inside a tight cluster, short for a loner."""
    means = neighbour_means(mixed[members], mixed[members], mixed[members])
    reduced = means @ principal_axes(means, DIMENSIONS)
    # The first axes are broad sectors, and a theme is narrower.
    evened = reduced * (np.linalg.norm(reduced, axis=0) + 1e-3) ** -_WHITENING
    evened *= np.linalg.norm(reduced) / (np.linalg.norm(evened) + 1e-12)
    return View.scattered(capped(evened), np.flatnonzero(members), len(members))


def borrow(view: View, mixed: Floats, lacking: Mask) -> None:
    """Estimate a view for companies with no text to predict it from, from their neighbours."""
    if lacking.any() and view.observed.any():
        known = view.vectors[view.observed]
        view.vectors[lacking] = neighbour_means(mixed[lacking], mixed[view.observed], known)


def neighbour_means(queries: Floats, candidates: Floats, values: Floats) -> Floats:
    # In a small universe, so many neighbours would reach into other trades.
    count = int(np.clip(np.sqrt(len(candidates)) / 3, 2, NEIGHBOURS))
    found = nearest(queries, candidates, count)
    asking = np.repeat(np.arange(len(queries)), found.shape[1])
    chosen = incidence(asking, found.ravel(), (len(queries), len(candidates)))
    return np.asarray(chosen @ values / np.float32(found.shape[1]))
