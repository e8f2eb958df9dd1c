"""One way from a description to what the models take, for listed and new companies alike."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, unit
from models.boilerplate import business_text
from models.prose import MAX_PASSAGES, language, passages, sentences
from models.terms import terms, wording

# A description names the main business first, and side lines after.
_LEAD_BYTES = 240
_LEAD_BOOST = 1.8
_OPENING_CHARACTERS = 250
_MAX_CHARACTERS = 60_000  # far more than MAX_PASSAGES can hold, even after cleaning


class Description(NamedTuple):
    language: str
    passages: list[str]
    frequencies: dict[str, float]  # of its terms: sublinear, and higher in the lead
    opening: dict[str, float]  # the wording of its first sentence, which says most of its class
    truncated: bool

    @property
    def size(self) -> int:
        """In bytes, in which English and Japanese say about as much."""
        return sum(len(passage.encode()) for passage in self.passages)


def prepare(text: str, *, clean: bool = True) -> Description:
    text = business_text(text[:_MAX_CHARACTERS]) if clean else text[:_MAX_CHARACTERS]
    pieces = passages(text) if clean else [text]
    read = " ".join(pieces[:MAX_PASSAGES])
    lead = set(terms(read.encode()[:_LEAD_BYTES].decode(errors="ignore")))
    frequencies = {
        term: (1 + math.log(count)) * (_LEAD_BOOST if term in lead else 1)
        for term, count in Counter(terms(read)).items()
    }
    opening = dict.fromkeys(wording("".join(sentences(text[:_OPENING_CHARACTERS])[:1])), 1.0)
    truncated = len(pieces) > MAX_PASSAGES
    return Description(language(read), pieces[:MAX_PASSAGES], frequencies, opening, truncated)


def passage_rows(descriptions: Sequence[Description]) -> list[slice]:
    """Where each description lies in the list of all their passages."""
    ends = np.cumsum([len(description.passages) for description in descriptions]).tolist()
    return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]


def pool(description: Description, vectors: Floats) -> Floats:
    """One vector from those of its passages, each by its length, the later ones for less."""
    weights = [len(text) / place for place, text in enumerate(description.passages, start=1)]
    return unit(np.array(weights, dtype=np.float32) @ unit(vectors))
