"""Candidates for a theme, each with its reason on request."""

from typing import cast

from app.limits import MAX_SEEDS
from app.schemas.queries import ThemeDefinition
from app.schemas.replies import Candidate, Theme
from app.search.catalog import Catalog
from app.search.filters import select_peers
from app.search.quotes import telling_sentences
from app.search.rows import listed, weighted
from models.errors import QueryError
from models.ranking import Hits
from models.reader import Reading
from models.themes import nearest_seeds, theme


def theme_candidates(
    catalog: Catalog, definition: ThemeDefinition, reading: Reading | None, reasons: bool = False
) -> Theme:
    """`reading` is that of the definition's text, which comes after the seeds as one more."""
    space, lens = catalog.space, catalog.space.lens(definition.by)
    seeds = weighted(catalog.finder.rows(definition.seed, MAX_SEEDS), definition.weight, "seed")
    avoided = catalog.finder.rows(definition.avoid, MAX_SEEDS)
    if both := seeds.keys() & avoided:
        raise QueryError(f"{catalog.companies.key(min(both))} is both a seed and in `avoid`.")
    subjects, weights = [space.subject(row) for row in seeds], [*seeds.values()]
    keys = [catalog.company(row)["key"] for row in seeds]
    if reading:
        subjects.append(reading.subject)
        weights.append(definition.text_weight)
        keys.append("text")
    allowed, markets, removed = select_peers(catalog, definition, lens, subjects)
    avoid = [space.subject(row) for row in avoided]
    found = theme(
        lens, subjects, definition.k, allowed, weights=weights, avoid=avoid, markets=markets
    )
    peers = listed(catalog, lens, Hits(found.rows, found.scores), definition, removed)
    results = cast(list[Candidate], peers)
    if reasons:
        rows = found.rows[: len(results)].tolist()
        sentences = telling_sentences(catalog, rows, [*seeds], definition.text)
        nearest = nearest_seeds(lens, found)
        for result, seed, sentence in zip(results, nearest, sentences, strict=False):
            result["nearest_seed"], result["sentence"] = keys[seed], sentence
    return {
        "release": catalog.id,
        "by": lens.name,
        "seeds": [
            {**catalog.company(row), "weight": weight, "odd": position in found.odd_seeds}
            for position, (row, weight) in enumerate(seeds.items())
        ],
        "odd_seeds": [keys[position] for position in found.odd_seeds],
        "results": results,
        "removed": removed,
    }
