"""The encoder's views: each language centred on its own, and Japanese mapped onto English."""

import numpy as np

from models.arrays import Floats, Ints, unit
from models.text_views import LANGUAGES, Alignment
from training.algebra import principal_axes

_PRIOR_TEXTS = 3  # a language with few texts leans on the mean of all
_RIDGE = 2.0
_PRIOR_SCALE = 0.7


def fit_alignment(
    vectors: Floats, phrases: Floats, languages: Ints, pairs: Ints, dimensions: int | None = None
) -> Alignment:
    """`pairs` (2, n) are the English and the Japanese descriptions of the same companies.

    `phrases` is the mean vector of short phrases, a row a language.
    """
    centres = language_means(vectors, languages, prior=vectors.mean(axis=0))
    centred = unit(vectors - centres[languages])
    english, japanese = centred[pairs]
    # Ridge regression toward the identity, which is all that is left where there are no pairs.
    identity = np.eye(vectors.shape[1], dtype=np.float32)
    to_english = np.linalg.solve(
        japanese.T @ japanese + _RIDGE * identity,
        japanese.T @ english + _RIDGE * _PRIOR_SCALE * identity,
    )
    maps = np.stack([identity, to_english])
    mapped = np.where(languages[:, None] == 0, centred, unit(centred @ to_english))
    if dimensions:
        axes = principal_axes(mapped, dimensions)
        maps, mapped = maps @ axes, unit(mapped @ axes)
    return Alignment(centres, phrases, maps, language_means(mapped, languages))


def language_means(vectors: Floats, languages: Ints, prior: Floats | float = 0) -> Floats:
    groups = [vectors[languages == language] for language in range(len(LANGUAGES))]
    means = [(g.sum(axis=0) + _PRIOR_TEXTS * prior) / (len(g) + _PRIOR_TEXTS) for g in groups]
    return np.array(means, dtype=np.float32)
