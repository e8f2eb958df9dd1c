import pytest


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({"market": "jp"}, lambda row: row["market"] == "JP"),
        ({"sector": "banks,銀行"}, lambda row: row["sector"] in ("Banks", "銀行")),
        ({"sector": "Oil, Gas & Coal"}, lambda row: row["sector"] == "Oil, Gas & Coal"),
        ({"exclude_sector": ["Autos", "電機"]}, lambda row: row["sector"] not in ("Autos", "電機")),
        (
            {"currency": "USD", "min_market_cap": 100, "max_market_cap": 500},
            lambda row: row["currency"] == "USD" and 100 <= (row["market_cap"] or 0) <= 500,
        ),
    ],
)
@pytest.mark.parametrize(("path", "start"), [("/similar", "ticker"), ("/theme", "seed")])
def test_a_filtered_list_is_the_whole_list_filtered(api, path, start, filters, passes):
    query = {start: "7203", "exclude": "BRK.B"}  # whose listings are in different sectors
    everyone = api.ask(path, k=1000, **query)["results"]
    passing = [row["key"] for row in everyone if passes(row)]
    reply = api.ask(path, k=50, **query, **filters)
    assert [row["key"] for row in reply["results"]] == passing[:50]
    assert sum(reply["removed"].values()) == len(everyone) + 2 - len(passing)


def test_exclude_leaves_out_every_listing_of_the_issuer(api):
    reply = api.ask("/similar", ticker="F", exclude="TM", k=1000)
    assert not {"US:TM", "JP:7203"} & {row["key"] for row in reply["results"]}
    assert reply["removed"] == {"exclude": 2}


def test_min_score_cuts_the_list_and_counts(api):
    results = api.ask("/similar", ticker="F")["results"]
    reply = api.ask("/similar", ticker="F", min_score=results[3]["score"])
    assert (reply["results"], reply["removed"]) == (results[:4], {"min_score": 6})


def test_a_bound_never_compares_yen_with_dollars(api):
    assert "JPY, USD" in api.refusal("/similar", ticker="F", min_market_cap=5)["detail"]
    assert api.keys("/similar", ticker="F", min_market_cap=5, by="returns")  # dollars only
    assert api.keys("/similar", ticker="F", min_market_cap=1e6, market="JP") == ["JP:7203"]


def test_an_unknown_amount_is_counted_and_not_taken_as_zero(api):
    reply = api.ask("/similar", ticker="7203", max_market_cap=0, market="JP")
    assert (reply["results"], reply["removed"]["unknown_market_cap"]) == ([], 1)
    assert "no `traded_value`" in api.refusal("/map", min_traded_value=1)["detail"]


def test_a_misspelt_value_is_refused_with_the_valid_ones(api):
    problem = api.refusal("/similar", ticker="F", sector="Bank")
    assert "Did you mean 'Banks'?" in problem["detail"]
    offered = api.ask("/releases/live")["by_market"].values()
    assert problem["valid"] == sorted(s for market in offered for s in market["filters"]["sector"])
    assert "no `segment` column" in api.refusal("/similar", ticker="F", segment="Prime")["detail"]
