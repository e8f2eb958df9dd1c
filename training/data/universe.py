"""Turns the tickers that other tables name into rows of the companies."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from models.arrays import Ints
from models.tickers import TickerIndex, market_code
from training.data.listings import written_code
from training.data.notes import Notes
from training.data.table import Table

UNKNOWN = -1


class Universe:
    """Where markets share a code, the one in `home`, the folder's own markets, is meant."""

    def __init__(self, companies: pd.DataFrame, notes: Notes) -> None:
        self.markets = companies["market"].to_numpy()
        self.tickers = companies["ticker"].to_numpy()
        self.notes = notes
        self.homes: dict[object, Collection[str]] = {}
        self._index = TickerIndex(companies["market"], companies["ticker"])

    def rows(self, table: Table, tickers: pd.Series) -> Ints:
        """Each ticker's company, or `UNKNOWN`. `tickers` is indexed by the table's rows."""
        codes, spellings = pd.factorize(tickers)
        markets: list[str | None] = [None]
        if "market" in table.rows and tickers.name in ("ticker", "source", "target"):
            named, names = pd.factorize(table.rows["market"])
            markets += map(market_code, names)
            codes += (named + 1) * len(spellings)
        codes, pairs = pd.factorize(codes)
        written = spellings.take(pairs % max(len(spellings), 1)).tolist()
        found = np.empty(len(pairs), np.int64)
        for n, (pair, ticker) in enumerate(zip(pairs, written, strict=True)):
            rows = self._find(table, ticker, markets[pair // len(spellings)])
            if len(rows) > 1:
                one, other = self.markets[rows[:2]]
                raise table.error(
                    tickers.index[np.argmax(codes == n)],
                    f"{ticker} is a code in {one} and in {other}. Write {one}:{ticker}.",
                )
            found[n] = rows[0] if rows else UNKNOWN
        unknown = (ticker for ticker, row in zip(written, found, strict=True) if row == UNKNOWN)
        self.notes.add(table.path, "left out unknown tickers", unknown)
        return found[codes]

    def _find(self, table: Table, ticker: str, market: str | None) -> list[int]:
        rows = self._index.find(written_code(ticker), market)
        home = self.homes.get(table.path.parent, ())
        return [row for row in rows if self.markets[row] in home] or rows
