"""The views that a description alone gives, in one space for every language and market."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, unit
from models.descriptions import Description
from models.heads import Cues
from models.vocabulary import Bag, Vocabulary

LANGUAGES = ("en", "ja")
_TOPICS_SCALE = 0.8  # beside the meaning, in the cues


@dataclass(frozen=True)
class Alignment:
    """Takes the language out of a vector, so that no list is sorted by it. A row a language."""

    centres: Floats  # (languages, d)
    phrase_centres: Floats  # (languages, d): a few words lie apart from descriptions as a whole
    maps: Floats  # (languages, d, d')
    offsets: Floats  # (languages, d')

    def __call__(self, vectors: Floats, language: str, brevity: float = 0) -> Floats:
        i = LANGUAGES.index(language)
        centre = (1 - brevity) * self.centres[i] + brevity * self.phrase_centres[i]
        return unit(unit((vectors - centre) @ self.maps[i]) - self.offsets[i])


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
    cues: Cues
    views: dict[str, Floats]


@dataclass(frozen=True)
class TextViews:
    frozen: Alignment
    axes: Floats  # (d, d'): the principal axes of the aligned encoder
    tuned: Alignment
    topics: Topics
    openings: Vocabulary
    setn_centre: Floats
    usual_size: int  # of a description

    def __call__(self, text: Description, bag: Bag, frozen: Floats, tuned: Floats) -> Placed:
        language, brevity = text.language, max(1 - text.size / self.usual_size, 0) ** 6
        meaning = self.frozen(frozen, language, brevity)
        views = {
            "tuned": self.tuned(tuned, language, brevity),
            "meaning": unit(meaning @ self.axes),
            "terms": self.topics(bag, meaning, language),
        }
        gist = unit(np.concatenate([meaning, _TOPICS_SCALE * views["terms"]]))
        opening = self.openings.weigh(text.opening)
        words = Bag(
            np.concatenate([opening.terms, len(self.openings.terms) + bag.terms]),
            unit(np.concatenate([opening.weights, bag.weights])),
        )
        return Placed(Cues(gist, words), views)

    def setn(self, embeddings: Floats) -> Floats:
        return unit(embeddings - self.setn_centre)
