"""Finds the names in a text that can mean only one company."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import pandas as pd

from models.names import short_name
from training.graph.name_tokens import (
    AFFIXES,
    FIRST_TOKEN,
    NEXT_TOKEN,
    fold_token,
    is_ordinary,
    tokens,
)

_SHARE_CLASS = re.compile(r"(?i) (?:\(the\)|class [a-c]|common stock)$")
_HOLDING = re.compile(
    r"(?i)(?:[ ,]+(?:holdings?|group)|\.com|[ ・]?(?:ホールディングス|グループ))+$"
)
_LEGAL_FORM = re.compile(
    r"(?:,| &)? (?:Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited|(?i:plc)|INC|CORP)\b"
    r"|株式会社|\(株\)"
)
# Mitsubishi is not named by "Mitsubishi Motors" or by "Bank of Tokyo-Mitsubishi".
_GOES_ON = re.compile(rf"[ -](?!CEO|Ch(?:ief|air)|President)[A-Z]|(?!{AFFIXES})・?[ァ-ヺー一-鿿]")
_BEGAN_EARLIER = re.compile(r"(?:\b(?!The |But |And )[A-Z][a-z]{1,20}[ -]|[ァ-ヺー]・?)$")
_UNCAPITALISED = re.compile(r"(?!(?:s|of|the|for|de|on|com)$)[a-z]+")


class _Name(NamedTuple):
    company: int
    ordinary: bool


class NameFinder:
    def __init__(self, companies: pd.DataFrame) -> None:
        """`companies` has `name` and `issuer`, and may have `name_en` and `legal_name`."""
        self._spellings = [
            {short_name(_SHARE_CLASS.sub("", name)) for name in names if isinstance(name, str)}
            for names in companies.filter(["name", "name_en", "legal_name"]).to_numpy()
        ]
        issuers = companies["issuer"].tolist()
        informal = [
            {form for name in names for form in _informal(name)} for names in self._spellings
        ]
        # A company's own name wins over another's short form: ソフトバンク is not the group.
        self._names = _unique(informal, issuers) | _unique(self._spellings, issuers)
        self._prefixes = {
            prefix
            for names in [*informal, *self._spellings]
            for name in names
            for prefix in accumulate(tokens(name))
        }

    def find(self, text: str) -> Iterator[int]:
        """The first listing of each issuer named. `text` is in NFKC form."""
        done = 0
        for first in FIRST_TOKEN.finditer(text):
            if first.start() >= done and fold_token(first[0]) in self._prefixes:
                name, done = self._longest(text, first.start())
                if name and _stands_alone(text, first.start(), done, name.ordinary):
                    yield name.company

    def is_named_at_end(self, text: str, company: int) -> bool:
        """Whether the last words of `text` begin as one of the company's names does."""
        ending = tokens(text[-40:])[-6:]
        heads = [parts[0] for name in self._spellings[company] if (parts := tokens(name))]
        return any(
            head in ending if head.isascii() else head[:3] in "".join(ending) for head in heads
        )

    def _longest(self, text: str, start: int) -> tuple[_Name | None, int]:
        name, stop, key, position = None, start, "", start
        while token := NEXT_TOKEN.match(text, position):
            key, position = key + fold_token(token[1]), token.end()
            if key not in self._prefixes or _UNCAPITALISED.fullmatch(token[1]):
                break
            if key in self._names:
                name, stop = self._names[key], position
        return name, stop


def _informal(name: str) -> set[str]:
    return {_HOLDING.sub("", name), name.replace("ホールディングス", "HD")}


def _unique(spellings: list[set[str]], issuers: list[str]) -> dict[str, _Name | None]:
    """By folded name; `None` where two issuers share it."""
    owners: defaultdict[str, list[_Name]] = defaultdict(list)
    for company, names in enumerate(spellings):
        for name in sorted(names):
            if key := "".join(tokens(name)):
                owners[key].append(_Name(company, is_ordinary(name)))
    return {
        key: names[0] if len({issuers[name.company] for name in names}) == 1 else None
        for key, names in owners.items()
    }


def _stands_alone(text: str, start: int, stop: int, ordinary: bool) -> bool:
    """An ordinary word needs its legal form, and no name may be part of a longer one."""
    before = text[max(0, start - 24) : start]
    is_phrase = " " in text[start:stop]
    if not is_phrase and _BEGAN_EARLIER.search(before):
        return False
    if _LEGAL_FORM.match(text, stop) or before.endswith(("株式会社", "(株)")):
        return True
    return not ordinary and (is_phrase or not _GOES_ON.match(text, stop))
