import pytest

from training.graph.pairs import causal_pairs


@pytest.mark.parametrize(
    ("text", "cause", "effect"),
    [
        ("猛暑により飲料の販売が伸びた。", "猛暑", "飲料の販売が伸びた"),
        ("受注は、工場の新設を背景に増加した。", "工場の新設", "受注は、増加した"),
        ("減収となったのは、暖冬のためだ。", "暖冬", "減収となったのは"),
        ("客数は減った。長雨が響いた。", "長雨", "客数は減った"),
        ("客数は減った。これは主に長雨によるものです。", "長雨", "客数は減った"),
        ("小麦が高騰した。このためパンの販売は減った。", "小麦が高騰した", "パンの販売は減った"),
        ("猛暑に伴う電力需要の増加が続いた。", "猛暑", "電力需要の増加"),
        ("雪が少なかったため、タイヤが減少した。", "雪が少なかった", "タイヤが減少した"),
        ("輸出は減ったものの、猛暑により飲料が伸びた。", "猛暑", "飲料が伸びた"),
        ("Tire sales fell primarily due to a mild winter.", "a mild winter", "Tire sales fell"),
        ("Because of the drought, corn prices rose.", "the drought", "corn prices rose"),
        ("A drought led to higher corn prices.", "A drought", "higher corn prices"),
        ("Corn prices rose. As a result, feed sales fell.", "Corn prices rose", "feed sales fell"),
        ("Feed sales fell. This was due to a drought.", "a drought", "Feed sales fell"),
        ("Sales grew due to tires, partly offset by hoses.", "tires", "Sales grew"),
    ],
)
def test_each_shape_is_cut_at_its_clue(text, cause, effect):
    assert causal_pairs(text) == [(cause, effect)]


@pytest.mark.parametrize(
    "text",
    [
        "販売を拡大するため、店舗を増やした。",
        "費用は定額法により計算している。",
        "それにより販売が増えた。",
        "地震により生産が減少する可能性があります。",
        "飲料事業\nこのため販売は減った。",
        "Sales may fall due to a drought.",
        "The notes are due to mature in May.",
    ],
)
def test_purposes_methods_pointers_and_risks_are_not_causes(text):
    assert causal_pairs(text) == []
