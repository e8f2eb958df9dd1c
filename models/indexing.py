"""Release-time search structures: a FAISS index a lens and market, and tables of neighbours."""

from pathlib import Path

import faiss
import numpy as np
import pyarrow.parquet as pq

from models.arrays import Floats, Ints
from models.directory import directory_keys
from models.index import build_index, open_index
from models.space import Lens, Space
from models.storage import map_array

NEIGHBOURS = 128
MAX_COMPANIES_WITH_NEIGHBOURS = 20_000  # the table takes quadratic time


def write_indexes(space: Space, folder: Path) -> None:
    folder.mkdir()
    pq.write_table(directory_keys(space.companies), folder / "directory.parquet")
    for lens in space.lenses.values():
        for market, path in _index_paths(lens, folder).items():
            vectors = space.vectors[space.companies.markets[market], lens.columns]
            index = build_index(vectors, lens.scale(market), gpu=faiss.get_num_gpus() > 0)
            faiss.write_index(index, str(path))
        if len(space.companies) <= MAX_COMPANIES_WITH_NEIGHBOURS:
            (rows, scores), paths = _neighbours(lens), _table_paths(lens, folder)
            np.save(paths[0], rows)
            np.save(paths[1], scores)


def attach_indexes(space: Space, folder: Path) -> None:
    for lens in space.lenses.values():
        for market, path in _index_paths(lens, folder).items():
            lens.indexes[market] = open_index(path, lens.scale(market))
        paths = _table_paths(lens, folder)
        if paths[0].exists():
            lens.neighbours = map_array(paths[0]), map_array(paths[1])


def _neighbours(lens: Lens) -> tuple[Ints, Floats]:
    """Each member's best listings of other issuers, then -1. No other beats the last score."""
    space, companies = lens.space, lens.space.companies
    count = min(NEIGHBOURS, len(companies))
    rows = np.full((len(companies), count), -1)
    scores = np.zeros(rows.shape, dtype=np.float32)
    for home, listed in companies.markets.items():
        members = listed.start + np.flatnonzero(lens.members[listed])
        for block in np.array_split(members, len(members) // 512 + 1):
            products = np.full((len(block), len(companies)), -np.inf, dtype=np.float32)
            for market in lens.weights if lens.recipe.crosses else {home} & set(lens.weights):
                probes = space.vectors[block, lens.columns] * lens.scale(
                    market, abroad=market != home
                )
                there, reach = companies.markets[market], probes.any(axis=1)
                products[reach, there] = probes[reach] @ space.vectors[there, lens.columns].T
            products[
                ~lens.eligible | (companies.issuers[block, None] == companies.issuers)
            ] = -np.inf
            best = np.argpartition(-products, count - 1, axis=1)[:, :count]
            found = np.take_along_axis(products, best, axis=1).round(6)
            order = np.lexsort((best, -found))
            scores[block] = np.take_along_axis(found, order, axis=1)
            # Those that tie for the last place are an arbitrary few, so a search must settle it.
            sure = scores[block] > (scores[block, -1:] if count < len(companies) else -np.inf)
            rows[block] = np.where(sure, np.take_along_axis(best, order, 1), -1)
    return rows, scores


def _index_paths(lens: Lens, folder: Path) -> dict[str, Path]:
    # A market's name is the user's text, so its number names the file.
    numbers = {market: i for i, market in enumerate(lens.space.companies.markets)}
    return {market: folder / f"{lens.name}-{numbers[market]}.faiss" for market in lens.weights}


def _table_paths(lens: Lens, folder: Path) -> list[Path]:
    return [folder / f"{lens.name}-{table}.npy" for table in ("neighbours", "scores")]
