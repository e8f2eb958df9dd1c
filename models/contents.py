"""What a release holds of its companies, and how that lies on disk."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from models.arrays import Floats
from models.companies import Companies
from models.sectors import Taxonomy
from models.space import Space
from models.storage import load_model, map_array, save_model
from models.vocabulary import Postings

_TABLES = ("descriptions", "edges", "mentions")
_ARRAYS = ("posteriors", "coordinates", "residuals")


@dataclass(frozen=True)
class Contents:
    space: Space
    taxonomies: dict[str, Taxonomy]  # of the markets that have labels
    posteriors: Floats  # (companies, classes of its market), from heads that never saw its label
    coordinates: Floats  # (companies, 2) on the map; NaN for a company with no evidence
    residuals: NDArray[np.float16]  # (companies, last year's days) market-neutral returns, or NaN
    descriptions: pa.Table  # company, text; sorted by company
    edges: pa.Table  # source, target, kind, weight, and the passages `effect` and `cause` or null
    mentions: pa.Table  # article, company

    def save(self, folder: Path) -> None:
        space = self.space
        pq.write_table(space.companies.table, folder / "companies.parquet")
        for name in _TABLES:
            pq.write_table(getattr(self, name), folder / f"{name}.parquet")
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))
        np.save(folder / "vectors.npy", space.vectors)
        np.save(folder / "observed.npy", space.observed)
        save_model(space.postings, folder / "postings")
        description = {
            "layout": {view: [span.start, span.stop] for view, span in space.layout.items()},
            "weights": space.weights,
            "quantiles": space.quantiles,
            "classes": {market: taxonomy.classes for market, taxonomy in self.taxonomies.items()},
        }
        (folder / "space.json").write_text(json.dumps(description), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = {n: map_array(folder / f"{n}.npy") for n in (*_ARRAYS, "vectors", "observed")}
        tables = {
            n: pq.ParquetFile(folder / f"{n}.parquet").read() for n in (*_TABLES, "companies")
        }
        description = json.loads((folder / "space.json").read_bytes())
        space = Space(
            Companies(tables.pop("companies")),
            arrays.pop("vectors"),
            {view: slice(*span) for view, span in description["layout"].items()},
            arrays.pop("observed"),
            description["weights"],
            load_model(Postings, folder / "postings"),
            description["quantiles"],
        )
        taxonomies = {
            market: Taxonomy([(sector, industry) for sector, industry in classes])
            for market, classes in description["classes"].items()
        }
        return cls(space, taxonomies, **arrays, **tables)
