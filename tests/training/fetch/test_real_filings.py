import os
from pathlib import Path

import pytest

from training.data.folder import read_dataset


@pytest.mark.skipif("PEERMAP_TEST_DATA" not in os.environ, reason="needs real filings")
def test_files_as_delivered_make_a_data_folder(fetch, data):
    for source in ("jpx", "edinet", "edgar"):
        fetch(source, "--from", Path(os.environ["PEERMAP_TEST_DATA"], "filings", source))
    dataset = read_dataset([data])
    tickers = dataset.companies["ticker"]
    texts = dict(
        zip(tickers[dataset.descriptions["company"]], dataset.descriptions["text"], strict=True)
    )
    assert "ブレーキ" in texts["7277"] and "accelerated computing" in texts["NVDA"][:100]
    assert "AAPL" not in texts  # the file named for Apple is another company's
    assert not any("【" in text[:20] or "\t" in text for text in texts.values())
    customers = dataset.edges.query("kind == 'major_customer'")
    assert set(tickers[customers["target"]]) == {"7202", "7205"}
