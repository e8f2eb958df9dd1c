import pytest


def best(scores, without=(), sign=1):
    twins = {"US:TM", "US:BRK-B"}  # each ties with an earlier listing of its issuer
    return sorted(scores.keys() - {*twins, *without}, key=lambda key: -sign * scores[key])


@pytest.mark.parametrize("k", [1, 10, 300])
def test_peers_equal_brute_force(api, scores, k):
    expected = scores("NVDA")
    results = api.ask("/similar", ticker="NVDA", k=k)["results"]
    for row in results:
        assert row["score"] == pytest.approx(expected[row["key"]], abs=2e-6)
    listed = [row["key"] for row in results if "Toyota" not in (row["name_en"] or row["name"])]
    assert listed == best(expected, ["US:NVDA", "JP:7203", "JP:6201"])[: len(listed)]
    assert len(results) == k
    assert [row["percentile"] for row in results] == sorted(
        (r["percentile"] for r in results), reverse=True
    )


def test_rows_are_one_an_issuer_never_its_own_never_inactive(api):
    keys = set(api.keys("/similar", ticker="7203", k=1000))
    assert not keys & {"JP:7203", "US:TM", "JP:9999", "US:BRK-B"}
    assert "US:BRK-A" in keys


def test_least_similar_come_from_the_other_end(api, scores):
    expected = scores("NVDA", "business")
    farthest = best(expected, sign=-1)
    query = {"ticker": "NVDA", "by": "business", "order": "least"}
    assert api.keys("/similar", **query) == farthest[:10]
    positive = [key for key in farthest if expected[key] >= 0]
    assert api.keys("/similar", **query, min_score=0) == positive[:10]


def test_many_tickers_give_each_ones_own_list(api):
    results = api.ask("/similar", ticker=["7203,NVDA", "Tesla, Inc."], k=3)["results"]
    for key in ("JP:7203", "US:NVDA", "US:TSLA"):
        alone = api.ask("/similar", ticker=key, k=3)["results"]
        assert [r for r in results if r["peer_of"] == key] == [r | {"peer_of": key} for r in alone]


def test_a_lens_without_data_is_refused_with_what_it_needs(api):
    assert "`mentions` or `news`" in api.refusal("/similar", ticker="F", by="news")["detail"]
    assert "`prices`" in api.refusal("/similar", ticker="NEW", by="returns")["detail"]
    assert "overall, business" in api.refusal("/similar", ticker="F", by="buisness")["detail"]


def test_a_portfolios_peers_have_the_weighted_mean_score(api, scores):
    ford, nvidia = scores("F", "business"), scores("NVDA", "business")
    mean = {key: 0.75 * ford[key] + 0.25 * nvidia[key] for key in ford}
    for order, sign in (("most", 1), ("least", -1)):
        body = {"holding": ["F", "NVDA"], "weight": [300, 100], "by": "business", "order": order}
        results = api.submit("/portfolio/peers", **body)["results"]
        assert [row["key"] for row in results] == best(mean, ["US:F", "US:NVDA"], sign)[:10]
        assert results[0]["score"] == pytest.approx(mean[results[0]["key"]], abs=2e-6)


def test_substitutes_are_peers_at_home_that_are_not_owned(api):
    peers = api.keys("/similar", ticker="F", market="US", k=1000)
    body = {"ticker": "F", "holding": [peers[0], "BRK.B"], "k": 1000}
    results = {row["key"]: row for row in api.submit("/portfolio/substitutes", **body)["results"]}
    assert [*results] == [key for key in peers[1:] if key != "US:BRK-A"]
    assert results["US:TSLA"]["return_correlation"] == 1
    assert results["US:NEW"]["return_correlation"] is None


def test_a_theme_leaves_out_its_seeds_and_what_is_avoided(api):
    keys = set(api.keys("/theme", seed="TM,BRK.B", avoid="NVDA", k=1000))
    assert len(keys) > 400
    assert not keys & {"US:TM", "JP:7203", "US:BRK-A", "US:BRK-B", "US:NVDA"}


def test_seed_weights_steer_a_theme(api):
    def overlap(weights, seed):
        theme = api.keys("/theme", seed="F,NVDA", weight=weights, k=20)
        return len(set(theme) & set(api.keys("/similar", ticker=seed, k=20)))

    assert overlap("9,1", "F") > overlap("1,9", "F")
    assert overlap("1,9", "NVDA") > overlap("9,1", "NVDA")


def test_a_theme_is_the_same_by_get_and_by_post(api):
    query = {"seed": ["F", "NVDA"], "weight": [2, 1], "sector": "Banks", "reasons": True}
    theme = api.submit("/theme", **query)
    assert theme == api.ask("/theme", **query)
    assert {row["nearest_seed"] for row in theme["results"]} <= {"US:F", "US:NVDA"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({}, "needs a `seed`"),
        ({"seed": "F,NVDA", "weight": "1"}, "2, not 1"),
        ({"seed": "F", "avoid": "F"}, "both a seed"),
        ({"seed": ","}, "names no company"),
        ({"seed": ",".join(["F"] * 201)}, "the limit is 200"),
    ],
)
def test_a_theme_that_makes_no_sense_is_refused(api, query, cause):
    assert cause in api.refusal("/theme", **query)["detail"]
