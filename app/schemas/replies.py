"""What each route gives."""

from datetime import date, datetime
from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict  # the one that pydantic reads before Python 3.12

Percentile = Annotated[float, Field(description="The percentage of all pairs that score lower.")]
Removed = Annotated[
    dict[str, int],
    Field(description="How many candidates each filter removed, of those the earlier ones left."),
]


class Company(TypedDict):
    ticker: str
    market: str
    key: Annotated[str, Field(description="The spelling that is never ambiguous: `JP:7203`.")]
    name: str
    name_en: str | None
    sector: str | None
    industry: str | None
    market_cap: float | None
    currency: str | None


class Scored(Company):
    score: float
    percentile: Percentile


class Peer(Scored):
    peer_of: NotRequired[Annotated[str, Field(description="With several tickers: whose peer.")]]


class Substitute(Scored):
    return_correlation: float | None


class Candidate(Scored):
    nearest_seed: NotRequired[Annotated[str, Field(description="A seed's key, or `text`.")]]
    sentence: NotRequired[Annotated[str | None, Field(description="Quoted from its description.")]]


class Reply(TypedDict):
    release: str


class Ranked(Reply):
    by: str
    removed: Removed


class Peers(Ranked):
    companies: Annotated[list[Company], Field(description="Those whose peers these are.")]
    results: list[Peer]
    truncated: NotRequired[Annotated[bool, Field(description="The text's end was not read.")]]


class Substitutes(Ranked):
    company: Company
    results: list[Substitute]


class Seed(Company):
    weight: float
    odd: Annotated[bool, Field(description="It has little in common with the other seeds.")]


class Theme(Ranked):
    seeds: list[Seed]
    odd_seeds: Annotated[list[str], Field(description="The odd seeds' keys, and `text` if it is.")]
    results: list[Candidate]


class Prediction(TypedDict):
    label: str
    probability: float


class Sectors(Reply):
    market: str
    company: Company | None
    sectors: list[Prediction]
    industries: list[Prediction]


class Embeddings(Reply):
    by: str
    market: Annotated[str | None, Field(description="Whose space, unless all share this one.")]
    embeddings: list[list[float]]
    truncated: Annotated[list[bool], Field(description="For each text: its end was not read.")]


class Match(Company):
    active: bool


class Matches(Reply):
    results: list[Match]


class Profile(Reply, Match):
    legal_name: str | None
    isin: str | None
    segment: str | None
    size: str | None
    traded_value: float | None
    description: str | None
    descriptions: Annotated[dict[str, str], Field(description="By language.")]
    other_listings: list[Company]
    lenses: Annotated[list[str], Field(description="Those under which it has peers.")]


class Resolution(TypedDict):
    line: str
    status: Literal["found", "ambiguous", "unknown"]
    company: Match | None
    reason: str | None
    candidates: list[Company]


class Resolutions(Reply):
    results: list[Resolution]


class Share(TypedDict):
    view: str
    weight: float
    share: Annotated[float, Field(description="Its part of the score. The shares sum to it.")]
    estimated: Annotated[bool, Field(description="Predicted for either company: not evidence.")]


class SentencePair(TypedDict):
    company: str
    other: str


class Link(TypedDict):
    source: str
    target: str
    kind: str
    weight: float
    effect: Annotated[str | None, Field(description="Of a causal link: the source's passage.")]
    cause: Annotated[str | None, Field(description="Of a causal link: the target's passage.")]


class Explanation(Reply):
    by: str
    company: Company
    other: Company
    score: float
    percentile: Percentile
    shares: list[Share]
    shared_terms: list[str]
    sentences: SentencePair | None
    links: list[Link]
    return_correlation: Annotated[
        float | None, Field(description="Of the last year's daily market-neutral returns.")
    ]
    co_mentions: Annotated[int | None, Field(description="Articles that name both.")]


class Edge(TypedDict):
    source: Annotated[str, Field(description="A node's key.")]
    target: str
    score: float


class Graph(Ranked):
    threshold: float | None
    nodes: list[Company]
    edges: list[Edge]


class Mismatch(TypedDict):
    company: Company
    other: Company
    score: float
    percentile: Percentile


class Mismatches(Ranked):
    results: list[Mismatch]


class Point(Company):
    x: float
    y: float


class Map(Reply):
    removed: Removed
    total: Annotated[int, Field(description="How many companies passed, listed or not.")]
    results: list[Point]


class ReleaseSummary(Reply):
    created: datetime
    as_of: date | None
    companies: int
    markets: list[str]
    lenses: list[str]


class Releases(Reply):
    """`release` is the live one."""

    results: list[ReleaseSummary]


class MarketOffer(TypedDict):
    companies: int
    lenses: Annotated[dict[str, dict[str, float]], Field(description="Each one's view weights.")]
    filters: Annotated[dict[str, list[str]], Field(description="Each one's valid values.")]
    amounts: Annotated[list[str], Field(description="The columns that take bounds.")]


class ReleaseOffer(ReleaseSummary):
    text_lenses: Annotated[list[str], Field(description="The lenses that take a text.")]
    edge_kinds: list[str]
    by_market: dict[str, MarketOffer]
