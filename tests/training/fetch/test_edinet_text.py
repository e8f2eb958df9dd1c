import pytest

from training.fetch.edinet import prose
from training.fetch.edinet.counterparties import Register
from training.fetch.edinet.customers import main_customers


def test_a_description_keeps_the_business_and_loses_the_boilerplate():
    block = (
        "３【事業の内容】\n　当社は花を育てております。なお、当社は特定上場会社等に該当します。\n"
        "セグメントの名称\t会社名\t事業内容\n園芸事業\t㈱甲園\t苗の生産\n㈱乙園\t苗の生産\n"
        "事業の系統図は次のとおりであります。"
    )
    assert prose.description(block) == "当社は花を育てております。\n園芸事業：苗の生産"


def test_a_table_whose_cells_ran_together_is_left_out():
    table = "区分子会社" + "園芸事業甲園㈱乙園㈱［韓国］" * 12
    assert prose.description(f"花を育てております。{table}") == "花を育てております。"


def test_customers_are_found_in_cells_that_ran_together():
    discussion = (
        "相手先別の販売実績です。相手先金額割合（％）甲電機㈱1,20024.01,50027.5乙㈱60012.0－－"
    )
    note = "顧客の名称売上高関連するセグメント名甲電機㈱1,500部品㈱丙商事900部品"
    assert main_customers(discussion, [note]) == {"甲電機(株)": 0.1, "(株)丙商事": 0.1}


def test_of_two_years_side_by_side_the_later_counts():
    table = "相手先別の販売実績\n甲電機㈱\t900\t20.0\t乙㈱\t800\t15.5"
    assert main_customers(table, []) == {"乙(株)": 0.155}


def test_suppliers_are_not_customers():
    assert not main_customers("相手先別の仕入実績です。\n相手先\t割合\n甲電機㈱\t30.0", [])


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("㈱アルファ", "1111"),
        ("アルファ 株式会社（注）１", "2222"),
        ("アルファ", None),
        ("有限会社ベータ", None),
        ("ベータ九州㈱", None),
        ("ﾍﾞｰﾀ(株)※2", "3333"),
    ],
)
def test_a_name_resolves_only_when_it_is_certain(name, code):
    names = {"株式会社アルファ": "1111", "アルファ株式会社": "2222", "ベータ": "3333"}
    assert Register(names.items()).code(name) == code
