"""What changed between two versions of a fund."""

import math
from collections.abc import Callable, Sequence
from typing import cast

from app.funds.replies import Change, Changes, Fund, Holding, Reason


def compare(
    old: Sequence[Holding],
    new: Sequence[Holding],
    why_removed: Callable[[str], Reason],
    absent: list[str],
) -> Changes:
    before = {holding["key"]: holding["weight"] for holding in old}
    after = {holding["key"]: holding["weight"] for holding in new}

    def change(holding: Holding, kind: str, reason: Reason) -> Change:
        key = holding["key"]
        company = {name: value for name, value in holding.items() if name in Change.__annotations__}
        weights = {"before": before.get(key, 0), "after": after.get(key, 0)}
        return cast(Change, {**company, "change": kind, "reason": reason, **weights})

    traded = math.fsum(abs(after.get(key, 0) - before.get(key, 0)) for key in before | after)
    return {
        "turnover": traded / 2,
        "additions": [change(h, "added", h["reason"]) for h in new if h["key"] not in before],
        "removals": [
            change(h, "removed", why_removed(h["key"])) for h in old if h["key"] not in after
        ],
        "kept": [change(h, "kept", h["reason"]) for h in new if h["key"] in before],
        "absent": absent,
    }


def trades(fund: Fund) -> list[Change]:
    """A first version buys everything."""
    changes = fund["changes"] or compare([], fund["holdings"], lambda _: "absent", [])
    return [*changes["additions"], *changes["removals"], *changes["kept"]]
