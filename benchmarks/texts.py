"""Texts a second over HTTP, beside sentence-transformers called directly on the same tokens.

    python -m benchmarks.texts HOME

It ends with the latency of `/similar` while `/embed` is saturated.
"""

import random
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path

import httpx
import torch
import typer
from sentence_transformers import SentenceTransformer

from benchmarks.harness import live_release, seconds, serving_peermap
from benchmarks.load import wrk
from models.descriptions import prepare

_TEXTS, _BATCH, _SHORT = 96, 32, 60


def plain_encoder(name: str) -> SentenceTransformer:
    return SentenceTransformer(name, device="cpu", model_kwargs={"dtype": torch.float32})


def passages(texts: list[str]) -> list[str]:
    """What Peermap gives its encoder."""
    return [passage for text in texts for passage in prepare(text).passages]


def _rate(send: Callable[[list[str]], object], batches: list[list[str]]) -> float:
    send(batches[0])
    return _TEXTS / seconds(lambda: [*map(send, batches)], repeats=3)


def _compare(http: httpx.Client, plain: SentenceTransformer, texts: list[str], kind: str) -> None:
    def embed(batch: list[str]) -> None:
        http.post("/embed", json={"texts": batch}).raise_for_status()

    def similar(batch: list[str]) -> None:
        http.post("/similar", json={"text": batch[0]}).raise_for_status()

    for size, routes in [(1, (embed, similar)), (_BATCH, (embed,))]:
        batches = [texts[start : start + size] for start in range(0, _TEXTS, size)]
        theirs = _rate(plain.encode, [*map(passages, batches)])
        for route in routes:
            ours = _rate(route, batches)
            print(
                f"POST /{route.__name__:8} {size:2} {kind:12} {ours:5.0f}/s, "
                f"sentence-transformers {theirs:4.0f}/s: {ours / theirs:.2f}x"
            )


def _under_saturation(http: httpx.Client, texts: list[str], tickers: list[str]) -> None:
    stop = threading.Event()

    def flood(_: int) -> None:
        while not stop.is_set():
            http.post("/embed", json={"texts": [next(endless) for _ in range(8)]})

    endless = cycle(texts)
    search = partial(wrk, http, [f"/similar?ticker={ticker}" for ticker in tickers], 8, 4)
    idle = search()
    with ThreadPoolExecutor(8) as clients:
        clients.map(flood, range(8))
        try:
            busy = search()
        finally:
            stop.set()
    print(f"/similar alone          {idle}")
    print(f"/similar beside /embed  {busy}: p99 is {busy.p99 / idle.p99:.1f}x")


def main(home: Path) -> None:
    release = live_release(home)
    plain = plain_encoder(str(release.manifest.settings["encoder"]))
    texts = random.Random(0).sample(release.contents.descriptions["text"].to_pylist(), _TEXTS)
    with serving_peermap(home, workers=1) as server:
        _compare(server.http, plain, [text[-_SHORT:] for text in texts], "phrases")
        _compare(server.http, plain, texts, "descriptions")
        _under_saturation(server.http, texts, release.companies.table["ticker"].to_pylist())


if __name__ == "__main__":
    typer.run(main)
