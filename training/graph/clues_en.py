"""Cause and effect in English reports, cut at clue expressions."""

import re
from collections.abc import Iterator

_HEDGE = r"(?:(?:was|were|is|are|has|have|been|primarily|mainly|largely|partly|in part) ){0,4}"
_CAUSE_FOLLOWS = re.compile(
    rf"\b{_HEDGE}(?:(?:due|owing|thanks|attributable) (?:primarily |mainly |in part )?to"
    r"|because(?: of)?|as a result of|on the back of|reflect(?:ing|ed|s)"
    r"|(?:driven|caused|helped|hurt|boosted|fueled|impacted) (?:primarily |mainly )?by"
    r"|(?:resulted|resulting|benefited|stemmed) from) ",
    re.IGNORECASE,
)
_EFFECT_FOLLOWS = re.compile(
    r",? (?:which )?(?:ha(?:s|ve|d) )?(?:(?:led|leading|contributed) to|result(?:ed|ing) in"
    r"|caus(?:ed|ing)|drove|boosted|weighed on) "
)
_OPENING = re.compile(r"(?:As a result|As a consequence|Consequently|Therefore), ")
_CLAUSE_END = re.compile(
    r"; |,? (?:(?:which|and) )?(?:(?:was|were) )?(?:(?:partially|partly|largely|more than) )?"
    r"offset (?:in part )?by |, (?:but|while|although|whereas) "
)
_POINTER = re.compile(r"(?i)(?:this|that|these|it)(?: \w+)?|the (?:\w+ )?(?:increase|decrease)s?|")
_CHANGE = re.compile(
    r"(?i)\b(?:increas|decreas|declin|gr[eo]w|r[io]se|ris|f[ae]ll|drop|improv|reduc|higher|lower"
    r"|up\b|down\b|strong|weak|slow|surg|recover|short|delay|loss|gain|record\b|expand|doubl)"
)
_HYPOTHETICAL = re.compile(r"\b(?:may|might|could|would|will|can|[Ii]f)\b")


def english_pairs(sentence: str, previous: str) -> Iterator[tuple[str, str]]:
    """Each (cause, effect) that the sentence states, alone or with the one before it."""
    if _HYPOTHETICAL.search(sentence):
        return
    previous = "" if _HYPOTHETICAL.search(previous) else previous
    for clause in _CLAUSE_END.split(sentence):
        if spans := _cut(clause, previous):
            cause, effect = (span.strip(" ,.") for span in spans)
            cause, effect = (
                previous.rstrip(".") if _POINTER.fullmatch(span) else span
                for span in (cause, effect)
            )
            if cause not in ("", effect) and _CHANGE.search(effect):
                yield cause, effect


def _cut(clause: str, previous: str) -> tuple[str, str] | None:
    if clue := _CAUSE_FOLLOWS.search(clause):
        if clue.start() > 0:
            return clause[clue.end() :], clause[: clue.start()]
        cause, comma, effect = clause[clue.end() :].partition(", ")  # Due to X, Y
        return (cause, effect) if comma else None
    if clue := _EFFECT_FOLLOWS.search(clause):
        return clause[: clue.start()], clause[clue.end() :]
    if clue := _OPENING.match(clause):
        return previous, clause[clue.end() :]
    return None
