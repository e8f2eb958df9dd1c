"""The fine-tuned encoder as a release serves it: ONNX Runtime, with no torch."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from models.arrays import Floats, Mask
from models.tokenizer import Tokenizer

GRAPH_FILE = "encoder.onnx"
WORDS_FILE = "words.npy"
INPUT = "words"
OUTPUTS = ("frozen", "tuned", "setn", "logits")


class Encoded(NamedTuple):
    """A row a text. No vector is centred or of unit length."""

    frozen: Floats  # the checkpoint's own embedding
    tuned: Floats  # the text vector of the fine-tuned last layer
    setn: Floats  # the SETN embedding of a company with this text and no edges
    logits: Floats  # SETN's heads: each market's sectors, then its industries
    truncated: Mask


class Encoder:
    """Thread-safe. Each text runs alone, unpadded, so its batch cannot change its result."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3  # errors only
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH_FILE, options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.load(folder)
        # Mapped, so that workers share the table and the rows that no text uses stay on disk.
        self._words = np.load(folder / WORDS_FILE, mmap_mode="r")
        self._pool = ThreadPoolExecutor(os.cpu_count(), "encoder")

    def encode(self, texts: Sequence[str]) -> Encoded:
        if not texts:
            return Encoded._make(column[:0] for column in self._encode_one(""))
        if len(texts) == 1:
            return self._encode_one(texts[0])
        rows = self._pool.map(self._encode_one, texts)
        return Encoded._make(np.concatenate(column) for column in zip(*rows, strict=True))

    def _encode_one(self, text: str) -> Encoded:
        ids, truncated = self._tokenizer.tokenize(text)
        words = self._words[ids].astype(np.float32)
        vectors = self._session.run(OUTPUTS, {INPUT: words[None]})
        return Encoded._make([*vectors, np.array([truncated])])
