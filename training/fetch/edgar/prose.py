"""The items of a 10-K as prose: no page furniture, no tables, and the business first."""

import re
from collections.abc import Iterator

_MAX_DESCRIPTION = 20_000
_ENOUGH = 5000  # characters that must come before a closing section is taken for the end
_HEADING_LENGTH = 100
_ITEM_TITLE = re.compile(r"(?i)\A\s*(?:part i+\b\W{0,9})?items?\s[^\n]{0,150}(?:\n|\Z)")
_FURNITURE = re.compile(r"(?i)[\W\d]*|table of contents|.{0,60}form 10-k\W{0,5}\d*|part i+")
_TABLE_GAP = re.compile(r"\S {2,}\S")
_FINISHED = re.compile(r"(?:[.:;!?][”\"’)]?|; and|; or)$")
_LIST_MARK = re.compile(r"(?:[•●▪◦·]|\(?\d{1,2}[.)]\s)\s*")
_ASIDES = re.compile(
    r"(?i)forward.looking|cautionary|covid|pandemic|glossary|risk factor|seasonality"
    r"|jumpstart|emerging growth"
)
_CLOSING = re.compile(
    r"(?i)(?:our |government(?:al)? |supervision and )?(?:human capital|employees$|regulations?$)"
    r"|(?:available|additional|corporate) information|.{0,25}executive officers"
)
_BOILERPLATE = re.compile(
    r"(?i)forward.looking statements|unless (?:the context|otherwise)|read in conjunction with"
    r"|the following is a summary of some"
)


def description(item: str) -> str:
    """Item 1 without its legal preamble and the closing sections that every filer has."""
    kept: list[str] = []
    heading, length, skipping = "", 0, False
    for paragraph in _paragraphs(item):
        if _is_heading(paragraph):
            if _CLOSING.match(paragraph) and length > _ENOUGH:
                break
            skipping = bool(_ASIDES.search(paragraph) or _CLOSING.match(paragraph))
            heading = f"{paragraph}\n" if kept else ""
        elif not skipping and (text := _without_boilerplate(paragraph)):
            length += len(heading + text) + 1
            if kept and length > _MAX_DESCRIPTION:
                break
            kept.append(heading + text)
            heading = ""
    return "\n".join(kept)[:_MAX_DESCRIPTION]


def discussion(item: str) -> str:
    return "\n".join(filter(None, map(_without_boilerplate, _paragraphs(item))))


def _paragraphs(item: str) -> Iterator[str]:
    """A paragraph that a page break cut is joined again."""
    pieces: list[str] = []
    for line in _lines(_ITEM_TITLE.sub("", item)):
        if pieces and line.startswith("•"):
            yield " ".join(pieces)
            pieces = []
        pieces.append(line)
        if _FINISHED.search(line) or line.startswith("•") or len(line) <= _HEADING_LENGTH:
            yield " ".join(pieces)
            pieces = []
    if pieces:
        yield " ".join(pieces)


def _lines(item: str) -> Iterator[str]:
    """edgartools indents, and wraps, a list that the filer laid out as a table."""
    for block in item.split("\n\n"):
        indented = block.startswith("  ")
        for raw in [re.sub(r"\n *", " ", block)] if indented else block.splitlines():
            mark = _LIST_MARK.match(raw := raw.strip())
            raw = raw[mark.end() :] if mark else raw
            line = " ".join(raw.split())
            is_table_row = _TABLE_GAP.search(raw) and not _FINISHED.search(line)
            if not is_table_row and not _FURNITURE.fullmatch(line):
                yield f"• {line}" if mark or indented else line


def _is_heading(line: str) -> bool:
    return len(line) <= _HEADING_LENGTH and not _FINISHED.search(line) and line[0] != "•"


def _without_boilerplate(paragraph: str) -> str:
    """A notice on forward-looking statements goes whole; other boilerplate, by the sentence."""
    sentences = re.split(r"(?<=[.”]) (?=[A-Z])", paragraph)
    if re.search("(?i)forward.looking", sentences[0]):
        return ""
    return " ".join(sentence for sentence in sentences if not _BOILERPLATE.search(sentence))
