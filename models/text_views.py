"""The views that a description alone gives, in one space for every language and market."""

from dataclasses import dataclass
from typing import NamedTuple

from models.arrays import Floats, unit
from models.vocabulary import Bag

LANGUAGES = ("en", "ja")


@dataclass(frozen=True)
class Alignment:
    """Takes the language out of a vector, so that no list is sorted by it. A row a language."""

    centres: Floats  # (languages, d)
    maps: Floats  # (languages, d, d')
    offsets: Floats  # (languages, d')

    def __call__(self, vectors: Floats, language: str) -> Floats:
        i = LANGUAGES.index(language)
        return unit(unit((vectors - self.centres[i]) @ self.maps[i]) - self.offsets[i])


@dataclass(frozen=True)
class Topics:
    """Latent semantic analysis, with the topics of the other language predicted."""

    of_terms: Floats  # (vocabulary, d')
    of_meaning: Floats  # (languages, d, d')
    offsets: Floats  # (languages, d')

    def __call__(self, bag: Bag, meaning: Floats, language: str) -> Floats:
        i = LANGUAGES.index(language)
        topics = bag.weights @ self.of_terms[bag.terms] + meaning @ self.of_meaning[i]
        return unit(unit(topics) - self.offsets[i] * topics.any())


class Placed(NamedTuple):
    """A description as the heads see it, and its views."""

    meaning: Floats  # aligned, at the encoder's full width
    views: dict[str, Floats]


@dataclass(frozen=True)
class TextViews:
    frozen: Alignment
    axes: Floats  # (d, d'): the principal axes of the aligned encoder
    tuned: Alignment
    topics: Topics
    setn_centre: Floats

    def __call__(self, language: str, bag: Bag, frozen: Floats, tuned: Floats) -> Placed:
        meaning = self.frozen(frozen, language)
        views = {
            "tuned": self.tuned(tuned, language),
            "meaning": unit(meaning @ self.axes),
            "terms": self.topics(bag, meaning, language),
        }
        return Placed(meaning, views)

    def setn(self, embeddings: Floats) -> Floats:
        return unit(embeddings - self.setn_centre)
