import io

import numpy as np
import pandas as pd
import pytest

from models.errors import DataError
from training.data.returns import daily_returns, find_jumps

WIDE = "date,130A,7203\n2024-01-04,10,2500\n2024-01-05,11,2600\n"
FORMS = {
    "long, newest first": "日付,コード,終値\n2024/1/5,7203,2600\n2024/1/5,130A,11\n"
    "2024/1/4,7203,2500\n2024/1/4,130A,10\n2024/1/4,130A,10\n",
    "J-Quants": "Date,Code,C,AdjC\n2024-01-04,130A0,20,10\n2024-01-05,130A0,11,11\n"
    "2024-01-04,72030,2500,2500\n2024-01-05,72030,2600,2600\n",
    "yfinance": "Price,Close,Close,Open,Open\nTicker,130A.T,7203.T,130A.T,7203.T\nDate,,,,\n"
    "2024-01-04,10,2500,1,1\n2024-01-05,11,2600,1,1\n",
    "yfinance by ticker": "Ticker,7203.T,7203.T,130A.T,130A.T\n"
    "Price,Close,Adj Close,Close,Adj Close\nDate,,,,\n"
    "2024-01-04,1,2500,1,10\n2024-01-05,1,2600,1,11\n",
    "unnamed index": WIDE.removeprefix("date"),
    "two files joined": WIDE + WIDE,
    "a row a company": "date,130A,7203\n2024-01-04,10,\n2024-01-04,,2500\n2024-01-05,11,2600\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_layout_gives_the_same_closes(read, form):
    closes = read(prices=FORMS[form]).prices["JP"]
    assert closes.to_dict("list") == {1: [10, 11], 2: [2500, 2600]}
    pd.testing.assert_frame_equal(closes, read(prices=WIDE).prices["JP"])


@pytest.mark.parametrize(("suffix", "save"), [("parquet", "to_parquet"), ("xlsx", "to_excel")])
def test_a_download_saved_in_another_format(read, suffix, save):
    levels = [["Close", "Volume"], ["130A.T", "7203.T"]]
    columns = pd.MultiIndex.from_product(levels, names=["Price", "Ticker"])
    days = pd.DatetimeIndex(["2024-01-04"], name="Date")
    getattr(pd.DataFrame([[10.0, 2500.0, 9, 9]], days, columns), save)(saved := io.BytesIO())
    closes = read({f"prices.{suffix}": saved.getvalue()}).prices["JP"]
    assert closes.to_dict("list") == {1: [10], 2: [2500]}


def test_tickers_that_look_like_headers(read):
    tickers = ["OPEN", "HIGH", "LOW", "CODE", "DATE", *(f"X{n}" for n in range(100))]
    dataset = read(
        companies="ticker,name\n" + "".join(f"{ticker},{ticker}\n" for ticker in tickers),
        prices=f"date,{','.join(tickers)}\n2024-01-04{',1' * len(tickers)}\n",
    )
    assert dataset.prices["US"].shape == (1, 105)


@pytest.mark.parametrize(
    ("prices", "message"),
    [
        (WIDE + "2024-01-04,10,2501\n", "row 4: 7203 has another close for 2024-01-04 in row 2"),
        ("date,NA,NA.O\n2024-01-04,1,2\n", "in another column"),
        ("date,ticker,close\n2024-01-04,NA,1\n2024-01-04,NA,2\n", "row 3: NA has another close"),
        ("date,NA\n03/04/2024,1\n04/04/2024,1\n", r"prices.csv, row 2: '03/04/2024' may be"),
        ("date,NA,TRUE\n2024-01-04,1,2\n2024-01-05,1,x\n", "row 3: 'x' is not a number"),
        ("Date,Open,Close\n2024-01-04,1,2\n", "does not say whose prices"),
    ],
)
def test_doubtful_prices_are_refused(read, prices, message):
    with pytest.raises(DataError, match=message):
        read(prices=prices)


def test_each_market_has_its_own_days_and_what_is_left_out_is_noted(read):
    dataset = read(
        prices="date,7203,NA,GONE\n2024-01-03,,1,1\n2024-01-04,5,0,1\n2024-01-05,6,2,1\n"
    )
    assert {market: list(closes.index.day) for market, closes in dataset.prices.items()} == {
        "JP": [4, 5],
        "US": [3, 5],
    }
    assert [note.rpartition(": ")[2] for note in dataset.notes] == ["GONE", "NA"]


def test_a_stray_quote_makes_no_trading_day(read):
    tickers = [str(code) for code in range(1301, 1321)]
    dataset = read(
        companies="ticker,name\n" + "".join(f"{ticker},{ticker}\n" for ticker in tickers),
        prices=f"date,{','.join(tickers)}\n2024-01-05{',1' * 20}\n2024-01-08,1\n"
        f"2024-01-09{',1' * 20}\n",
    )
    assert list(dataset.prices["JP"].index.day) == [5, 9]


def test_fetched_closes_continue_the_user_s_at_their_level(read):
    fetched = "date,7203\n2024-01-05,1300\n2024-01-09,1350\n"
    closes = read({"prices.yahoo.csv": fetched}, prices=WIDE).prices["JP"]
    assert closes[2].tolist() == [2500, 2600, 2700]


def test_splits_bad_ticks_and_gaps_give_no_return():
    closes = pd.DataFrame(
        {
            0: [100, 110, 110, 88],
            1: [300, 300, 200, 200],
            2: [10, 1000, 10, 10],
            3: [10, np.nan, 10, 10],
        },
        pd.bdate_range("2024-01-01", periods=4),
    )
    expected = [[0.1, 0, -0.2], [0, np.nan, 0], [np.nan, np.nan, 0], [np.nan, np.nan, 0]]
    np.testing.assert_allclose(daily_returns(closes).T, expected, atol=1e-6)
    assert find_jumps(closes)["company"].tolist() == [2, 2, 1]
