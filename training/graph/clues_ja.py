"""Cause and effect in Japanese reports, cut at clue expressions (after Sakaji).

Spans end at clause boundaries found by their particles, where Sakaji parses dependencies.
"""

import re
from collections.abc import Iterator

_ETC = r"(?:こと)?(?:など|等)?"
# ため after a plain verb or a noun gives a purpose; after a past or a state it gives a cause.
_INSIDE = re.compile(
    rf"{_ETC}(?:(?P<before_noun>に(?:伴う|ともなう|よる(?!と|も)|支えられた|牽引された)"
    r"|を(?:背景とした|背景とする|受けた))"
    r"|を(?:背景|主因|きっかけ|要因)(?:に|として)|を受け(?:て|(?=、))|を反映し(?:て|(?=、))"
    r"|に(?:伴い|ともない|伴って|も?より|よって|支えられて?|牽引されて?)|の影響(?:で|から|もあり)"
    r"|[がも](?:響き|(?:影響|寄与|奏功|貢献|牽引)し(?:て|(?=、)))|こと(?:など|等)?(?:から|で(?!あ|す))"
    r"|(?:(?<=[たい])|(?<=[いあ]る))ため(?!の)に?)、?"
)
_ENDING = re.compile(
    rf"{_ETC}(?:[がも](?:響いた|響きました|(?:影響|寄与)(?:した|しました|いたしました))"
    r"|によ(?:る(?:もの)?|ります|っております)|(?:の|(?<=た))ため|が(?:主な|主たる)?(?:要因|原因|主因))"
    r"(?:です|だ|である|であります)?$"
)
_OPENING = re.compile(r"(?:[こそ]のため|[こそ]の結果|これにより|これに伴い)、?")
_CLAUSE_END = re.compile(
    r"(?:ものの|(?<=[たすんる])が(?=、)|一方で?(?=、)|反面|(?:ほか|また|なか|ており)(?=、))、?"
    r"|(?:(?<=[一-鿿]し)|(?<=となり)|(?<=が進み)|(?<=が続き))(?<!影響し)(?<!寄与し)(?<!奏功し)"
    r"(?<!貢献し)(?<!牽引し)(?<!反映し)(?<![対比関]し)、"
)
_TOPIC = re.compile(r".{1,80}は(?:、|(?![じずっ]))")
_SCENE = re.compile(r"[でて]は、?$")
_CONNECTIVE = re.compile(
    r"^(?:[、・)\s]|(?:また|なお|さらに|しかし(?:ながら)?|加えて|主に|主として|特に|その後|[こそ]の結果)、?)+"
)
_NOUN_END = re.compile(r"[、がはをもで]|に(?:加え|対)")
_POINTER = re.compile(r"(?:これら?|それら?|[こそ]の|以上|上記|前述)[^、]{0,10}|.?")
_POINTS_BACK = re.compile(r"(?:これ|それ|[こそ]の.{0,8}|主な.{0,6})は、?|")
# により also marks a means or a method. What is caused, in a report, is a change.
_CHANGE = re.compile(
    r"増|減|上昇|低下|下落|高騰|拡大|縮小|伸|回復|改善|悪化|[好堅低順軟]調|低迷|不振|停滞|鈍化|落ち込"
    r"|持ち直|[上下]回|高ま|高止|遅[れ延]|不足|逼迫|旺盛|活発|苦戦|厳し|底堅|過去最高|[赤黒]字|高値"
)
_HYPOTHETICAL = re.compile(r"可能性|場合|おそれ|恐れ|てまいります|ていきます|目指|図[りるっ]")


def japanese_pairs(sentence: str, previous: str) -> Iterator[tuple[str, str]]:
    """Each (cause, effect) that the sentence states, alone or with the one before it."""
    sentence, previous = sentence.rstrip("。"), previous.rstrip("。")
    if _HYPOTHETICAL.search(sentence):
        return
    for cause, effect in _cut(sentence, previous):
        cause = _CONNECTIVE.sub("", cause).rstrip("、")
        if _CHANGE.search(effect) and not _POINTER.fullmatch(cause):
            yield cause, effect.strip("、")


def _cut(sentence: str, previous: str) -> Iterator[tuple[str, str]]:
    if ending := _ENDING.search(sentence):
        topic, cause = _split_topic(sentence[: ending.start()])
        cause = _CLAUSE_END.split(cause)[-1]
        if _POINTS_BACK.fullmatch(topic):
            yield cause, previous
        else:
            yield cause, topic
        return
    opening = _OPENING.match(sentence)
    # Before an amount in yen, この結果 sums up a whole section and not the sentence before.
    if opening and "円" not in sentence and not _INSIDE.search(sentence, opening.end()):
        yield _CLAUSE_END.split(previous)[-1], _CLAUSE_END.split(sentence[opening.end() :])[0]
    topic = ""
    for clause in _CLAUSE_END.split(sentence):
        own_topic, rest = _split_topic(clause)
        # 輸出は yields to a later clause's own subject; 海外では goes on setting the scene.
        outlived = "が" in _INSIDE.split(rest)[-1] and not _SCENE.search(topic)
        topic = own_topic or ("" if outlived else topic)
        yield from _cut_clause(rest, topic)


def _cut_clause(clause: str, topic: str) -> Iterator[tuple[str, str]]:
    """With several clues, each one's effect is the cause of the next."""
    clues = list(_INSIDE.finditer(clause))
    starts = [0, *(clue.end() for clue in clues)]
    stops = [*(clue.start() for clue in clues), len(clause)]
    spans = [clause[start:stop] for start, stop in zip(starts, stops, strict=True)]
    for clue, cause, effect in zip(clues, spans, spans[1:], strict=False):
        if clue["before_noun"]:
            yield cause.rpartition("、")[2], _NOUN_END.split(effect)[0]
        else:
            yield cause, topic + effect


def _split_topic(clause: str) -> tuple[str, str]:
    """`売上高は、` belongs to the effect, though the cause stands between it and its verb."""
    clause = _CONNECTIVE.sub("", clause)
    clue = _INSIDE.search(clause)
    topic = _TOPIC.match(clause, 0, clue.start() if clue else len(clause))
    return (topic[0], clause[topic.end() :]) if topic else ("", clause)
