"""Pseudo-relevance feedback: a few words become a theme through the companies that match them."""

import numpy as np

from models.arrays import Floats, capped
from models.ranking import Hits, similar
from models.space import Lens, Space, Subject
from models.vocabulary import Bag

_SHORTLIST = 200
_MATCHES = 14
_TERMS_WEIGHT = 0.6
_SHARPNESS = 3
_OWN_WEIGHT = 0.35


def grounded(lens: Lens, subject: Subject) -> Subject:
    """A text, moved toward its best matches, which have the prices and context that words lack."""
    if subject.terms is None:
        return subject
    space, business = lens.space, lens.space.lens("business")
    exact = _exact_matches(space, subject.terms) * business.eligible
    markets = [m for m in business.weights if business.eligible[space.companies.markets[m]].any()]
    matches = {market: _matches(business, subject, market, exact) for market in markets}
    best = max((hits.scores[0] for hits in matches.values()), default=1)
    vectors = dict(subject.vectors)
    for market, (rows, scores) in matches.items():
        # A market's best matches may still be poor, and then they count for less.
        weights = (scores / best) ** _SHARPNESS
        mean = (weights / weights.sum() * scores[0] / best) @ space.vectors[rows]
        moved = _OWN_WEIGHT * vectors[market] + (1 - _OWN_WEIGHT) * mean
        # The words' own text views count once more, so that the matches do not drown them.
        moved[business.columns] += vectors[market][business.columns]
        vectors[market] = np.hstack([capped(moved[view]) for view in space.layout.values()])
    return Subject(vectors)


def _exact_matches(space: Space, bag: Bag) -> Floats:
    """Topics blur a rare word or pair, so the terms themselves have a say, the rarest the most."""
    exact = space.postings.match(Bag(bag.terms, bag.weights**_SHARPNESS), len(space.companies))
    return exact / max(float(exact.max()), 0.01)


def _matches(business: Lens, subject: Subject, market: str, exact: Floats) -> Hits:
    space = business.space
    listed = space.companies.markets[market]
    by_terms = listed.start + np.flatnonzero(exact[listed])
    by_terms = by_terms[np.argsort(-exact[by_terms], kind="stable")[:_SHORTLIST]]
    rows = np.union1d(by_terms, similar(business, subject, _SHORTLIST, markets=[market]).rows)
    scores = space.vectors[rows, business.columns] @ business.probe(subject, market)
    scores += _TERMS_WEIGHT * exact[rows] * scores.max()
    best = np.argsort(-scores, kind="stable")[:_MATCHES]
    return Hits(rows[best], scores[best].clip(1e-3))
