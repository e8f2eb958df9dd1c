"""All of `peermap train`, beside one pass of sentence-transformers; then a retrain.

    python -m benchmarks.train DATA HOME

HOME must be new. The first run lacks the last month of prices, and 1% of its descriptions are cut
in half. The second has the data as it is, and leaves its release live.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import typer

from app.releases.diff import diff
from benchmarks.alternatives import embeddings
from benchmarks.harness import live_release, peermap, seconds
from benchmarks.texts import passages

_MONTH = 21  # trading days


def _a_month_earlier(data: Path, folder: Path) -> Path:
    shutil.copytree(data, folder, copy_function=shutil.copyfile)
    companies = pd.read_parquet(folder / "companies.parquet")
    changed = companies.sample(frac=0.01, random_state=0).filter(regex="^description(_..)?$")
    companies.update(changed.map(lambda text: text[: len(text) // 2], na_action="ignore"))
    companies.to_parquet(folder / "companies.parquet")
    if (prices := folder / "prices.parquet").exists():
        pd.read_parquet(prices)[:-_MONTH].to_parquet(prices)
    return folder


def main(data: Path, home: Path, plain: bool = True) -> None:
    """DATA has `companies` and any `prices` as Parquet, the latter with a column a ticker."""
    home.mkdir(parents=True)
    with TemporaryDirectory() as folder:
        first = peermap(home, "train", _a_month_earlier(data, Path(folder) / "data"))
    before = live_release(home)
    second = peermap(home, "train", data)
    after = live_release(home)
    print(f"First run: {first.seconds:.0f} s, {first.gigabytes:.1f} GB")
    print(f"Retrain: {second.seconds:.0f} s, {second.seconds / first.seconds:.2f} of the first")
    for lens in after.space.lenses:
        print(f"  by={lens} keeps {diff(before, after, lens).kept:.1%} of the top ten")
    if plain:
        encoder = embeddings.encoder(str(after.manifest.settings["encoder"]))
        texts = [*dict.fromkeys(passages(after.contents.descriptions["text"].to_pylist()))]
        theirs = seconds(lambda: encoder.encode(texts, batch_size=8))
        print(f"sentence-transformers: {theirs:.0f} s; training takes {first.seconds / theirs:.2f}")


if __name__ == "__main__":
    typer.run(main)
