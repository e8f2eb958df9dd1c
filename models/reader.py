"""Places a new description among the listed companies, by the models that placed them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from models.arrays import Floats
from models.descriptions import passage_rows, pool, prepare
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
        predict: bool = True,
    ) -> list[Reading]:
        """Without `predict` a reading has only the views of text, in two thirds of the time."""
        descriptions = [prepare(text, clean=self.clean) for text in texts]
        encoded = encode([passage for d in descriptions for passage in d.passages])
        readings = []
        for description, rows in zip(descriptions, passage_rows(descriptions), strict=True):
            own = Encoded._make(column[rows] for column in encoded)
            bag = self.vocabulary.weigh(description.frequencies)
            frozen, tuned = pool(description, own.frozen), pool(description, own.tuned)
            cues, of_text = self.views(description, bag, frozen, tuned)
            of_text["setn"] = self.views.setn(own.setn[0])
            vectors, posteriors = {}, {}
            for market, heads in self.heads.items():
                views = of_text | (heads(cues) if predict else {})
                if "classes" in views:
                    posteriors[market] = posterior = views.pop("classes")
                    views |= {level: taxonomies[market].at(level, posterior) for level in LEVELS}
                vectors[market] = space.join(views)
            truncated = description.truncated or bool(own.truncated.any())
            subject = Subject(vectors, terms=bag)
            readings.append(Reading(subject, posteriors, description.language, truncated))
        return readings
