"""Views, each one vector a company from one kind of evidence, and the lenses that mix them."""

from collections.abc import Collection
from typing import NamedTuple


class View(NamedTuple):
    tables: tuple[str, ...]  # any one of these gives the view; `labels` is sector or industry
    shared: bool = False  # one space for all markets, rather than one a market


# In the order of their columns, which keeps each lens's columns together.
VIEWS = {
    "tuned": View(("description",), shared=True),
    "meaning": View(("description",), shared=True),
    "terms": View(("description",), shared=True),
    "sector": View(("labels",)),
    "industry": View(("labels",)),
    "comovement": View(("prices",)),
    "coverage": View(("mentions", "news")),
    "size": View(("size",)),
    "setn": View(("description",)),
    "returns": View(("prices",)),
    "news": View(("mentions", "news")),
}


class Recipe(NamedTuple):
    """How a lens mixes views. The weights of the views that a market has are scaled to sum to one."""

    weights: dict[str, float]
    needs: tuple[tuple[str, ...], ...]  # of each group, a market must have one view
    estimates: bool = False  # a company takes part without the needed views
    crosses: bool = False  # peers come from every market unless the query names some


_TEXT = ("meaning",)
LENSES = {
    "overall": Recipe(
        {"tuned": 0.05, "meaning": 0.2, "terms": 0.25, "sector": 0.02, "industry": 0.08}
        | {"comovement": 0.35, "coverage": 0.15, "size": 0.05},
        needs=(("meaning", "industry", "sector", "comovement", "coverage"),),
        estimates=True,
        crosses=True,
    ),
    "business": Recipe({"tuned": 0.1, "meaning": 0.45, "terms": 0.45}, (_TEXT,), crosses=True),
    "sector": Recipe(
        {"meaning": 0.02, "terms": 0.02, "sector": 0.45, "industry": 0.5, "comovement": 0.02},
        needs=(("sector", "industry"),),
        estimates=True,
    ),
    "comovement": Recipe(
        {"meaning": 0.05, "terms": 0.05, "industry": 0.02, "comovement": 0.88},
        needs=(("comovement",),),
        estimates=True,
    ),
    "setn": Recipe({"setn": 1}, (("setn",),)),
    "multimodal": Recipe({"returns": 0.5, "news": 0.5}, (("returns",), ("news",))),
    "returns": Recipe({"returns": 1}, (("returns",),)),
    "news": Recipe({"news": 1}, (("news",),)),
}

_WHERE = {
    "description": "a `description` column in `companies`",
    "labels": "a `sector` or `industry` column in `companies`",
}


def views_allowed(tables: Collection[str]) -> set[str]:
    return {name for name, view in VIEWS.items() if any(table in tables for table in view.tables)}


def missing_for(lens: str, views: Collection[str]) -> str | None:
    """What the data must gain before it allows the lens, in words, or None if it does."""
    lacking = [
        _WHERE.get(table := VIEWS[group[0]].tables[0], f"a `{table}` file")
        for group in LENSES[lens].needs
        if not any(view in views for view in group)
    ]
    return " and ".join(lacking).replace("`mentions`", "`mentions` or `news`") or None
