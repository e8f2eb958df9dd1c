"""Places a new description among the listed companies, by the models that placed them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from models.arrays import Floats
from models.descriptions import Description, passage_rows, pool, prepare
from models.encoder import Encoded
from models.heads import Heads
from models.sectors import LEVELS, Taxonomy
from models.space import Space, Subject
from models.text_views import TextViews
from models.vocabulary import Vocabulary


class Reading(NamedTuple):
    subject: Subject
    posteriors: dict[str, Floats]  # over the classes of each market that has labels
    language: str
    truncated: bool


@dataclass(frozen=True)
class Reader:
    clean: bool  # whether boilerplate was removed and long texts were cut into passages
    vocabulary: Vocabulary
    views: TextViews
    heads: dict[str, Heads]  # by market

    def read(
        self,
        texts: Sequence[str],
        encode: Callable[[Sequence[str]], Encoded],
        space: Space,
        taxonomies: dict[str, Taxonomy],
    ) -> list[Reading]:
        descriptions = [prepare(text, clean=self.clean) for text in texts]
        encoded = encode([passage for d in descriptions for passage in d.passages])
        return [
            self._place(description, Encoded._make(x[rows] for x in encoded), space, taxonomies)
            for description, rows in zip(descriptions, passage_rows(descriptions), strict=True)
        ]

    def _place(
        self,
        description: Description,
        encoded: Encoded,
        space: Space,
        taxonomies: dict[str, Taxonomy],
    ) -> Reading:
        bag = self.vocabulary.weigh(description.frequencies)
        frozen, tuned = pool(description, encoded.frozen), pool(description, encoded.tuned)
        cues, shared = self.views(description, bag, frozen, tuned)
        shared["setn"] = self.views.setn(encoded.setn[0])
        vectors, posteriors = {}, {}
        for market, heads in self.heads.items():
            views = shared | heads(cues)
            if "classes" in views:
                posteriors[market] = posterior = views.pop("classes")
                views |= {level: taxonomies[market].at(level, posterior) for level in LEVELS}
            vectors[market] = space.join(views)
        truncated = description.truncated or bool(np.any(encoded.truncated))
        return Reading(Subject(vectors, terms=bag), posteriors, description.language, truncated)
