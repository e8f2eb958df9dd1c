"""Daily returns in which an unadjusted split or a bad tick is a gap."""

import numpy as np
import pandas as pd

from models.arrays import Floats, Mask

# Just under a three-for-two split. A real move this large is the company's own news, which says
# little about its peers and would outweigh a year of ordinary days.
JUMP = 1.4


def daily_returns(closes: pd.DataFrame) -> pd.DataFrame:
    """Simple returns from the second day on: float32, NaN beside a gap and at a jump."""
    ratios = _ratios(closes)
    ratios[_is_jump(ratios)] = np.nan
    ratios -= 1
    return pd.DataFrame(ratios, closes.index[1:], closes.columns, copy=False)


def find_jumps(closes: pd.DataFrame) -> pd.DataFrame:
    """The `company`, `date` and `ratio` of each move that `daily_returns` hides, largest first."""
    ratios = _ratios(closes)
    days, columns = np.nonzero(_is_jump(ratios))
    jumps = pd.DataFrame(
        {
            "company": closes.columns[columns],
            "date": closes.index[days + 1],
            "ratio": ratios[days, columns],
        }
    )
    return jumps.sort_values("ratio", key=lambda ratio: -np.abs(np.log(ratio)), kind="stable")


def _ratios(closes: pd.DataFrame) -> Floats:
    values = closes.to_numpy(np.float32)
    ratios: Floats = values[1:] / values[:-1]
    return ratios


def _is_jump(ratios: Floats) -> Mask:
    return (ratios > JUMP) | (ratios < 1 / JUMP)
