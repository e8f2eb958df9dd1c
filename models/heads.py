"""A market's predictions from text: kernel ridge regression on its anchor companies."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, capped, softmax
from models.vocabulary import Bag, Postings


class Cues(NamedTuple):
    """A description as the heads see it: two unit vectors."""

    gist: Floats  # its meaning beside its topics
    words: Bag  # its terms beside the wording of its opening


def text_kernel(gists: Floats, words: Floats) -> Floats:
    """From the cosines of two companies' cues: Gaussian, plus linear, plus a bias."""
    return np.asarray(2 * np.exp(2.5 * (gists - 1)) + 1.3 * words + 0.1, dtype=np.float32)


def class_evidence(scores: Floats, sectors: Floats) -> Floats:
    """(..., classes, 3) from ridge scores, which estimate probabilities but may be negative.

    `sectors` is (classes, sectors): a class also gains from the others of its sector.
    """
    with_kin = np.maximum(scores @ sectors @ sectors.T, scores)
    own, kin = np.log(np.maximum([scores, with_kin], 0) + np.float32(0.02))
    return np.stack([own, kin, scores], axis=-1)


@dataclass(frozen=True)
class Calibration:
    sectors: Floats
    weights: Floats  # of `class_evidence`

    def __call__(self, scores: Floats) -> Floats:
        return softmax(class_evidence(scores, self.sectors) @ self.weights)


@dataclass(frozen=True)
class Heads:
    gists: Floats  # (anchors, d)
    postings: Postings
    coefficients: dict[str, Floats]  # (anchors, outputs), for `classes` and each estimated view
    calibration: Calibration
    support: float  # the kernel that nearly every company has with its nearest anchor

    def __call__(self, cues: Cues) -> dict[str, Floats]:
        """The estimated views and, if the market has labels, the posterior of `classes`."""
        words = self.postings.match(cues.words, len(self.gists))
        kernel = text_kernel(self.gists @ cues.gist, words)
        outputs = {}
        for name, matrix in self.coefficients.items():
            scores = kernel @ matrix
            outputs[name] = self._posterior(scores, kernel) if name == "classes" else capped(scores)
        return outputs

    def _posterior(self, scores: Floats, kernel: Floats) -> Floats:
        """Text that is like no company describes no business, and is given even odds."""
        trust = min(float(kernel.max()) / self.support, 1) ** 3
        return trust * self.calibration(scores) + (1 - trust) / len(scores)
