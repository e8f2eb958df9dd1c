"""The size view: of two that do the same, the better peer is alike in size and investable."""

import numpy as np
import pandas as pd

from models.arrays import Floats
from models.sizes import size_band

_RADIANS_A_BAND = 0.6
_INVESTABLE_BAND = 3  # mid caps; a fund can hold any larger company as easily
_LIKENESS = 0.25


def size_view(companies: pd.DataFrame) -> Floats:
    """An inner product is part the cosine of the difference in size, part how investable both are.

    So a large company's list has few micro caps, while a micro cap's list is hardly affected.
    """
    bands = companies["size"].map(size_band, na_action="ignore").astype(float)
    caps = companies["market_cap"].where(companies["market_cap"] > 0)
    if caps.count() > bands.count():
        # Each currency against its own median, since yen and dollars do not compare.
        medians = caps.groupby(companies["currency"].fillna("")).transform("median")
        bands = (2 + np.log(caps / medians) / np.log(5)).clip(0, 5)
    known = bands.to_numpy(np.float32)
    angles, investable = _RADIANS_A_BAND * known, np.minimum(known / _INVESTABLE_BAND, 1)
    weights = np.sqrt([_LIKENESS, _LIKENESS, 1 - _LIKENESS], dtype=np.float32)
    return np.asarray(np.nan_to_num(np.c_[np.cos(angles), np.sin(angles), investable] * weights))
