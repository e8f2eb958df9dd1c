"""One spelling for each label, and Tokyo's fixed taxonomy."""

import difflib
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from training.data.notes import Notes

LABELS = ("sector", "industry", "segment", "size")
_TOPIX = {
    "食品": "水産・農林業 食料品",
    "エネルギー資源": "鉱業 石油・石炭製品",
    "建設・資材": "建設業 ガラス・土石製品 金属製品",
    "素材・化学": "繊維製品 パルプ・紙 化学",
    "医薬品": "医薬品",
    "自動車・輸送機": "ゴム製品 輸送用機器",
    "鉄鋼・非鉄": "鉄鋼 非鉄金属",
    "機械": "機械",
    "電機・精密": "電気機器 精密機器",
    "情報通信・サービスその他": "その他製品 情報・通信業 サービス業",
    "電力・ガス": "電気・ガス業",
    "運輸・物流": "陸運業 海運業 空運業 倉庫・運輸関連業",
    "商社・卸売": "卸売業",
    "小売": "小売業",
    "銀行": "銀行業",
    "金融（除く銀行）": "証券、商品先物取引業 保険業 その他金融業",
    "不動産": "不動産業",
}
TOPIX_SECTOR = {industry: sector for sector, group in _TOPIX.items() for industry in group.split()}
_OFFICIAL = {("JP", "sector"): list(_TOPIX), ("JP", "industry"): list(TOPIX_SECTOR)}
_MAX_COMPARED = 500  # each is compared with every commoner one


def fold_label(label: str) -> str:
    """Equal for `倉庫･運輸関連業` and `倉庫・運輸関連`, or `Oil & Gas` and `oil and gas`."""
    text = unicodedata.normalize("NFKC", label).casefold().replace(" and ", "&")
    return (
        "".join(char for char in text if char.isalnum() or char == "+").removesuffix("業") or text
    )


def one_spelling(
    labels: pd.Series, place: Path | str, notes: Notes, official: Iterable[str] = ()
) -> pd.Series:
    """Spellings of one label become the official one, or else the commonest."""
    counts = labels.value_counts()
    used = sorted(counts.index, key=lambda label: (-counts[label], label))
    best = {fold_label(label): label for label in reversed([*official, *used])}
    spelling = {label: best[fold_label(label)] for label in used}
    changes = (f"{old} as {new}" for old, new in spelling.items() if old != new)
    notes.add(place, "read spellings as one label", changes)
    return labels.map(spelling).astype("str")


def unify_labels(companies: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    companies = companies.copy()
    for market, rows in companies.groupby("market"):
        for column in LABELS:
            official = _OFFICIAL.get((str(market), column), [])
            labels = one_spelling(rows[column], f"{market} {column}", notes, official)
            companies.loc[rows.index, column] = labels
    return _with_topix_sectors(companies, notes)


def _with_topix_sectors(companies: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    tokyo = companies[companies["market"] == "JP"]
    given = tokyo["sector"].dropna()
    if len(given) and given.isin(list(_TOPIX)).mean() < 0.5:  # the user's own sectors
        return companies
    implied = tokyo["industry"].map(TOPIX_SECTOR).dropna().astype("str")
    changed = implied.index[implied != tokyo["sector"][implied.index]]
    notes.add("JP sector", "took TOPIX-17 from the TOPIX-33 industry", tokyo["ticker"][changed])
    companies.loc[changed, "sector"] = implied[changed]
    return companies


def near_duplicates(labels: pd.Series) -> Iterator[tuple[str, str]]:
    """Pairs of a label and a rarer one that may be the same mistyped."""
    seen: dict[str, str] = {}
    for label, count in labels.value_counts().head(_MAX_COMPARED).to_dict().items():
        key = fold_label(str(label))[:100]
        likeness = 0.8 if count <= 2 else 0.9  # a typo is rare, so a rare label is more suspect
        if label not in TOPIX_SECTOR:
            for close in difflib.get_close_matches(key, seen, n=1, cutoff=likeness):
                yield seen[close], str(label)
        seen[key] = str(label)
