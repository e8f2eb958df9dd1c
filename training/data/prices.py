"""Long or wide price files, as one matrix of closes a market."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from models.arrays import Floats, Ints
from training.data.table import Table
from training.data.universe import UNKNOWN, Universe


def combine_prices(tables: Sequence[Table], universe: Universe) -> dict[str, pd.DataFrame]:
    """By market: ascending dates down, companies' rows across. The earlier file wins."""
    markets: dict[str, pd.DataFrame] = {}
    for table in tables:
        for market, closes in _by_market(_closes(table, universe), universe):
            markets[market] = _splice(markets[market], closes) if market in markets else closes
    return dict(sorted(markets.items()))


def _closes(table: Table, universe: Universe) -> pd.DataFrame:
    days, dates = pd.factorize(table.rows["date"], sort=True)
    companies, closes = (_long if "ticker" in table.rows else _wide)(table, days, universe)
    unusable = (closes <= 0) | np.isinf(closes)
    spoilt = universe.tickers[companies[unusable.any(axis=0)]]
    universe.notes.add(table.path, "left out closes that are not positive, of", spoilt)
    closes[unusable] = np.nan
    return pd.DataFrame(closes, pd.DatetimeIndex(dates, name="date"), companies, copy=False)


def _long(table: Table, days: Ints, universe: Universe) -> tuple[Ints, Floats]:
    rows = universe.rows(table, table.rows["ticker"])
    values = table.rows["close"].to_numpy(np.float32)
    kept = (rows != UNKNOWN) & ~np.isnan(values)
    columns, companies = pd.factorize(rows[kept], sort=True)
    days, values = days[kept], values[kept]
    closes = np.full((table.rows["date"].nunique(), len(companies)), np.nan, np.float32)
    closes[days, columns] = values
    if (differ := np.flatnonzero(closes[days, columns] != values)).size:
        same = (days == days[differ[0]]) & (columns == columns[differ[0]])
        numbers = table.rows.index[kept][same]
        raise _two_closes(table, universe.tickers[companies[columns[differ[0]]]], numbers)
    return companies, closes


def _wide(table: Table, days: Ints, universe: Universe) -> tuple[Ints, Floats]:
    frame = table.rows.drop(columns="date")
    rows = universe.rows(table, pd.Series(frame.columns, ["header"] * frame.shape[1], "str"))
    companies = np.unique(rows[rows != UNKNOWN])
    closes = np.full((days.max(initial=-1) + 1, len(companies)), np.nan, np.float32, order="F")
    for values, row in zip(frame.to_numpy().T, rows, strict=True):
        if row != UNKNOWN:
            column, known = closes[:, np.searchsorted(companies, row)], ~np.isnan(values)
            at, values = days[known], values[known]
            column[at] = np.where(np.isnan(column[at]), values, column[at])
            if (differ := at[column[at] != values]).size:
                raise _two_closes(table, universe.tickers[row], frame.index[days == differ[0]])
    return companies, closes


def _two_closes(table: Table, ticker: str, rows: pd.Index) -> Exception:
    where = f"row {rows[0]}" if len(rows) > 1 else "another column"
    day = table.rows["date"][rows[0]]
    return table.error(rows[-1], f"{ticker} has another close for {day:%Y-%m-%d} in {where}.")


def _by_market(closes: pd.DataFrame, universe: Universe) -> Iterator[tuple[str, pd.DataFrame]]:
    """A market's trading days are those on which any of its companies has a close."""
    known = closes.notna().to_numpy()
    markets = universe.markets[closes.columns]
    for market in pd.unique(markets):
        columns = (markets == market) & known.any(axis=0)
        days = known[:, columns].any(axis=1)
        if days.any():
            yield market, closes if days.all() and columns.all() else closes.loc[days, columns]


def _splice(best: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """Fill gaps from `other`, rescaled where both overlap: each may be adjusted to another day."""
    best, other = best.align(other)
    scale = (best / other).ffill().bfill().fillna(1.0)
    return best.where(best.notna(), other * scale).astype(np.float32)
