"""A second process that reads text for a worker.

Cleaning and segmenting text hold the GIL for milliseconds, and a search takes a fraction of one.
In a process of its own and at low priority, reading fills every idle core and delays no search.
"""

import gc
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from traceback import format_exc

from app.startup import lighten_process
from models.errors import PeermapError, QueryError
from models.reader import Reading
from models.release import Release

# One for each core. A lane is a pipe with a thread at either end, and reads one text at a time.
LANES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
_NICENESS = 10


class ReadingProcess:
    """It ends when its pipes close, so it never outlives the worker."""

    def __init__(self) -> None:
        near, far = zip(*(Pipe() for _ in range(LANES)), strict=True)
        descriptors = [end.fileno() for end in far]
        # -P keeps the working folder, which may have an `app` of its own, off the path.
        command = [sys.executable, "-P", "-m", __name__, *map(str, descriptors)]
        self._process = subprocess.Popen(command, pass_fds=descriptors)
        self._free: SimpleQueue[Connection] = SimpleQueue()
        for ours, theirs in zip(near, far, strict=True):
            self._free.put(ours)
            theirs.close()

    @property
    def has_died(self) -> bool:
        return self._process.poll() is not None

    def read(self, folder: Path, text: str) -> Reading:
        lane = self._free.get()
        try:
            lane.send((folder, text))
            reply: Reading | Exception = lane.recv()
        except (EOFError, OSError):
            raise PeermapError("The process that reads text was killed. Try again.") from None
        finally:
            self._free.put(lane)
        if isinstance(reply, Exception):
            raise reply
        return reply


def try_encoder(release: Release) -> None:
    with suppress(QueryError):  # the release may read no text
        release.read(["A trial of the encoder."])


_opening = threading.Lock()


@lru_cache(maxsize=2)  # the live release, and one for `release=`
def _open(folder: Path) -> Release:
    gc.collect()  # frees the last that was dropped, which has cycles
    release = Release(folder)
    try_encoder(release)  # here, under the lock, so that it loads once and not once a lane
    return release


def _answer(lane: Connection) -> None:
    while True:
        folder, text = lane.recv()
        try:
            with _opening:
                release = _open(folder)
            lane.send(release.read([text])[0])
        except PeermapError as error:
            lane.send(error)
        except Exception:
            lane.send(RuntimeError(format_exc()))


def _main() -> None:
    # A signal to the whole group asks the worker to finish its requests, which need this process.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    os.nice(_NICENESS)
    lighten_process()
    with ThreadPoolExecutor(len(sys.argv)) as threads:
        for descriptor in sys.argv[1:]:
            threads.submit(_answer, Connection(int(descriptor)))  # ends with an EOFError


if __name__ == "__main__":
    _main()
