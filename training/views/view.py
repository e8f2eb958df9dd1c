"""A view while it is being fitted."""

from typing import NamedTuple, Self

import numpy as np

from models.arrays import Floats, Ints, Mask


class View(NamedTuple):
    vectors: Floats  # (companies, d)
    observed: Mask  # false where the vector is an estimate, or zero for want of one

    @classmethod
    def of(cls, vectors: Floats) -> Self:
        return cls(vectors, np.asarray(vectors.any(axis=1)))

    @classmethod
    def scattered(cls, vectors: Floats, rows: Ints, companies: int) -> Self:
        """From the vectors of some companies only."""
        everyone = np.zeros((companies, vectors.shape[1]), dtype=np.float32)
        everyone[rows] = vectors
        return cls.of(everyone)

    def rows(self, rows: slice) -> Self:
        return type(self)(self.vectors[rows], self.observed[rows])
