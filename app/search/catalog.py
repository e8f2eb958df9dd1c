"""A release, with what serving works out once for it. All of it is freed with the release."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import cast

import numpy as np
import pyarrow.parquet as pq

from app.schemas.replies import Company
from app.search.facets import Facets
from app.search.finder import Finder
from models.companies import Companies
from models.directory import Directory
from models.release import Release

_COMPANIES_KEPT = 50_000


class Catalog(Release):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.company = _records(self.companies)
        self.facets = Facets(self.companies)
        directory = Directory(pq.ParquetFile(folder / "indexes" / "directory.parquet").read())
        self.finder = Finder(self.companies, directory, self.facets, self.company)

    def descriptions(self, row: int) -> list[str]:
        table = self.contents.descriptions
        rows = table["company"].to_numpy()
        start, stop = np.searchsorted(rows, np.array([row, row + 1], dtype=rows.dtype))
        return cast(list[str], table["text"][start:stop].to_pylist())


def _records(companies: Companies) -> Callable[[int], Company]:
    """Makes a row's record when it is first listed, so that opening costs nothing a company."""
    names = [name for name in Company.__annotations__ if name != "key"]
    columns = {name: companies.table[name].combine_chunks() for name in names}

    @lru_cache(_COMPANIES_KEPT)
    def company(row: int) -> Company:
        record = {name: column[row].as_py() for name, column in columns.items()}
        return cast(Company, {"key": companies.key(row), **record})

    return company
