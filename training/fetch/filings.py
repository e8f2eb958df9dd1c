"""What annual reports of any country have in common, and the tables that they give."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TypeVar

import pandas as pd
from pydantic import BaseModel


class Filing(BaseModel):
    issuer: str
    tickers: list[str]
    name: str
    filed: date
    period: date
    description: str = ""
    discussion: str = ""


F = TypeVar("F", bound=Filing)


def standing(filings: Iterable[F]) -> list[F]:
    """An issuer's filings, one a day, without late amendments of a year already succeeded."""
    kept: dict[tuple[str, date], F] = {}
    latest: dict[str, date] = {}
    for filing in sorted(filings, key=lambda one: (one.filed, one.period, bool(one.description))):
        if filing.period >= latest.get(filing.issuer, date.min):
            latest[filing.issuer] = filing.period
            kept[filing.issuer, filing.filed] = filing
    return list(kept.values())


def reports_table(filings: Sequence[Filing], market: str) -> pd.DataFrame:
    return pd.DataFrame(
        {"market": market, "ticker": one.tickers[0], "text": one.discussion, "date": one.filed}
        for one in filings
        if one.discussion
    )
