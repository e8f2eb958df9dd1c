"""Where a sheet's header is: under any title rows, and three rows tall from yfinance."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from models.errors import DataError
from training.data.columns import REQUIRED, column_names

HEADER_ROWS = 30


class Header(NamedTuple):
    names: list[str]
    cells: list[str]  # as written
    rows: int  # how many come before the data


def find_headers(tops: Mapping[str, list[list[str]]], table: str, path: Path) -> dict[str, Header]:
    """Of several readings of a file's first rows, those with the table's columns: at least one."""
    found = {reading: header for reading, rows in tops.items() if (header := _header(rows, table))}
    if found:
        return found
    widest = max((row for rows in tops.values() for row in rows[:3]), key=len, default=[])
    raise missing_columns(path, table, widest)


def missing_columns(path: Path, table: str, found: Sequence[str]) -> DataError:
    names = column_names(found, table)
    missing = [name for name in REQUIRED[table] if name not in names] or REQUIRED[table]
    shown = ", ".join(found)[:200] or "nothing"
    return DataError(
        f"{path} has no column {' or '.join(missing)} (found: {shown}). "
        f"The header of {table} needs {' and '.join(REQUIRED[table])}."
    )


def _header(top: list[list[str]], table: str) -> Header | None:
    is_prices = table.endswith("prices")
    numbers = [row for row, cells in enumerate(top, 1) if any(cells)]
    rows = [top[row - 1] for row in numbers]
    for n, cells in enumerate(rows):
        below = rows[n + 1 :]
        if is_prices and _is_download(cells, below):
            names = ["date", *flatten_download(cells[1:], below[0][1:], table=table)]
            date_row = len(below) > 1 and not any(below[1][1:])  # `Date` has a row to itself
            return Header(names, cells, numbers[n + 1 + date_row])
        names = column_names(cells, table)
        if is_prices and "date" not in names and not names[0] and all(names[1:]):
            names[0] = "date"  # pandas leaves its index unnamed
        if set(REQUIRED[table]) <= set(names) and not (is_prices and _is_title(names, below)):
            return Header(names, cells, numbers[n])
    return None


def _is_download(cells: list[str], below: list[list[str]]) -> bool:
    corner = {row[0].strip().lower() for row in [cells, *below[:1]]}
    return corner == {"price", "ticker"} and len(cells) == len(below[0])


def _is_title(names: list[str], below: list[list[str]]) -> bool:
    """`Date,2024-03-01` above a wider table."""
    *others, last = (n for n, name in enumerate(names) if name)
    return not others or (len(others) == 1 and any(any(row[last + 1 :]) for row in below))


def _or_left(left: str, cell: str) -> str:
    return cell or left


def flatten_download(upper: Sequence[str], lower: Sequence[str], *, table: str) -> list[str]:
    """yfinance heads a column with a field and a ticker, in either order. Keep the closes."""
    upper = list(accumulate(upper, _or_left))  # Excel merges its repeats
    fields, tickers = (upper, lower) if "close" in column_names(upper, table) else (lower, upper)
    names = column_names(fields, table)
    return [
        ticker if name == "close" else "(unused)"
        for name, ticker in zip(names, tickers, strict=True)
    ]
