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


def class_evidence(scores: Floats) -> Floats:
    """(..., classes, 2) from ridge scores, which estimate probabilities but may be negative."""
    return np.stack([np.log(np.maximum(scores, 0) + np.float32(0.02)), scores], axis=-1)


def class_posteriors(scores: Floats, calibration: Floats) -> Floats:
    return softmax(class_evidence(scores) @ calibration)


@dataclass(frozen=True)
class Heads:
    gists: Floats  # (anchors, d)
    postings: Postings
    coefficients: dict[str, Floats]  # (anchors, outputs), for `classes` and each estimated view
    calibration: Floats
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
        return trust * class_posteriors(scores, self.calibration) + (1 - trust) / len(scores)
