"""The services that Peermap is timed against. Each finds its data through the environment."""

from pydantic import BaseModel


class Peer(BaseModel):
    ticker: str
    name: str
    sector: str | None
    industry: str | None
    score: float


class Peers(BaseModel):
    results: list[Peer]
