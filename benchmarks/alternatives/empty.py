"""A FastAPI route that does nothing: the most that any service on FastAPI can answer."""

from fastapi import FastAPI

app = FastAPI()


@app.get("/similar")
async def similar(ticker: str) -> dict[str, str]:
    return {"ticker": ticker}
