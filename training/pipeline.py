"""The whole of fitting: a dataset in, everything that a release holds out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from models.arrays import Floats, unit
from models.contents import Contents
from models.errors import DataError, QueryError
from models.reader import Reader, Reading
from models.space import Space
from models.storage import save_model
from training.assembly import assemble
from training.data.returns import daily_returns
from training.dataset import Dataset
from training.devices import choose_device
from training.graph.edges import build_graph
from training.map import coordinates
from training.market import Market
from training.multimodal.fit import fit_news, fit_returns
from training.progress import console, progress, track
from training.setn.fitted import FittedSetn
from training.settings import TrainSettings
from training.views.classes import partners
from training.views.coverage import coverage_view
from training.views.returns import factor_views, market_neutral
from training.views.size import size_view
from training.views.terms import postings
from training.views.text import Text, fit_text, read_descriptions, train_setn
from training.views.view import View

_EVIDENCE_DAYS = 252  # of returns, kept for `/explain`


@dataclass(frozen=True)
class Fitted:
    contents: Contents
    frozen: Floats  # the untuned encoder's vector of each company, as a baseline
    text: tuple[Reader, FittedSetn] | None  # None for data with no description

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """As `Release.read`, with torch in the place of ONNX Runtime."""
        if self.text is None:
            raise QueryError("The data has no `description`, so no text can be read.")
        reader, setn = self.text
        return reader.read(texts, setn.encode, self.contents.space, self.contents.taxonomies)

    def save(self, folder: Path) -> None:
        self.contents.save(folder)
        if self.text:
            save_model(self.text[0], folder / "reader")
            self.text[1].export(folder / "encoder")


def fit(dataset: Dataset, settings: TrainSettings, cache: Path) -> Fitted:
    companies = dataset.companies
    edges, mentions = build_graph(dataset)
    text = _text(dataset, edges, settings, cache) if len(dataset.descriptions) else None
    gists = text.gists if text else np.zeros((len(companies), 1), dtype=np.float32)
    words, tfidf = (text.words, text.tfidf) if text else [sparse.csr_array(gists)] * 2
    links = partners(edges, len(companies))
    residuals = np.full((len(companies), _EVIDENCE_DAYS), np.nan, dtype=np.float16)

    markets = {}
    for name, listed in companies.groupby("market"):
        rows = slice(listed.index[0], listed.index[-1] + 1)
        views = {view: whole.rows(rows) for view, whole in text.views.items()} if text else {}
        views |= {"size": View.of(size_view(listed))} | _news_views(mentions, rows, settings)
        if name in dataset.prices:
            views |= _price_views(dataset.prices[str(name)], rows, settings, residuals)
        markets[str(name)] = Market(listed, gists[rows], words[rows], links[rows], views)
    heads = {name: markets[name].fit() for name in track(list(markets), "Fitting sectors")}

    space = assemble(
        companies, {name: market.views for name, market in markets.items()}, postings(tfidf)
    )
    _report_unplaced(space)
    classes = {name: market.classes for name, market in markets.items() if market.classes}
    posteriors = np.zeros(
        (len(companies), max((c.posteriors.shape[1] for c in classes.values()), default=0)),
        np.float32,
    )
    for name, fitted in classes.items():
        posteriors[space.companies.markets[name], : fitted.posteriors.shape[1]] = fitted.posteriors
    contents = Contents(
        space,
        {name: fitted.taxonomy for name, fitted in classes.items()},
        posteriors,
        coordinates(space),
        residuals,
        *(
            pa.Table.from_pandas(t, preserve_index=False)
            for t in (dataset.descriptions, edges, mentions)
        ),
    )
    if text is None:
        return Fitted(contents, gists, None)
    reader = Reader(settings.clean_text, text.vocabulary, text.model, heads)
    return Fitted(contents, text.frozen, (reader, text.setn))


def _text(dataset: Dataset, edges: pd.DataFrame, settings: TrainSettings, cache: Path) -> Text:
    descriptions = read_descriptions(dataset, settings)
    setn = train_setn(dataset, descriptions, edges, settings, cache)
    with progress("Fitting terms and meaning", 1):
        return fit_text(dataset, descriptions, setn)


def _price_views(
    closes: pd.DataFrame, rows: slice, settings: TrainSettings, recent: NDArray[np.float16]
) -> dict[str, View]:
    """Also writes the last year's residuals into `recent`."""
    returns = daily_returns(closes)
    residuals, priced = market_neutral(returns), closes.columns.to_numpy()
    recent[priced, : min(len(returns), _EVIDENCE_DAYS)] = residuals[:, -_EVIDENCE_DAYS:]
    paper = fit_returns(returns, settings.multimodal, settings.seed, choose_device(settings.device))
    return {
        name: View.scattered(vectors, priced - rows.start, rows.stop - rows.start)
        for name, vectors in (factor_views(residuals) | {"returns": unit(paper)}).items()
    }


def _news_views(mentions: pd.DataFrame, rows: slice, settings: TrainSettings) -> dict[str, View]:
    count = rows.stop - rows.start
    local = mentions.assign(company=mentions["company"] - rows.start).query(
        f"0 <= company < {count}"
    )
    if local.empty:
        return {}
    paper = fit_news(
        local, count, settings.multimodal, settings.seed, choose_device(settings.device)
    )
    return {"news": View.of(unit(paper)), "coverage": View.of(coverage_view(local, count))}


def _report_unplaced(space: Space) -> None:
    if "overall" not in space.lenses:
        raise DataError(
            "Nothing says what these companies do. Add a `description`, `sector` or `industry` "
            "column to `companies`, or a `prices` or `mentions` file."
        )
    if len(rows := np.flatnonzero(~space.lens("overall").members)):
        names = ", ".join(space.companies.key(row) for row in rows[:10].tolist())
        console.print(
            f"{len(rows):,} companies have no description, label, price or mention, and so no "
            f"peers: {names}{', ...' if len(rows) > 10 else ''}"
        )
