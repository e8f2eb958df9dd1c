"""The bounded queue of texts that wait to be read."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from app.limits import MAX_TEXTS
from app.problems import RefusalError
from app.releases.reading import LANES, ReadingProcess
from models.errors import PeermapError
from models.reader import Reading
from models.release import Release

MAX_WAITING_TEXTS = 2 * MAX_TEXTS

_started = cache(ReadingProcess)  # one for this whole process, however many apps it makes


class EncodingQueue:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(LANES, "encoding")
        self._waiting = 0

    async def read(self, release: Release, texts: Sequence[str]) -> list[Reading]:
        if self._waiting + len(texts) > MAX_WAITING_TEXTS:
            detail = f"{self._waiting} texts are waiting to be read. Try again shortly."
            raise RefusalError(429, detail, headers={"Retry-After": "1"})
        # A request queues only as many texts as there are lanes, so a short one passes a batch.
        turns = asyncio.Semaphore(LANES)

        async def read_in_turn(text: str) -> Reading:
            async with turns:
                return await self._read(release, text)

        self._waiting += len(texts)
        tasks = [asyncio.create_task(read_in_turn(text)) for text in texts]
        try:
            return await asyncio.gather(*tasks)
        finally:
            self._waiting -= len(texts)
            for task in tasks:
                task.cancel()

    async def prepare(self, release: Release) -> None:
        """Load a release's encoder before a request has to wait for it."""
        with suppress(PeermapError):  # it may read no text
            await self._read(release, "Peermap")

    async def _read(self, release: Release, text: str) -> Reading:
        if _started().has_died:
            _started.cache_clear()
        job = self._threads.submit(_started().read, release.folder, text)
        return await asyncio.wrap_future(job)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
