"""The words and sentences of descriptions that show what companies have in common."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from app.search.catalog import Catalog
from models.boilerplate import business_text
from models.prose import sentences
from models.terms import terms, words

_MAX_CHARACTERS = 6_000  # of a description
_SHARED_TERMS = 10
_LIST_WEIGHT = 0.5  # of a term that a theme's rows use, beside one that its seeds use


class Sentence(NamedTuple):
    text: str  # as the description has it
    terms: dict[str, float]  # with their inverse document frequencies


def business_sentences(catalog: Catalog, row: int) -> list[Sentence]:
    """A company's sentences in every language, less boilerplate and its own name."""
    company = catalog.company(row)
    found = []
    for description in catalog.descriptions(row):
        text = description[:_MAX_CHARACTERS]
        business = set(terms(business_text(text)))
        business.difference_update(words(company["name"])[:1])
        for sentence in sentences(text):
            kept = [term for term in terms(sentence) if term in business]
            if weights := {term: idf for term in kept if (idf := catalog.idf(term))}:
                found.append(Sentence(sentence, weights))
    return found


def shared_terms(ours: list[Sentence], theirs: list[Sentence]) -> list[str]:
    """The rarest and most repeated terms of both. A phrase stands for its words."""
    first, second = _profile(ours), _profile(theirs)
    weights = {term: math.sqrt(first[term] * second[term]) for term in first if term in second}
    in_phrases = {word for term in weights if " " in term for word in term.split()}
    ranked = sorted(weights.keys() - in_phrases, key=lambda term: (-weights[term], term))
    return [term if term.isascii() else term.replace(" ", "") for term in ranked[:_SHARED_TERMS]]


def closest_by_terms(ours: list[Sentence], theirs: list[Sentence]) -> tuple[str, str] | None:
    scored = [(_match(a, b.terms) / _length(b), a.text, b.text) for a in ours for b in theirs]
    best = max(scored, key=lambda pair: pair[0], default=None)
    return best[1:] if best and best[0] > 0 else None


def telling_sentences(
    catalog: Catalog, rows: list[int], seeds: list[int], text: str | None
) -> list[str | None]:
    """Each row's sentence that best fits a theme.

    The theme's terms are those of its seeds and of the other rows, which supply them in a
    language that no seed has.
    """
    described = [business_sentences(catalog, row) for row in rows]
    sources = [set(_profile(business_sentences(catalog, seed))) for seed in seeds]
    sources += [set(terms(text))] if text else []
    in_seeds = Counter(term for source in sources for term in source)
    in_rows = Counter(term for own in described for term in _profile(own))

    def fit(sentence: Sentence) -> float:
        usage = {
            term: idf
            * (in_seeds[term] / len(sources) + _LIST_WEIGHT * (in_rows[term] - 1) / len(rows))
            for term, idf in sentence.terms.items()
        }
        return _match(sentence, usage)

    return [max(own, key=fit).text if own else None for own in described]


def _profile(own: list[Sentence]) -> dict[str, float]:
    counts = Counter(term for sentence in own for term in sentence.terms)
    return {t: idf * (1 + math.log(counts[t])) for s in own for t, idf in s.terms.items()}


def _match(sentence: Sentence, weights: Mapping[str, float]) -> float:
    overlap = sum(idf * weights.get(term, 0) for term, idf in sentence.terms.items())
    return overlap / _length(sentence)


def _length(sentence: Sentence) -> float:
    """Padded, so that a heading of two words does not beat a sentence that says something."""
    return math.sqrt(200 + sum(idf * idf for idf in sentence.terms.values()))
