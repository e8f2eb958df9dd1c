"""What a release offers a client: its lenses, markets and filter values."""

import numpy as np

from app.schemas.replies import MarketOffer, ReleaseOffer, Releases, ReleaseSummary
from app.search.catalog import Catalog
from models.manifest import Manifest


def releases(live: Catalog, manifests: list[Manifest]) -> Releases:
    return {"release": live.id, "results": [_summary(manifest) for manifest in manifests]}


def _summary(manifest: Manifest) -> ReleaseSummary:
    return {
        "release": manifest.id,
        "created": manifest.created,
        "as_of": manifest.as_of,
        "companies": manifest.companies,
        "markets": manifest.markets,
        "lenses": manifest.lenses,
    }


def offer(catalog: Catalog) -> ReleaseOffer:
    lenses, described = catalog.space.lenses, len(catalog.contents.descriptions) > 0
    return {
        **_summary(catalog.manifest),
        "text_lenses": [name for name, lens in lenses.items() if lens.reads_text and described],
        "edge_kinds": sorted(catalog.contents.edges["kind"].unique().to_pylist()),
        "by_market": {market: _market(catalog, market) for market in catalog.companies.markets},
    }


def _market(catalog: Catalog, market: str) -> MarketOffer:
    rows, facets = catalog.companies.markets[market], catalog.facets
    return {
        "companies": rows.stop - rows.start,
        "lenses": {
            name: lens.mix(market)
            for name, lens in catalog.space.lenses.items()
            if lens.mix(market)
        },
        "filters": {name: labels.of(rows) for name, labels in facets.labels.items()},
        "amounts": [
            name for name, known in facets.amounts.items() if np.isfinite(known[rows]).any()
        ],
    }
