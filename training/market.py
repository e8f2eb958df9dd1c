"""One market's views: from its labels, prices and news, and from text where those are missing."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.arrays import Floats, Mask, capped
from models.heads import Calibration, Heads
from models.lenses import EVIDENCE, LENSES, VIEWS
from models.sectors import LEVELS
from training.algebra import Sparse, shuffled
from training.views.classes import Classes, fit_classes, listing_context
from training.views.neighbourhood import borrow, neighbourhood_view
from training.views.regression import Regression
from training.views.terms import postings
from training.views.view import View

_RIDGE = 2.0
_NO_CLASSES = Calibration(*np.zeros((2, 0), dtype=np.float32))


class _Prediction(NamedTuple):
    """How a view takes its prediction from text."""

    steadying: float  # so much of it is added to what was observed
    length: float  # of an estimate, which is smooth, and at full length would be everyone's peer


_PREDICTED = {
    "comovement": _Prediction(steadying=0.35, length=0.8),
    "exposure": _Prediction(steadying=0.7, length=0.7),
    "coverage": _Prediction(steadying=0.5, length=0.8),
    "size": _Prediction(steadying=0.0, length=0.8),
}


@dataclass
class Market:
    """`views` starts as what was observed, and `fit` completes it."""

    companies: pd.DataFrame
    gists: Floats
    words: Sparse
    links: Sparse
    views: dict[str, View]
    classes: Classes | None = None
    _coefficients: dict[str, Floats] = field(default_factory=dict)

    def fit(self) -> Heads:
        self.views = {name: view for name, view in self.views.items() if view.observed.any()}
        described, predictable = self._having("meaning"), self._having(*EVIDENCE)
        labelled = self.companies[list(LEVELS)].notna().any(axis=1).to_numpy()
        order = shuffled(self.companies["ticker"])
        order = order[np.lexsort((~described[order], ~labelled[order]))]
        issuers = self.companies["issuer"].factorize()[0]
        regression = Regression(self.gists, self.words, issuers, order)
        if len(self.companies.loc[labelled, list(LEVELS)].drop_duplicates()) > 1:
            self._classify(regression, predictable)
        members = self._having(*EVIDENCE)
        for name in _PREDICTED.keys() & self.views.keys():
            self._steady(name, regression, described)
        if members.any():
            self._add_neighbours(regression, members, described)
        anchors = regression.anchors
        calibration = self.classes.calibration if self.classes else _NO_CLASSES
        coefficients = dict(sorted(self._coefficients.items()))
        terms = postings(self.words[anchors])
        return Heads(self.gists[anchors], terms, coefficients, calibration, regression.support())

    def _having(self, *names: str) -> Mask:
        observed = [self.views[name].observed for name in names if name in self.views]
        return np.asarray(np.any([np.zeros(len(self.companies), dtype=bool), *observed], axis=0))

    def _classify(self, regression: Regression, predictable: Mask) -> None:
        hints = [
            self.views[name].vectors for name in ("exposure", "coverage") if name in self.views
        ]
        context = listing_context(self.companies, self.links, hints)
        self.classes = fit_classes(self.companies, regression, context, predictable)
        self.views |= self.classes.views
        self._coefficients["classes"] = self.classes.coefficients

    def _steady(self, name: str, regression: Regression, described: Mask) -> None:
        vectors, observed = self.views[name]
        known = observed & described
        if not known.any():
            return
        coefficients, predicted = regression.fit(vectors, known, _RIDGE)
        predicted *= described[:, None]
        steadied = vectors + _PREDICTED[name].steadying * predicted
        steadied *= _length(vectors[known]) / _length(steadied[known])
        gain = _PREDICTED[name].length * _length(vectors[known]) / _length(predicted[known])
        gain = min(gain, 3)  # where text predicts nothing, do not amplify noise
        completed = np.where(observed[:, None], steadied, gain * predicted)
        self.views[name] = View(capped(completed), observed)
        self._coefficients[name] = gain * coefficients

    def _add_neighbours(self, regression: Regression, members: Mask, described: Mask) -> None:
        mixed = self._mixed()
        for name, view in self.views.items():
            if VIEWS[name].shared or name in _PREDICTED:
                borrow(view, mixed, members & ~described & ~view.observed)
        self.views["neighbourhood"] = view = neighbourhood_view(self._mixed(), members)
        fit = regression.fit(view.vectors, described, _RIDGE / 4)
        self._coefficients["neighbourhood"] = fit.coefficients

    def _mixed(self) -> Floats:
        """The `overall` lens without size, which says nothing of what a company does."""
        mix = LENSES["overall"].mix(self.views.keys() - {"size"})
        return np.hstack([self.views[view].vectors * weight**0.5 for view, weight in mix.items()])


def _length(vectors: Floats) -> float:
    return max(float(np.linalg.norm(vectors, axis=1).mean()), 1e-6)
