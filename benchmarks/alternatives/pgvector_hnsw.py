"""FastAPI and pgvector's HNSW index, through a pool of asyncpg: one prepared query a request."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import asyncpg
import pandas as pd
import psycopg
from fastapi import FastAPI, Query

from benchmarks.alternatives import Peers
from models.arrays import Floats

_NEAREST = """
    SELECT ticker, name, sector, industry, -(embedding <#> ({query})) AS score
    FROM companies WHERE {kept} ORDER BY embedding <#> ({query}) LIMIT $2
"""
_OWN = "SELECT embedding FROM companies WHERE ticker = $1"
_SIMILAR = _NEAREST.format(query=_OWN, kept="ticker <> $1")
_FILTERED = _NEAREST.format(query=_OWN, kept="ticker <> $1 AND sector = $3")
_THEME = _NEAREST.format(
    query="SELECT avg(embedding) FROM companies WHERE ticker = ANY($1)", kept="ticker <> ALL($1)"
)


def load(companies: pd.DataFrame, vectors: Floats, url: str) -> dict[str, str]:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE EXTENSION vector")
        connection.execute(
            "CREATE TABLE companies (ticker text PRIMARY KEY, name text, sector text, "
            f"industry text, embedding vector({vectors.shape[1]}) STORAGE PLAIN)"
        )
        with connection.cursor().copy("COPY companies FROM STDIN") as copy:
            for company, vector in zip(companies.itertuples(index=False), vectors, strict=True):
                copy.write_row([*company, str(vector.tolist())])
        connection.execute("CREATE INDEX ON companies USING hnsw (embedding vector_ip_ops)")
        connection.execute("CREATE INDEX ON companies (sector)")
        connection.execute("ANALYZE companies")
    return {"DATABASE_URL": url}


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    async def keep_as_it_is(_: asyncpg.Connection) -> None:
        """By default the pool spends a round trip resetting each connection that comes back."""

    async with asyncpg.create_pool(
        os.environ["DATABASE_URL"],
        min_size=4,
        max_size=4,
        reset=keep_as_it_is,
        server_settings={"hnsw.iterative_scan": "strict_order"},  # so a filter leaves k rows
    ) as app.state.pool:
        yield


app = FastAPI(lifespan=lifespan)


@app.get("/similar")
async def similar(ticker: str, sector: str | None = None, k: int = 10) -> Peers:
    return await (_fetch(_FILTERED, ticker, k, sector) if sector else _fetch(_SIMILAR, ticker, k))


@app.get("/theme")
async def theme(seed: Annotated[list[str], Query()], k: int = 10) -> Peers:
    return await _fetch(_THEME, seed, k)


async def _fetch(query: str, *arguments: object) -> Peers:
    return Peers(results=[*map(dict, await app.state.pool.fetch(query, *arguments))])
