"""Which companies have which kind of evidence, and so which views a market can have."""

import pandas as pd

from models.errors import DataError
from models.lenses import LENSES, missing_for, views_allowed
from training.dataset import Dataset


def coverage(dataset: Dataset) -> pd.DataFrame:
    """A row a company, and a boolean column for each kind of evidence."""
    companies = dataset.companies
    rows = companies.index
    return pd.DataFrame(
        {
            "description": rows.isin(dataset.descriptions["company"]),
            "labels": companies[["sector", "industry"]].notna().any(axis=1),
            "prices": rows.isin([row for closes in dataset.prices.values() for row in closes]),
            "mentions": rows.isin(dataset.mentions["company"]),
            "edges": rows.isin(dataset.edges["source"]) | rows.isin(dataset.edges["target"]),
            "reports": rows.isin(dataset.reports["company"]),
            "size": companies[["size", "market_cap"]].notna().any(axis=1),
        }
    )


def market_views(dataset: Dataset) -> dict[str, set[str]]:
    """News counts for every market: whom it names is found only in training."""
    present = coverage(dataset).groupby(dataset.companies["market"]).any()
    news = ["news"] if len(dataset.news) else []
    return {
        str(market): views_allowed([*has.index[has], *news]) for market, has in present.iterrows()
    }


def require_evidence(dataset: Dataset) -> None:
    """Refuse data from which no lens can be built."""
    if len(dataset.companies) < 2:
        raise DataError("Peers need at least two companies. Add more rows to companies.")
    if all(missing_for(lens, views) for views in market_views(dataset).values() for lens in LENSES):
        raise DataError(
            "The companies have no description, sector, industry, prices, mentions or news, so "
            "there is nothing to compare them by. Add one of these, or run `peermap fetch`."
        )
