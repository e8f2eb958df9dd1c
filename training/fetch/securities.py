"""Which US listings are a company's shares, and not its preferreds, notes, warrants or units."""

import re

_OTHER_SUFFIX = re.compile(r"[-.^/ ](?:P[A-Z]{0,2}|W[A-Z]{0,2}|UN?|R[A-Z]?|CL)$|\^")
_OTHER_FIFTH_LETTER = re.compile(r"[A-Z]{4}[GHIMNOPRUWZ]")  # Nasdaq's codes; GOOGL is a class
_OTHER_TITLE = re.compile(
    r"(?i)\bprefer(?:red|ence) (?:stock|shares?|units?|sec)|\bpfd\b|\bwarrants?\b|\bnotes\b"
    r"|\bdebentures?\b|\bbonds\b|\brights?$|\d ?%"
)


def is_share_symbol(ticker: str) -> bool:
    return not (_OTHER_SUFFIX.search(ticker) or _OTHER_FIFTH_LETTER.fullmatch(ticker))


def is_share_title(title: str) -> bool:
    return not _OTHER_TITLE.search(title)
