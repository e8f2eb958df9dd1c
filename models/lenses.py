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
    "neighbourhood": View(("description", "labels", "prices", "mentions", "news")),
    "size": View(("size",)),
    "coverage": View(("mentions", "news")),
    "exposure": View(("prices",)),
    "comovement": View(("prices",)),
    "setn": View(("description",)),
    "returns": View(("prices",)),
    "news": View(("mentions", "news")),
}
# The views that say what a company does. With none of them it is in no list.
EVIDENCE = ("meaning", "sector", "industry", "coverage", "exposure")


class Recipe(NamedTuple):
    """How a lens mixes views. The weights of those that a market has are scaled to sum to one."""

    weights: dict[str, float]
    needs: tuple[tuple[str, ...], ...]  # of each group, a market must have one view
    estimates: bool = False  # a company takes part without the needed views
    crosses: bool = False  # peers come from every market unless the query names some


LENSES = {
    "overall": Recipe(
        {"tuned": 2, "meaning": 19, "terms": 19, "sector": 1, "industry": 4}
        | {"neighbourhood": 50, "size": 5, "coverage": 30, "exposure": 55},
        needs=(EVIDENCE,),
        estimates=True,
        crosses=True,
    ),
    "business": Recipe({"tuned": 10, "meaning": 45, "terms": 45}, (("meaning",),), crosses=True),
    "sector": Recipe(
        {"meaning": 4, "terms": 4, "sector": 45, "industry": 45, "exposure": 3},
        needs=(("sector", "industry"),),
        estimates=True,
    ),
    "comovement": Recipe(
        {"meaning": 3, "terms": 3, "industry": 1, "exposure": 5, "comovement": 88},
        needs=(("comovement",),),
        estimates=True,
    ),
    "setn": Recipe({"setn": 1}, (("setn",),)),
    "multimodal": Recipe({"returns": 1, "news": 1}, (("returns",), ("news",))),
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
