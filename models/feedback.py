"""Pseudo-relevance feedback: a few words become a theme through the companies that match them."""

import numpy as np

from models.arrays import Floats
from models.ranking import similar
from models.space import Lens, Subject

_SHORTLIST = 200
_MATCHES = 12
_TERMS_WEIGHT = 0.5
_SHARPNESS = 3
_OWN_WEIGHT = 0.35


def grounded(lens: Lens, subject: Subject) -> Subject:
    """A text, moved toward its best matches, which have the prices and context that words lack."""
    if subject.terms is None or lens.space.postings is None:
        return subject
    space, business = lens.space, lens.space.lens("business")
    # Topics blur a rare word, so the exact terms have a say too.
    exact = lens.space.postings.match(subject.terms, len(space.companies)) * business.eligible
    exact /= max(exact.max(), 0.05)
    found = {}
    for market in subject.vectors.keys() & business.weights.keys():
        listed = space.companies.markets[market]
        by_terms = listed.start + np.argsort(-exact[listed], kind="stable")[:_SHORTLIST]
        rows = np.union1d(by_terms, similar(business, subject, _SHORTLIST, markets=[market]).rows)
        scores = space.vectors[rows, business.columns] @ business.probe(subject, market)
        scores += _TERMS_WEIGHT * exact[rows] * scores.max()
        best = np.argsort(-scores, kind="stable")[:_MATCHES]
        found[market] = rows[best], scores[best].clip(1e-3)
    return Subject(
        subject.vectors
        | {m: _moved(subject.vectors[m], space.vectors[r], s) for m, (r, s) in found.items()}
    )


def _moved(vector: Floats, matches: Floats, scores: Floats) -> Floats:
    weights = scores**_SHARPNESS
    return _OWN_WEIGHT * vector + (1 - _OWN_WEIGHT) * (weights / weights.sum()) @ matches
