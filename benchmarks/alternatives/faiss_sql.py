"""FastAPI, SQLAlchemy on SQLite, and one exact FAISS search a request."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import faiss
import pandas as pd
from fastapi import FastAPI, Query
from sqlalchemy import create_engine, select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from benchmarks.alternatives import Peer, Peers
from models.arrays import Floats


class Base(DeclarativeBase):
    pass


class Company(Base):
    __tablename__ = "companies"

    id: Mapped[int] = mapped_column(primary_key=True)
    ticker: Mapped[str] = mapped_column(index=True)
    name: Mapped[str]
    sector: Mapped[str | None] = mapped_column(index=True)
    industry: Mapped[str | None]


def load(companies: pd.DataFrame, vectors: Floats, folder: Path) -> dict[str, str]:
    engine = create_engine(f"sqlite:///{folder}/companies.db")
    Base.metadata.create_all(engine)
    companies.to_sql("companies", engine, if_exists="append", index_label="id")
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    faiss.write_index(index, str(folder / "index.faiss"))
    return {"FOLDER": str(folder), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    folder = os.environ["FOLDER"]
    app.state.engine = create_engine(f"sqlite:///{folder}/companies.db", pool_size=40)
    app.state.index = faiss.read_index(f"{folder}/index.faiss")
    yield


app = FastAPI(lifespan=lifespan)


@app.get("/similar")
def similar(ticker: str, sector: str | None = None, k: int = 10) -> Peers:
    return _search([ticker], sector, k)


@app.get("/theme")
def theme(seed: Annotated[list[str], Query()], k: int = 10) -> Peers:
    return _search(seed, None, k)


def _search(tickers: list[str], sector: str | None, k: int) -> Peers:
    with Session(app.state.engine) as session:
        seeds = session.scalars(select(Company.id).where(Company.ticker.in_(tickers))).all()
        params = None
        if sector:
            ids = session.scalars(select(Company.id).where(Company.sector == sector)).all()
            params = faiss.SearchParameters(sel=faiss.IDSelectorBatch(ids))
        query = app.state.index.reconstruct_batch(seeds).mean(axis=0, keepdims=True)
        scores, ids = app.state.index.search(query, k + len(seeds), params=params)
        found = dict(zip(ids[0].tolist(), scores[0].tolist(), strict=True))
        peers = [
            Peer(ticker=c.ticker, name=c.name, sector=c.sector, industry=c.industry, score=score)
            for c in session.scalars(select(Company).where(Company.id.in_(found.keys() - seeds)))
            if (score := found[c.id])
        ]
    return Peers(results=sorted(peers, key=lambda peer: -peer.score)[:k])
