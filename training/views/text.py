"""From descriptions to each company's text views, and the models that do the same for new text."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from models.arrays import Floats, Ints, unit
from models.descriptions import Description, passage_rows, pool, prepare
from models.prose import language
from models.text_views import LANGUAGES, TextViews
from models.vocabulary import Vocabulary
from training.algebra import Sparse, incidence, principal_axes, unit_rows
from training.dataset import Dataset
from training.devices import choose_device
from training.progress import track
from training.setn.backbone import Backbone
from training.setn.fit import fit_setn
from training.setn.fitted import FittedSetn
from training.setn.inputs import SetnInputs
from training.setn.states import encode, encode_share
from training.settings import TrainSettings
from training.views.meaning import fit_alignment
from training.views.terms import fit_topics, fit_vocabulary, stack
from training.views.view import View

MEANING_DIMENSIONS = 192
TUNED_DIMENSIONS = 32  # what fine-tuning adds is the classes, which take few
_PHRASES = 48


@dataclass(frozen=True)
class Text:
    """Arrays have a row a company: the mean of its descriptions, or zero if it has none."""

    setn: FittedSetn
    vocabulary: Vocabulary
    model: TextViews
    frozen: Floats  # the checkpoint's own embedding, neither centred nor aligned
    tfidf: Sparse
    gists: Floats  # with `words`, the cues of the heads
    words: Sparse
    views: dict[str, View]


def read_descriptions(dataset: Dataset, settings: TrainSettings) -> list[Description]:
    texts = track(dataset.descriptions["text"].tolist(), "Reading descriptions")
    return [prepare(text, clean=settings.clean_text) for text in texts]


def help_encode(dataset: Dataset, settings: TrainSettings, cache: Path) -> None:
    """All that a process other than the first does under torchrun: its share of the encoding."""
    if descriptions := read_descriptions(dataset, settings):
        backbone = Backbone.load(settings.encoder, choose_device(settings.device))
        encode_share(backbone, [text for d in descriptions for text in d.passages], cache)


def train_setn(
    dataset: Dataset,
    descriptions: list[Description],
    edges: pd.DataFrame,
    settings: TrainSettings,
    cache: Path,
) -> FittedSetn:
    companies = dataset.companies
    backbone = Backbone.load(settings.encoder, choose_device(settings.device))
    states = encode(backbone, [text for d in descriptions for text in d.passages], cache)
    lengths = [len(description.passages) for description in descriptions]

    def codes(column: str) -> Ints:
        ranks = companies.groupby("market")[column].transform(lambda s: s.factorize(sort=True)[0])
        return ranks.to_numpy(np.int64)

    inputs = SetnInputs(
        company=np.repeat(dataset.descriptions["company"].to_numpy(), lengths),
        lead=np.concatenate([np.arange(length) == 0 for length in lengths]),
        market=companies["market"].factorize()[0],
        sector=codes("sector"),
        industry=codes("industry"),
        edges=edges,
    )
    return fit_setn(backbone, states, inputs, settings.setn, settings.seed)


def fit_text(dataset: Dataset, descriptions: list[Description], setn: FittedSetn) -> Text:
    owners = dataset.descriptions["company"].to_numpy()
    languages = np.array([LANGUAGES.index(description.language) for description in descriptions])
    pairs = _pairs(owners, languages)
    frozen, tuned = (_pooled(descriptions, vectors) for vectors in (setn.states.frozen, setn.tuned))
    vocabulary = fit_vocabulary([description.frequencies for description in descriptions])
    bags = [vocabulary.weigh(description.frequencies) for description in descriptions]
    tfidf = stack(bags, vocabulary)

    frozen_phrases, tuned_phrases = _phrase_centres(vocabulary, setn)
    alignment = fit_alignment(frozen, frozen_phrases, languages, pairs)
    meanings = np.array([alignment(frozen[i], d.language) for i, d in enumerate(descriptions)])
    model = TextViews(
        frozen=alignment,
        axes=principal_axes(meanings, MEANING_DIMENSIONS),
        tuned=fit_alignment(tuned, tuned_phrases, languages, pairs, TUNED_DIMENSIONS),
        topics=fit_topics(tfidf, vocabulary, meanings, languages, pairs),
        openings=fit_vocabulary([description.opening for description in descriptions]),
        setn_centre=setn.embeddings[owners].mean(axis=0),
        usual_size=1 + int(np.median([description.size for description in descriptions])),
    )

    placed = [model(d, bags[i], frozen[i], tuned[i]) for i, d in enumerate(descriptions)]
    total = incidence(owners, np.arange(len(owners)), (len(dataset.companies), len(owners)))
    described = total.sum(axis=1) > 0
    views = {
        name: View(unit(total @ np.array([one.views[name] for one in placed])), described)
        for name in placed[0].views
    }
    views["setn"] = View(model.setn(setn.embeddings) * described[:, None], described)
    gists = unit(total @ np.array([one.cues.gist for one in placed]))
    words = unit_rows(total @ stack([one.cues.words for one in placed], model.openings, vocabulary))
    return Text(
        setn, vocabulary, model, unit(total @ frozen), unit_rows(total @ tfidf), gists, words, views
    )


def _pooled(descriptions: list[Description], vectors: Floats) -> Floats:
    rows = zip(descriptions, passage_rows(descriptions), strict=True)
    return np.array([pool(description, vectors[passages]) for description, passages in rows])


def _phrase_centres(vocabulary: Vocabulary, setn: FittedSetn) -> tuple[Floats, Floats]:
    """The mean frozen and tuned vectors of each language's commonest two-word terms."""
    common = [vocabulary.terms[term] for term in np.argsort(vocabulary.idf, kind="stable")]
    frozen, tuned = [], []
    for name, space in zip(LANGUAGES, (" ", ""), strict=True):
        own = (
            term.replace(" ", space) for term in common if " " in term and language(term) == name
        )
        encoded = setn.encode(list(islice(own, _PHRASES)) or common[:_PHRASES] or [""])
        frozen.append(unit(encoded.frozen).mean(axis=0))
        tuned.append(unit(encoded.tuned).mean(axis=0))
    return np.array(frozen), np.array(tuned)


def _pairs(owners: Ints, languages: Ints) -> Ints:
    """(2, n): the first English and first Japanese description of each company that has both."""
    english, japanese = np.flatnonzero(languages == 0), np.flatnonzero(languages == 1)
    _, left, right = np.intersect1d(owners[english], owners[japanese], return_indices=True)
    return np.stack([english[left], japanese[right]])
