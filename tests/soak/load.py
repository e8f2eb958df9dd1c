"""Closed-loop load on a test's own server."""

import json
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil


@contextmanager
def load(server, requests, check=lambda path, status, body: None, connections=8):
    """Each connection draws from `requests`, (method, path, body). Yields counts by status."""
    statuses, counting, done = Counter(), threading.Lock(), threading.Event()

    def ask(seed):
        draw = random.Random(seed)
        with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=120)) as connection:
            while not done.is_set():
                method, path, body = draw.choice(requests)
                connection.request(
                    method, path, body and json.dumps(body), {"Content-Type": "application/json"}
                )
                reply = connection.getresponse()
                check(path, reply.status, reply.read())
                with counting:
                    statuses[reply.status] += 1

    with ThreadPoolExecutor(connections) as threads:
        askers = [threads.submit(ask, seed) for seed in range(connections)]
        try:
            yield statuses
        finally:
            done.set()
    for asker in askers:
        asker.result()


def footprint(server):
    """Megabytes and open files, of the server and all its children."""
    parent = psutil.Process(server.process.pid)
    family = [parent, *parent.children(recursive=True)]
    return sum(p.memory_info().rss for p in family) / 2**20, sum(p.num_fds() for p in family)


def assert_flat(samples):
    """The first third is warm-up. The last third may not lie above the second."""
    third = len(samples) // 3
    megabytes, files = zip(*samples, strict=True)
    print(f"MB {megabytes[third]:.0f} to {megabytes[-1]:.0f}, files {files[third]} to {files[-1]}")
    assert min(megabytes[-third:]) <= max(megabytes[third:-third]) + 5
    assert min(files[-third:]) <= max(files[third:-third])
