"""Views, each one vector a company from one kind of evidence, and the lenses that mix them."""

from collections.abc import Collection
from typing import NamedTuple


class Origin(NamedTuple):
    tables: tuple[str, ...]  # any one of these gives the view; `labels` is sector or industry
    shared: bool = False  # one space for all markets, rather than one a market


# In the order of their columns, which keeps each lens's columns together.
VIEWS = {
    "tuned": Origin(("description",), shared=True),
    "meaning": Origin(("description",), shared=True),
    "terms": Origin(("description",), shared=True),
    "sector": Origin(("labels",)),
    "industry": Origin(("labels",)),
    "neighbourhood": Origin(("description", "labels", "prices", "mentions", "news")),
    "size": Origin(("size",)),
    "coverage": Origin(("mentions", "news")),
    "exposure": Origin(("prices",)),
    "comovement": Origin(("prices",)),
    "setn": Origin(("description",)),
    "returns": Origin(("prices",)),
    "news": Origin(("mentions", "news")),
}
# The views that say what a company does. With none of them it is in no list.
EVIDENCE = ("meaning", "sector", "industry", "coverage", "exposure")


class Recipe(NamedTuple):
    """How a lens mixes views."""

    weights: dict[str, float]  # relative, among the views that a market has
    needs: tuple[tuple[str, ...], ...]  # of each group, a market must have one view
    shares: tuple[tuple[str, float], ...] = ()  # of the whole, however little other evidence
    estimates: bool = False  # a company takes part without the needed views
    crosses: bool = False  # peers come from every market unless the query names some

    def mix(self, views: Collection[str]) -> dict[str, float]:
        """The weights in a market that has these views. They sum to one."""
        shares = {view: share for view, share in self.shares if view in views}
        weights = {view: weight for view, weight in self.weights.items() if view in views}
        rest = (1 - sum(shares.values())) / sum(weights.values())
        return {view: weight * rest for view, weight in weights.items()} | shares


LENSES = {
    "overall": Recipe(
        {"tuned": 1, "meaning": 15, "terms": 13, "sector": 1, "industry": 2}
        | {"coverage": 30, "exposure": 60},
        needs=(EVIDENCE,),
        shares=(("neighbourhood", 0.32), ("size", 0.15)),
        estimates=True,
        crosses=True,
    ),
    "business": Recipe({"tuned": 10, "meaning": 45, "terms": 45}, (("meaning",),), crosses=True),
    "sector": Recipe(
        {"meaning": 2.5, "terms": 2.5, "sector": 40, "industry": 50, "exposure": 3},
        needs=(("sector", "industry"),),
        estimates=True,
    ),
    "comovement": Recipe(
        {"meaning": 3, "terms": 3, "industry": 2, "comovement": 88},
        needs=(("comovement",),),
        shares=(("neighbourhood", 0.09), ("size", 0.03)),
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
