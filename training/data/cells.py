"""Text, numbers and flags, as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

_BLANK = "(?:[-－―—–ー]+|#N/A.*|N/?A|NaN|NaT|null|none)"
_NUMBER_FORMAT = re.compile(r"'?(\d+)(?:[.,]00?)?|([1-9]\d{0,2})[,. ](\d{3})(?:[.,]0+)?|=\"(.+)\"")
_FLAGS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "active", "はい", "○", "上場"], "true"),
    **dict.fromkeys(["false", "f", "no", "n", "0", "inactive", "delisted"], "false"),
    **dict.fromkeys(["いいえ", "×", "上場廃止"], "false"),
}
_UNITS = {"%": 0.01, "K": 1e3, "M": 1e6, "B": 1e9, "T": 1e12}
_NOISE = r"[\s'’$¥\\€£円]"  # Shift-JIS's yen sign is a backslash
_WITH_POINT = r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_WITH_COMMA = r"[-+]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?(?:[eE][-+]?\d+)?"


class CellError(ValueError):
    """A cell that cannot be read. Whoever knows the file adds its name."""

    def __init__(self, cells: pd.Series, problem: str) -> None:
        super().__init__(f"{cell_text(cells.iloc[0])[:60]!r} {problem}")
        self.row = cells.index[0]


def cell_text(value: object) -> str:
    """A typed cell as a CSV file would hold it: the code 7203.0 is `7203`."""
    if isinstance(value, float):
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    return "" if value is None or value is pd.NA or value is pd.NaT else str(value)


def by_value(cells: pd.Series, convert: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Convert each distinct value once. `convert` gets them indexed by their first rows."""
    if cells.dtype == object:  # Parquet's lists have no hash
        cells = to_text(cells)
    codes, _ = pd.factorize(cells, use_na_sentinel=False)
    distinct = cells[np.diff(np.maximum.accumulate(codes), prepend=-1) > 0]  # codes count up
    return pd.Series(convert(distinct).array.take(codes), index=cells.index)


def to_text(cells: pd.Series) -> pd.Series:
    """Stripped text, missing where the cell is empty."""
    if not isinstance(cells.dtype, pd.StringDtype):
        cells = cells.astype(object).map(cell_text)
    text = cells.astype("str").str.strip()
    return text.mask(text == "")


def to_prose(cells: pd.Series) -> pd.Series:
    """Text that is the same whether Windows, macOS or Linux saved it."""
    text = to_text(cells).str.replace("\r\n", "\n").str.replace("\xa0", " ")
    return text.map(lambda cell: unicodedata.normalize("NFC", cell), "ignore").astype("str")


def without_blanks(text: pd.Series) -> pd.Series:
    """JPX's `-`, Excel's `#N/A` and the like mean that there is no value."""
    return text.mask(text.str.fullmatch(_BLANK, case=False))


def written_code(text: str) -> str:
    """Undo what a spreadsheet does to a code: `7203.0`, `7,203`, `'0050` and `="0050"`."""
    text = unicodedata.normalize("NFKC", text)
    number = _NUMBER_FORMAT.fullmatch(text)
    return "".join(filter(None, number.groups())) if number else text


def to_flags(cells: pd.Series) -> pd.Series:
    text = without_blanks(to_text(cells))
    flags = text.str.normalize("NFKC").str.lower().str.removesuffix(".0").map(_FLAGS)
    if len(unknown := text[text.notna() & flags.isna()]):
        raise CellError(unknown, "is neither true nor false.")
    return flags.astype("str")


def to_numbers(cells: pd.Series, delimiter: str | None) -> NDArray[Any]:
    """Floats, NaN where blank. All the cells together decide which mark is the decimal one."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells.to_numpy(dtype=float, na_value=np.nan)
    text = to_text(cells)
    if delimiter != ";":
        try:
            return _cast(text)
        except pa.ArrowInvalid:
            pass
    return by_value(text, lambda values: _parse_numbers(values, delimiter)).to_numpy()


def _cast(text: pd.Series) -> NDArray[Any]:
    return np.asarray(pa.array(text).cast(pa.float64()).to_numpy(zero_copy_only=False))


def _parse_numbers(cells: pd.Series, delimiter: str | None) -> pd.Series:
    text = cells.str.normalize("NFKC").str.replace(_NOISE, "", regex=True).str.replace("−", "-")
    text = without_blanks(text)
    scale = text.str.slice(-1).map(_UNITS).astype(float).fillna(1.0)
    text = text.str.replace(f"(\\d)[{re.escape(''.join(_UNITS))}]$", r"\1", regex=True)
    point, comma = text.str.fullmatch(_WITH_POINT), text.str.fullmatch(_WITH_COMMA)
    if len(wrong := cells[text.notna() & ~point & ~comma]):
        raise CellError(wrong, "is not a number. Correct it or leave the cell empty.")
    only_point, only_comma = cells[point & ~comma], cells[comma & ~point]
    if len(only_point) and len(only_comma):
        fewer, more = sorted([only_comma, only_point], key=len)
        raise CellError(fewer, f"has another decimal mark than {more.iloc[0]!r}. Use one.")
    either = cells[text.str.contains("[.,]")]
    if delimiter == ";" and len(either) and not len(only_point) + len(only_comma):
        raise CellError(either, "may have a decimal or a thousands mark. Remove thousands marks.")
    if len(only_comma):
        text = text.str.replace(".", "").str.replace(",", ".")
    return scale.mul(_cast(text.str.replace(",", "")))
