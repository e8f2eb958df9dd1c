"""The size view: among companies that do the same, one of like size is the better peer."""

import numpy as np
import pandas as pd

from models.arrays import Floats

# Bands as vendors and the Tokyo exchange name them, on a scale that rises by one for about five
# times the market value.
_BANDS = {"nano": 0, "micro": 1, "small 2": 1.5, "small": 2, "mid": 3, "large": 4}
_BANDS |= {"mega": 5, "core": 5}
_RADIANS_A_BAND = 0.6


def size_view(companies: pd.DataFrame) -> Floats:
    """A point on a circle, so that an inner product is the cosine of the difference in size."""
    labels = companies["size"].astype("str").str.normalize("NFKC").str.lower()
    bands = labels.str.extract(f"({'|'.join(_BANDS)})", expand=False).map(_BANDS).astype(float)
    caps = companies["market_cap"].where(companies["market_cap"] > 0)
    if caps.count() > bands.count():
        # Each currency against its own median, since yen and dollars do not compare.
        medians = caps.groupby(companies["currency"].fillna("")).transform("median")
        bands = (2 + np.log(caps / medians) / np.log(5)).clip(0, 5)
    angles = _RADIANS_A_BAND * bands.to_numpy(np.float32)
    return np.nan_to_num(np.stack([np.cos(angles), np.sin(angles)], axis=1))
