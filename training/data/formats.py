"""A file of any format as a frame with canonical headers, indexed by its rows' numbers."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import chardet
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError, CalamineWorkbook

from models.errors import DataError
from training.data.cells import cell_text
from training.data.columns import column_names
from training.data.headers import HEADER_ROWS, Header, find_headers, flatten_download

_EXCEL = (".xlsx", ".xlsm", ".xls")
_JSON_LINES = (".jsonl", ".ndjson")
SUFFIXES = (".csv", ".tsv", ".txt", *_EXCEL, *_JSON_LINES, ".parquet")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932", "euc-jp", "cp1252"]
_MAX_CELL_LENGTH = 20_000_000
_CELLS_IN_BATCH = 2_000
_BATCHES_AT_ONCE = 500


def load(path: Path, table: str) -> pd.DataFrame:
    """`attrs` holds the `delimiter` of a text file, or a workbook's `unread_sheets`."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".parquet":
            return _load_parquet(path, table)
        if suffix in _JSON_LINES:
            return _load_json_lines(path, table)
        return _load_workbook(path, table) if suffix in _EXCEL else _load_delimited(path, table)
    except UnicodeError as error:
        raise DataError(f"{path} is not text in one encoding. Save it as UTF-8.") from error
    except (OSError, csv.Error, CalamineError, pa.ArrowException) as error:
        raise DataError(f"{path} cannot be read ({error}). Save or download it again.") from error


def _open_text(path: Path) -> TextIO:
    found = chardet.detect(
        path.read_bytes(),
        max_bytes=path.stat().st_size + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="cp932",
    )
    return path.open(encoding=found["encoding"] or "utf-8")


def _load_delimited(path: Path, table: str) -> pd.DataFrame:
    csv.field_size_limit(_MAX_CELL_LENGTH)
    with _open_text(path) as text:
        head = list(islice(text, HEADER_ROWS))
        tops = {
            mark: list(csv.reader(head, delimiter=mark, skipinitialspace=True)) for mark in "\t,;|"
        }
        headers = find_headers(tops, table, path)
        delimiter, header = max(headers.items(), key=lambda found: len(found[1].names))
        frame = _frame(_records(chain(head, text), delimiter, path), header, path)
    frame.attrs["delimiter"] = delimiter
    return frame


def _records(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    row = 1
    try:
        for record in reader:
            yield record
            row += 1
    except csv.Error as error:
        raise DataError(
            f"{path}, row {row}: a quotation mark is unpaired ({error}). "
            "Quote the whole cell, and double each mark inside it."
        ) from error


def _load_workbook(path: Path, table: str) -> pd.DataFrame:
    """The sheet that is named after the table, or else the first with its columns."""
    with CalamineWorkbook.from_path(path) as book:
        names = sorted(book.sheet_names, key=lambda name: name.lower() != table)
        sheets = {name: rows for name in names if (rows := _sheet_rows(book, name))}
    tops = {name: rows[:HEADER_ROWS] for name, rows in sheets.items()}
    sheet, header = next(iter(find_headers(tops, table, path).items()))
    frame = _frame(iter(sheets.pop(sheet)), header, path)
    frame.attrs["unread_sheets"] = list(sheets)
    return frame


def _sheet_rows(book: CalamineWorkbook, name: str) -> list[list[str]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:  # a sector merged down its companies' rows
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _frame(records: Iterator[list[str]], header: Header, path: Path) -> pd.DataFrame:
    """Cells go into Arrow a few at a time: as Python strings they take five times the room."""
    width = len(header.names)
    batches = _batches(islice(records, header.rows, None), header, path)
    columns: list[list[pa.Array]] = [[] for _ in range(width)]
    while block := list(islice(batches, _BATCHES_AT_ONCE)):
        cells = pa.concat_arrays(block)
        for start, column in enumerate(columns):
            column.append(cells.take(np.arange(start, len(cells), width)))
    arrays = [pa.chunked_array(column, pa.large_string()) for column in columns]
    frame: pd.DataFrame = pa.table(arrays, names=list(map(str, range(width)))).to_pandas()
    return _labelled(frame, header.names, header.rows + 1)


def _batches(records: Iterator[list[str]], header: Header, path: Path) -> Iterator[pa.Array]:
    """Whole rows' cells, one row after another."""
    width, row = len(header.names), header.rows + 1
    while batch := list(islice(records, _CELLS_IN_BATCH // width + 1)):
        if header.cells in batch:  # files that were joined end to end
            batch = [[] if cells == header.cells else cells for cells in batch]
        if set(map(len, batch)) != {width}:
            batch = [_fit(cells, width, path, n) for n, cells in enumerate(batch, row)]
        yield pa.array(list(chain.from_iterable(batch)), pa.large_string())
        row += len(batch)


def _fit(cells: list[str], width: int, path: Path, row: int) -> list[str]:
    if any(cell.strip() for cell in cells[width:]):
        raise DataError(
            f"{path}, row {row}: {len(cells)} cells under {width} headers. "
            "Put quotation marks around a cell that holds the separator."
        )
    return cells[:width] + [""] * (width - len(cells))


def _load_json_lines(path: Path, table: str) -> pd.DataFrame:
    with _open_text(path) as text:
        records = [_json_cells(line, path, row) for row, line in enumerate(text, 1)]
    frame = pd.DataFrame(records, dtype="str")
    return _labelled(frame, column_names(list(frame.columns), table), 1)


def _json_cells(line: str, path: Path, row: int) -> dict[str, str]:
    try:
        return {key: cell_text(value) for key, value in json.loads(line.strip() or "{}").items()}
    except (ValueError, AttributeError, RecursionError) as error:
        raise DataError(f"{path}, row {row}: each line must be one JSON object.") from error


def _load_parquet(path: Path, table: str) -> pd.DataFrame:
    with pq.ParquetFile(path) as file:
        frame = file.read().to_pandas(date_as_object=False, self_destruct=True)
    if isinstance(frame.columns, pd.MultiIndex):
        frame.columns = flatten_download(*zip(*frame.columns, strict=True), table=table)
    if isinstance(frame.index, pd.DatetimeIndex):
        frame = frame.rename_axis("date")
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    return _labelled(frame, column_names(list(map(cell_text, frame.columns)), table), 1)


def _labelled(frame: pd.DataFrame, names: Sequence[str], first_row: int) -> pd.DataFrame:
    frame.columns = pd.Index(names)
    frame.index = pd.RangeIndex(first_row, first_row + len(frame))
    return frame
