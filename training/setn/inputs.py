"""What SETN is fitted on, besides the encoded texts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from models.arrays import Ints, Mask


@dataclass(frozen=True)
class SetnInputs:
    """A company is a row number, and may have any number of texts.

    company, lead: for each text, whose it is, and whether SETN reads it. A company's text vector
        is the mean over its lead texts.
    market: for each company, a code from 0. Each market has its own heads.
    sector, industry: for each company, a code within its market, or -1 if unknown.
    edges: `source`, `target`, `kind`, `weight`.
    """

    company: Ints
    lead: Mask
    market: Ints
    sector: Ints
    industry: Ints
    edges: pd.DataFrame

    def lead_texts(self) -> list[list[int]]:
        texts: list[list[int]] = [[] for _ in self.market]
        for text in np.flatnonzero(self.lead).tolist():
            texts[self.company[text]].append(text)
        return texts

    def labels(self) -> list[Ints]:
        """For each head (a market's sectors, then its industries), every company's code or -1."""
        return [
            np.where(self.market == market, codes, -1)
            for market in np.unique(self.market)
            for codes in (self.sector, self.industry)
        ]
