"""What fitting sees of the data folders: clean tables that name a company by its row."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class Dataset:
    """A table that no folder has is empty, with its columns. Themes and later prices are not here.

    companies: a row a listing, sorted by market and ticker, with a RangeIndex. `market`, `ticker`,
        `name` and `issuer` (equal for the listings of one issuer, in any market) are never missing.
        `name_en`, `legal_name`, `sector`, `industry`, `segment`, `size`, `isin`, `currency`,
        `split`, `market_cap` and `traded_value` may be. `active` is a bool. Other columns of the
        user's file follow, as text.
    descriptions: `company`, `text`; sorted by company, with its `description` first.
    edges: `source`, `target`, `kind`, `weight`.
    prices: by market, adjusted closes: ascending dates down, a column a company, NaN for gaps.
    mentions: `article` (an integer), `company`; no pair twice.
    news: `text`.
    reports: `company`, `text`.
    fingerprints: by table, a SHA-256 of its clean content, whatever file format it came in.
        An empty table has none.
    notes: what reading left out, assumed or repaired, as lines for the user.
    rows_read: by file.
    """

    companies: pd.DataFrame
    descriptions: pd.DataFrame
    edges: pd.DataFrame
    prices: dict[str, pd.DataFrame]
    mentions: pd.DataFrame
    news: pd.DataFrame
    reports: pd.DataFrame
    fingerprints: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    rows_read: dict[str, int] = field(default_factory=dict)
