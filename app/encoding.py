"""A bounded queue for reading text."""

import asyncio
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from fastapi import HTTPException
from models.reader import Reading

from models.release import Release

MAX_WAITING_TEXTS = 512


class EncodingQueue:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(os.cpu_count())
        self._waiting = 0

    async def read(self, release: Release, texts: Sequence[str]) -> list[Reading]:
        if self._waiting and self._waiting + len(texts) > MAX_WAITING_TEXTS:
            raise HTTPException(429, "The encoding queue is full.", {"Retry-After": "1"})
        self._waiting += len(texts)
        try:
            return await asyncio.wrap_future(self._threads.submit(release.read, texts))
        finally:
            self._waiting -= len(texts)

    def close(self) -> None:
        self._threads.shutdown()
