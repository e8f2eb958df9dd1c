"""Searches a second, beside FAISS with SQLAlchemy, pgvector and an empty route.

    python -m benchmarks.searches HOME

HOME has a live release of one market. The alternatives search its SETN vectors, which are as wide
as the encoder's. It needs wrk, and on the PATH a PostgreSQL with pgvector.
"""

import random
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import httpx
import pandas as pd
import typer

from benchmarks.alternatives import faiss_sql, pgvector_hnsw
from benchmarks.harness import live_release, serving_alternative, serving_peermap
from benchmarks.load import Load, wrk
from tests.app.processes import Postgres

_REQUESTS = 20_000


def requests(companies: pd.DataFrame) -> dict[str, list[str]]:
    draw, tickers = random.Random(0), companies["ticker"].tolist()
    sectors = sorted(companies["sector"].dropna().unique())
    queries = {
        "/similar": lambda: {"ticker": draw.choice(tickers)},
        "/similar in a random sector": lambda: {
            "ticker": draw.choice(tickers),
            "sector": draw.choice(sectors),
        },
        "/theme from three random seeds": lambda: {"seed": draw.sample(tickers, 3)},
    }
    return {
        work: [f"{work.split()[0]}?{urlencode(query(), doseq=True)}" for _ in range(_REQUESTS)]
        for work, query in queries.items()
    }


def compare(services: dict[str, httpx.Client], paths: list[str], seconds: int) -> None:
    """The services take turns, so that a change in the machine's speed falls on all."""
    for http in services.values():
        wrk(http, paths, 1)
    rounds = [[wrk(http, paths, seconds) for http in services.values()] for _ in range(3)]
    loads = [Load(*map(median, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]
    for name, load in zip(services, loads, strict=True):
        print(f"  {name:22} {load}  Peermap is {loads[0].rate / load.rate:5.2f}x")


def main(home: Path, seconds: int = 3) -> None:
    release = live_release(home)
    companies = release.companies.table.select(["ticker", "name", "sector", "industry"]).to_pandas()
    vectors = release.space.vectors[:, release.space.layout["setn"]]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        database = stack.enter_context(Postgres.running()).new_database()
        servers = {
            "Peermap": serving_peermap(home),
            "FAISS and SQLAlchemy": serving_alternative(
                "faiss_sql", faiss_sql.load(companies, vectors, folder)
            ),
            "pgvector HNSW": serving_alternative(
                "pgvector_hnsw", pgvector_hnsw.load(companies, vectors, database)
            ),
        }
        services = {name: stack.enter_context(server).http for name, server in servers.items()}
        empty = {"an empty route": stack.enter_context(serving_alternative("empty", {})).http}
        for work, paths in requests(companies).items():
            print(work)
            assert all(len(h.get(paths[0]).json()["results"]) == 10 for h in services.values())
            compare(services | (empty if work == "/similar" else {}), paths, seconds)


if __name__ == "__main__":
    typer.run(main)
