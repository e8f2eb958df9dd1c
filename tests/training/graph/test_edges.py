import os
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from training.data.folder import read_dataset
from training.graph.causal import causal_edges
from training.graph.co_mentions import co_mention_edges
from training.graph.edges import build_graph
from training.graph.links import EDGES_PER_COMPANY

SAMPLE = Path(__file__).parents[3] / "training" / "sample"


def chains(*texts):
    return causal_edges(pd.DataFrame({"company": range(len(texts)), "text": texts}))


@pytest.mark.parametrize(
    ("first", "second", "effect", "cause"),
    [
        (
            "猛暑により小麦の価格が上昇した。",
            "小麦価格の上昇を受け、パンの販売が減少した。",
            "小麦の価格が上昇した",
            "小麦価格の上昇",
        ),
        (
            "Wheat prices rose due to a drought.",
            "Bread sales fell because of higher wheat prices.",
            "Wheat prices rose",
            "higher wheat prices",
        ),
    ],
)
def test_an_edge_runs_from_the_effect_to_the_cause_and_keeps_both(first, second, effect, cause):
    edges = chains(first, "新作の発売によりゲームが好調だった。", second)
    assert edges.drop(columns="weight").to_numpy().tolist() == [[0, 2, effect, cause]]


@pytest.mark.parametrize(
    "boilerplate",
    [
        "円安により物価が上昇した。物価の上昇により個人消費が低迷した。",
        "社債の償還により現金が減少した。現金の減少により流動資産が減少した。",
        "Inflation rose due to wage growth. Demand fell due to inflation.",
        "該当事項はありません。",
    ],
)
def test_boilerplate_joins_nobody(boilerplate):
    assert chains(*[boilerplate] * 3).empty


def test_a_subject_that_everyone_cites_joins_nobody_though_no_list_has_it():
    text = "Locust swarms grew due to rain. Sales fell due to locust swarms."
    assert not chains(*[text] * 3).empty
    assert chains(*[text] * 30).empty


def test_a_company_gets_few_edges_and_none_from_itself():
    edges = chains(*["Wheat prices rose due to rain. Sales fell due to wheat prices."] * 9)
    assert edges.groupby("target").size().max() == EDGES_PER_COMPANY
    assert (edges["source"] != edges["target"]).all()


def test_co_mentions_need_repeats_and_ignore_round_ups():
    pairs = [*product([0, 1], [0, 1]), (2, 0), (2, 2), *product([3, 4], range(20))]
    edges = co_mention_edges(pd.DataFrame(pairs, columns=["article", "company"]), 20)
    assert edges[["source", "target"]].to_numpy().tolist() == [[0, 1], [1, 0]]
    assert edges["weight"].tolist() == pytest.approx([2 / 6**0.5] * 2)


def test_the_graph_adds_what_it_finds_to_what_the_user_gave(tmp_path):
    tables = {
        "companies": "ticker,name\nAAA,Wheatco\nBBB,Breadco\nCCC,Ovenco",
        "edges": "source,target,kind\nCCC,BBB,customer",
        "mentions": "article,ticker\n0,AAA\n0,CCC",
        "news": "text\nWheatco (AAA.N) met Ovenco.",
        "reports": "ticker,text\nAAA,Wheat rose due to rain.\nBBB,Sales fell due to wheat.",
    }
    for name, content in tables.items():
        (tmp_path / f"{name}.csv").write_text(content)
    edges, mentions = build_graph(read_dataset([tmp_path]))
    assert edges[["source", "target", "kind"]].to_numpy().tolist() == [
        [2, 1, "customer"],
        [0, 1, "causal"],
        [0, 2, "co_mention"],
        [2, 0, "co_mention"],
    ]
    assert mentions.to_numpy().tolist() == [[0, 0], [0, 2], [1, 0], [1, 2]]


def test_the_sample_reads_whole_and_has_only_its_own_edges():
    dataset = read_dataset([SAMPLE])
    edges, mentions = build_graph(dataset)
    assert len(dataset.companies) == len(pd.read_csv(SAMPLE / "companies.csv"))
    assert len(edges) == len(pd.read_csv(SAMPLE / "edges.csv"))
    assert mentions.empty


@pytest.mark.skipif("PEERMAP_TEST_DATA" not in os.environ, reason="needs real data")
def test_real_chains_stay_within_a_sector_far_more_often_than_chance():
    dataset = read_dataset([Path(os.environ["PEERMAP_TEST_DATA"]) / "jp"])
    edges, sectors = causal_edges(dataset.reports), dataset.companies["sector"]
    chance = (sectors[dataset.reports["company"]].value_counts(normalize=True) ** 2).sum()
    same = sectors.to_numpy()[edges["source"]] == sectors.to_numpy()[edges["target"]]
    assert same.mean() > 3 * chance
