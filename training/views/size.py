"""The size view: among companies that do the same, one of like size is the better peer."""

import numpy as np
import pandas as pd

from models.arrays import Floats
from models.sizes import size_band

_RADIANS_A_BAND = 0.6


def size_view(companies: pd.DataFrame) -> Floats:
    """A point on a circle, so that an inner product is the cosine of the difference in size."""
    bands = companies["size"].map(size_band, na_action="ignore").astype(float)
    caps = companies["market_cap"].where(companies["market_cap"] > 0)
    if caps.count() > bands.count():
        # Each currency against its own median, since yen and dollars do not compare.
        medians = caps.groupby(companies["currency"].fillna("")).transform("median")
        bands = (2 + np.log(caps / medians) / np.log(5)).clip(0, 5)
    angles = _RADIANS_A_BAND * bands.to_numpy(np.float32)
    return np.asarray(np.nan_to_num(np.stack([np.cos(angles), np.sin(angles)], axis=1)))
