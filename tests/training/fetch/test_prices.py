import os
from datetime import date, timedelta

import pandas as pd
import pytest
import yfinance
from yfinance.data import YfData

from training.data.folder import read_dataset
from training.fetch.service import FetchError

DAYS = pd.bdate_range(end=date.today() - timedelta(days=7), periods=3)
TOKYO = "/v8/finance/chart/130A.T"
NEW_YORK = "/v8/finance/chart/KTL-B"
UNKNOWN = {"chart": {"result": None, "error": {"code": "Not Found", "description": "No data"}}}


def chart(zone, adjusted):
    opens = (DAYS + pd.Timedelta(hours=9, minutes=30)).tz_localize(zone)
    bars = {name: [100.0, 101.0, 102.0] for name in ("open", "high", "low", "close")}
    result = {
        "meta": {
            "instrumentType": "EQUITY",
            "exchangeTimezoneName": zone,
            "currency": "USD",
            "validRanges": ["1d"],
        },
        "timestamp": [int(moment.timestamp()) for moment in opens],
        "indicators": {
            "quote": [bars | {"volume": [10] * 3}],
            "adjclose": [{"adjclose": adjusted}],
        },
    }
    return {"chart": {"result": [result], "error": None}}


@pytest.fixture(autouse=True)
def yahoo(server, data, tmp_path):
    assert not yfinance._http.HAS_CURL_CFFI, "libcurl would reach Yahoo itself"
    yfinance.set_tz_cache_location(str(tmp_path / "library"))
    YfData.cache_get.cache_clear()
    data.mkdir()
    (data / "companies.csv").write_text("ticker,name\n130A,Otsu\nKTL.B,Kettle\n")
    quotes = [{"symbol": "KTL-B", "marketCap": 5e9, "currency": "USD"}]
    server.replies |= {
        "/v1/test/getcrumb": b"crumb",
        "/v7/finance/quote": {"quoteResponse": {"result": quotes}},
        TOKYO: chart("Asia/Tokyo", [50.0, 51.0, 52.0]),
        NEW_YORK: chart("America/New_York", [90.0, 91.0, 92.0]),
    }


def closes(data, market):
    return read_dataset([data]).prices[market].iloc[:, 0]


def test_closes_are_adjusted_and_dated_by_their_own_exchange(fetch, data):
    assert "personal use" in fetch("prices")
    assert closes(data, "JP").to_dict() == dict(zip(DAYS, [50, 51, 52], strict=True))
    assert closes(data, "US").to_dict() == dict(zip(DAYS, [90, 91, 92], strict=True))
    kettle = read_dataset([data]).companies.iloc[1]
    assert (kettle["market_cap"], kettle["traded_value"], kettle["currency"]) == (5e9, 910, "USD")


@pytest.mark.parametrize("reply", [UNKNOWN, (404, UNKNOWN)])
def test_an_unknown_ticker_is_reported_and_the_rest_fetched(server, fetch, data, reply):
    server.replies[TOKYO] = reply
    assert "no prices: 130A.T" in fetch("prices")
    assert list(read_dataset([data]).prices) == ["US"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_refusal_is_no_delisting_and_the_fetch_resumes(server, fetch, data, status):
    working, server.replies[NEW_YORK] = server.replies[NEW_YORK], status
    with pytest.raises(FetchError, match="resumes"):
        fetch("prices")
    assert list(read_dataset([data]).prices) == ["JP"]
    server.replies[NEW_YORK] = [status, status, working]
    server.paths.clear()
    fetch("prices")
    assert TOKYO not in server.paths and len(closes(data, "US")) == 3


def test_the_next_days_fetch_replaces_closes_that_a_split_has_changed(server, fetch, data):
    fetch("prices")
    for path in data.glob(".fetch/yahoo/histories/*"):
        os.utime(path, (0, 0))
    YfData.cache_get.cache_clear()
    server.replies[NEW_YORK] = chart("America/New_York", [45.0, 45.5, 46.0])
    fetch("prices")
    assert closes(data, "US").tolist() == [45, 45.5, 46]


def test_an_empty_folder_says_what_to_fetch_first(fetch, data):
    (data / "companies.csv").unlink()
    with pytest.raises(FetchError, match="no companies to price"):
        fetch("prices")
