"""Market caps in one currency."""

from collections.abc import Iterable, Mapping, Sequence

from app.schemas.replies import Company
from models.errors import QueryError

_EXAMPLES = 3


def comparable_caps(companies: Sequence[Company], rates: Mapping[str, float]) -> list[float]:
    """Each company's market cap in the first one's currency, or a QueryError that names the gap."""
    caps = [company["market_cap"] or 0 for company in companies]
    if lacking := [c for c, cap in zip(companies, caps, strict=True) if not cap > 0]:
        raise QueryError(
            f"There is no market cap for {named(lacking, companies)}. Weight equally or by score, "
            "exclude them, or give them a `market_cap` in `companies` and train again."
        )
    # Where no currency is given, a market is taken to have one of its own.
    if len({company["currency"] or company["market"] for company in companies}) == 1:
        return caps
    if lacking := [company for company in companies if not company["currency"]]:
        raise QueryError(
            f"There is no currency for {named(lacking, companies)}, so the market caps may not "
            "compare. Keep to one `market`, or add `currency` to `companies` and train again."
        )
    currencies = [str(company["currency"]) for company in companies]
    worth = _worth_in(currencies[0], rates)
    if unpriced := sorted(set(currencies) - worth.keys()):
        pairs = ", ".join(f"{currency}/{currencies[0]}" for currency in unpriced)
        raise QueryError(
            f"The market caps are in {' and '.join(sorted(set(currencies)))}, so `exchange_rates` "
            f"needs {pairs} or the inverse. USD/JPY is the yen that one dollar buys."
        )
    return [cap * worth[currency] for cap, currency in zip(caps, currencies, strict=True)]


def named(some: Sequence[Company], holdings: Sequence[Company]) -> str:
    """Each by name, so that they can be excluded, unless that would be all the holdings."""
    shown = some[:_EXAMPLES] if len(some) == len(holdings) else some
    listed = ", ".join(f"{company['key']} ({company['name']})" for company in shown)
    return listed if len(shown) == len(some) else f"any of the {len(some)} names, such as {listed}"


def _worth_in(base: str, rates: Mapping[str, float]) -> dict[str, float]:
    """One unit of each currency that the rates tie to `base`, directly or through others."""
    worth, unused = {base: 1.0}, dict(rates)
    while pair := _first_with(unused, worth):
        (bought, paid), rate = pair.split("/"), unused.pop(pair)
        if bought in worth and paid in worth:
            raise QueryError(
                f"`exchange_rates` sets {pair} twice, directly or through other pairs."
            )
        worth |= {bought: worth[paid] * rate} if paid in worth else {paid: worth[bought] / rate}
    return worth


def _first_with(pairs: Iterable[str], currencies: Mapping[str, float]) -> str | None:
    return next((pair for pair in pairs if currencies.keys() & pair.split("/")), None)
