"""Dates in their usual spellings. A column is read one way throughout, or refused."""

import re
from typing import Final

import pandas as pd

from training.data.cells import CellError, by_value, to_text, without_blanks

_TIME = r"(?:T|,?\s+)\d{1,2}[:時]\d\d.*$"  # the exchange's own day counts, whatever the zone
_WEEKDAY = r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+|\s*\(.\)$|\s*.曜日$"
_ERA = re.compile(r"^(令和|平成|R|H)\s?(\d{1,2}|元)")
_YEAR_BEFORE_ERA = {"令和": 2018, "R": 2018, "平成": 1988, "H": 1988}
_CERTAIN = ["%Y/%m/%d", "%d/%b/%Y", "%d/%B/%Y", "%b/%d/%Y", "%B/%d/%Y", "%d/%b/%y", "%Y/%b/%d"]
_UNCERTAIN = ["%m/%d/%Y", "%d/%m/%Y", "%m/%d/%y", "%d/%m/%y", "%y/%m/%d"]
_MAX_LENGTH = 60
_DAYS: Final = "datetime64[s]"


def to_dates(cells: pd.Series) -> pd.Series:
    if pd.api.types.is_datetime64_any_dtype(cells):
        return pd.Series(cells.dt.tz_localize(None).dt.normalize(), dtype=_DAYS)
    return by_value(cells, lambda values: by_value(_day_part(values), _parse))


def _day_part(cells: pd.Series) -> pd.Series:
    text = without_blanks(to_text(cells)).str.slice(0, _MAX_LENGTH).str.normalize("NFKC")
    return text.str.replace(_TIME, "", regex=True).str.replace(_WEEKDAY, "", regex=True)


def _parse(cells: pd.Series) -> pd.Series:
    text = cells.str.replace(_ERA, _western_year, regex=True)
    text = text.str.replace(r"^(\d{4})(\d\d)(\d\d)(?:\.0)?$", r"\1/\2/\3", regex=True)
    text = text.str.replace(r"(\d)(?:st|nd|rd|th)\b", r"\1", regex=True).str.replace(
        "Sept ", "Sep "
    )
    dates = _from_counts(pd.to_numeric(text, errors="coerce").astype(float))
    text = text.str.replace(r"[-./,\s年月日]+", "/", regex=True).str.strip("/")
    for layout in _CERTAIN:
        dates = dates.fillna(_read(text, layout))
    if (left := text.notna() & dates.isna()).any():
        dates[left] = _read_one_way(text[left], cells[left])
    return dates


def _western_year(era: re.Match[str]) -> str:
    return str(_YEAR_BEFORE_ERA[era[1]] + int(era[2].replace("元", "1")))


def _from_counts(counts: pd.Series) -> pd.Series:
    """Excel's days, and Unix time in seconds or milliseconds: their sizes do not overlap."""
    days = (counts - 25569).where(counts.between(20_000, 70_000))
    days = days.fillna((counts / 86_400).where(counts.between(1e8, 5e9)))
    days = days.fillna((counts / 86_400_000).where(counts.between(1e11, 5e12)))
    return pd.to_datetime(days // 1, unit="D").astype(_DAYS)


def _read(text: pd.Series, layout: str) -> pd.Series:
    return pd.to_datetime(text, format=layout, errors="coerce").astype(_DAYS)


def _read_one_way(text: pd.Series, cells: pd.Series) -> pd.Series:
    dotted = cells.str.contains(".", regex=False).all()  # nobody puts the month first with dots
    readings = [_read(text, form) for form in _UNCERTAIN if not (dotted and form.startswith("%m"))]
    whole = [dates for dates in readings if dates.notna().all()]
    if not whole:
        best = max(readings, key=lambda dates: dates.count())
        raise CellError(cells[best.isna()], "is not a date like the others. Write 2024-03-31.")
    first, *others = [dates for dates in whole if dates.max() <= pd.Timestamp.now()] or whole
    for other in others:
        if (differ := first != other).any():
            one, two = first[differ].iloc[0], other[differ].iloc[0]
            raise CellError(
                cells[differ],
                f"may be {one:%Y-%m-%d} or {two:%Y-%m-%d}, and no other row settles it. "
                "Write dates as year-month-day.",
            )
    return first
