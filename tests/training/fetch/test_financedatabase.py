import bz2

import pandas as pd
import pytest

from training.data.folder import read_companies, read_dataset
from training.fetch.service import FetchError

PATH = "/JerBouma/FinanceDatabase/main/compression/equities.bz2"
LISTINGS = [
    ("NA", "Nail Inc. Class A Common Stock", "Nail Inc. makes nails.", "NMS"),
    ("NA-PB", "Nail Inc.", "Nail Inc. makes nails.", "NYQ"),
    ("NAILW", "Nail Inc.", "Nail Inc. makes nails.", "NMS"),
    ("NAN", "Nail Inc. 6.5% Notes due 2030", "Nail Inc. makes nails.", "NYQ"),
    ("NA.F", "Nail Inc.", "Nail Inc. makes nails.", "FRA"),
    ("PFB", "Preferred Bank", "Preferred Bank lends to shops.", "NMS"),
    ("VOID", "Void Corp.", "Void Corp. is a blank check company.", "NCM"),
    ("MUNI", "Muni Trust", "Muni Trust is a closed-ended fixed income mutual fund.", "NYQ"),
    ("SELL", "Seller Inc.", "Seller Inc. is a manager of closed-end funds.", "NYQ"),
    ("OLD", "Old Inc.", "Old Inc. made clocks.", "NYQ"),
    ("130A.T", "Otsu Co., Ltd.", "Otsu develops drugs.", "JPX"),
    ("8001.T", "Hei Investment Corporation", "Hei owns offices.", "JPX"),
]


@pytest.fixture(autouse=True)
def database(server, monkeypatch, tmp_path):
    monkeypatch.setenv("FINANCEDATABASE_CACHE_DIR", str(tmp_path / "library"))
    equities = pd.DataFrame(LISTINGS, columns=["symbol", "name", "summary", "exchange"]).assign(
        sector="Industrials",
        industry="Machinery",
        currency="USD",
        country="United States",
        market_cap="Small Cap",
        isin=None,
        delisted=lambda rows: rows["symbol"] == "OLD",
    )
    server.replies[PATH] = bz2.compress(equities.to_csv(index=False).encode())


def test_a_market_has_its_listed_companies_and_nothing_else(server, fetch, data):
    server.replies[PATH] = [503, server.replies[PATH][:99], server.replies[PATH]]
    assert "personal use" in fetch("financedatabase", "--market", "us")
    dataset = read_dataset([data])
    assert dataset.companies[["ticker", "name", "industry"]].to_numpy().tolist() == [
        ["NA", "Nail Inc.", "Machinery"],
        ["PFB", "Preferred Bank", "Machinery"],
        ["SELL", "Seller Inc.", "Machinery"],
    ]
    assert dataset.descriptions["text"][0] == "Nail Inc. makes nails."


def test_markets_add_up_from_one_download(server, fetch, data):
    for market in ["JP", "FRA", "JP"]:
        fetch("financedatabase", "--market", market)
    companies = read_companies(data)
    assert companies["ticker"].tolist() == ["NA.F", "130A"] and companies["active"].all()
    assert server.paths.count(PATH) == 1


def test_the_market_defaults_to_the_folders(fetch, data):
    with pytest.raises(FetchError, match="--market US"):
        fetch("financedatabase")
    (data / "companies.csv").write_text("ticker,name,description\n130A,乙,薬を作る。\n", "utf-8")
    fetch("financedatabase")
    texts = read_dataset([data]).descriptions["text"].tolist()
    assert texts == ["薬を作る。", "Otsu develops drugs."]


def test_an_unknown_market_lists_the_known_ones(fetch):
    with pytest.raises(FetchError, match="FRA, JPX"):
        fetch("financedatabase", "--market", "moon")
