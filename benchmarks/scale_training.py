"""Training on 5,000 and on 50,000 generated companies, with a tiny encoder.

    python -m benchmarks.scale_training

Each universe has ten years of prices, and twenty mentions and three edges a company.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import typer

from benchmarks.harness import peermap
from tests.checkpoints import tiny_encoder

_TRADES, _DAYS, _WORDS, _WORDS_A_TRADE = 150, 2520, 20_000, 100


def write_universe(folder: Path, count: int) -> Path:
    """Company i is in trade i % 150, which shows in its words, edges, returns and articles."""
    folder.mkdir()
    rng, trades = np.random.default_rng(0), np.arange(count) % _TRADES
    tickers = np.array([f"X{i}" for i in range(count)])
    words = np.array(["".join(word) for word in rng.choice([*"aeioubdgkmnprt"], (_WORDS, 6))])
    own = trades[:, None] * _WORDS_A_TRADE + rng.integers(_WORDS_A_TRADE, size=(count, 60))
    chosen = np.where(rng.random(own.shape) < 0.15, own, rng.integers(_WORDS, size=own.shape))
    companies = {"ticker": tickers, "name": words[own[:, 0]] + " " + tickers, "market": "US"}
    companies["description"] = [" ".join(row) + "." for row in words[chosen]]
    companies["sector"] = [f"Sector {trade % 10}" for trade in trades]
    companies["industry"] = [f"Trade {trade}" for trade in trades]
    pd.DataFrame(companies).to_parquet(folder / "companies.parquet")

    def in_one_trade(groups: int, size: int) -> np.ndarray:
        places = rng.integers(count // _TRADES, size=(groups, size))
        return tickers[places * _TRADES + rng.integers(_TRADES, size=(groups, 1))]

    edges = pd.DataFrame(in_one_trade(3 * count, 2), columns=["source", "target"])
    edges.query("source != target").drop_duplicates().to_parquet(folder / "edges.parquet")
    named = in_one_trade(5 * count, 4)
    mentions = {"article": np.repeat(np.arange(len(named)), 4), "ticker": named.ravel()}
    pd.DataFrame(mentions).to_parquet(folder / "mentions.parquet")

    moves = 0.007 * rng.standard_normal((_DAYS, 1 + _TRADES), np.float32)
    returns = 0.015 * rng.standard_normal((_DAYS, count), np.float32)
    returns += moves[:, :1] + moves[:, 1 + trades]
    dates = pd.bdate_range("2015-01-01", periods=_DAYS, name="date")
    closes = pd.DataFrame(100 * np.exp(returns.cumsum(axis=0)), dates, tickers)
    closes.reset_index().to_parquet(folder / "prices.parquet", use_dictionary=False)
    return folder


def main(small: int = 5_000, large: int = 50_000) -> None:
    usages = []
    for count in (small, large):
        with TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "encoder").mkdir()
            data, encoder = write_universe(folder / "data", count), tiny_encoder(folder / "encoder")
            usages.append(usage := peermap(folder / "home", "train", data, "--encoder", encoder))
        print(f"{count:,} companies: {usage.seconds:.0f} s, {usage.gigabytes:.1f} GB")
    time, memory = np.divide(usages[1], usages[0])
    print(
        f"{large / small:.0f} times the data takes {time:.1f}x the time, {memory:.1f}x the memory"
    )


if __name__ == "__main__":
    typer.run(main)
