"""Theme lists and later prices. Only evaluation reads them."""

from pathlib import Path

import numpy as np
import pandas as pd

from models.arrays import Ints
from training.data.labels import one_spelling
from training.data.notes import Notes
from training.data.prices import combine_prices
from training.data.table import read_tables
from training.data.universe import UNKNOWN, Universe
from training.dataset import Dataset


def read_themes(folder: Path, dataset: Dataset) -> dict[str, Ints]:
    """Each theme's members, as rows of `dataset.companies`. Adds to the dataset's notes."""
    universe = _universe(dataset)
    themes = {}
    for table in read_tables(folder, "themes", universe.notes):
        rows = table.rows.assign(
            theme=one_spelling(table.rows["theme"], table.path, universe.notes),
            company=universe.rows(table, table.rows["ticker"]),
        )
        for theme, members in rows[rows["company"] != UNKNOWN].groupby("theme")["company"]:
            themes[str(theme)] = np.unique(members)
    return themes


def read_forward_prices(folder: Path, dataset: Dataset) -> dict[str, pd.DataFrame]:
    """Closes laid out as `dataset.prices`. Adds to the dataset's notes."""
    universe = _universe(dataset)
    return combine_prices(read_tables(folder, "forward_prices", universe.notes), universe)


def _universe(dataset: Dataset) -> Universe:
    return Universe(dataset.companies, {}, Notes(dataset.notes, dataset.rows_read))
