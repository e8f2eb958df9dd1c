"""An immutable release, opened for queries."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from models.arrays import Ints
from models.contents import Contents
from models.encoder import Encoder
from models.errors import QueryError
from models.indexing import attach_indexes
from models.manifest import Manifest
from models.reader import Reader, Reading
from models.storage import load_model


class Release:
    def __init__(self, folder: Path) -> None:
        """Open the release, or raise a ReleaseError if it is damaged or of a newer format."""
        self.folder = folder
        self.manifest = Manifest.read(folder)
        self.manifest.verify(folder)
        self.id = self.manifest.id
        self.contents = Contents.load(folder)
        self.space = self.contents.space
        self.companies = self.space.companies
        attach_indexes(self.space, folder / "indexes")
        # Data with no description at all gives a release that reads no text.
        reader = folder / "reader"
        self._reader = load_model(Reader, reader) if reader.exists() else None

    def read(self, texts: Sequence[str], predict: bool = True) -> list[Reading]:
        """Place new descriptions among the listed companies. It blocks, and is thread-safe."""
        if self._reader is None:
            raise QueryError("This release reads no text: its `companies` had no `description`.")
        taxonomies = self.contents.taxonomies
        return self._reader.read(texts, self._encoder.encode, self.space, taxonomies, predict)

    def idf(self, term: str) -> float:
        """How telling a term is: zero for one that is too rare to be in the vocabulary."""
        if self._reader is None or (at := self._reader.vocabulary.positions.get(term)) is None:
            return 0
        return float(self._reader.vocabulary.idf[at])

    def users_of(self, term: str) -> Ints:
        """The companies whose descriptions have a term, which must be one with an `idf`."""
        assert self._reader
        return self.space.postings.of(self._reader.vocabulary.positions[term])

    @cached_property
    def _encoder(self) -> Encoder:
        """Loaded on demand, since a process that only searches never needs it."""
        return Encoder(self.folder / "encoder")
