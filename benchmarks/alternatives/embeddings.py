"""FastAPI and sentence-transformers."""

import os
from functools import cache
from typing import Annotated

import torch
from fastapi import Body, FastAPI
from sentence_transformers import SentenceTransformer

app = FastAPI()


@cache
def encoder(name: str) -> SentenceTransformer:
    return SentenceTransformer(name, device="cpu", model_kwargs={"dtype": torch.float32})


@app.post("/embed")
def embed(texts: Annotated[list[str], Body(embed=True)]) -> list[list[float]]:
    # Larger batches are slower on a CPU, for the padding that they need.
    return encoder(os.environ["ENCODER"]).encode(texts, batch_size=8).tolist()
