"""Runs an operation in a new process, and kills it with SIGKILL at a chosen line of its code."""

import multiprocessing
import os
import signal
import sys
import threading

from fastapi.testclient import TestClient

from app.main import create_app
from app.releases.store import Store
from tests.app.stored import publish

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["app.main"])


def at_each_line(file, operation, settings, *args):
    """Yield after a kill at the first line of `file` that is run, then the second, and so on."""
    for line in range(1, 500):
        process = _PROCESSES.Process(target=_run, args=(file, line, operation, settings, args))
        process.start()
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL)
        yield
        if process.exitcode == 0:
            assert line > 1, f"no line of {file} was run"
            print(f"{operation.__name__}: killed at {line - 1} lines")
            return
    raise AssertionError("the operation never finished")


def train(settings, source):
    publish(Store(settings), source)


def activate(settings, release_id):
    Store(settings).activate(release_id)


def prune(settings):
    Store(settings).prune(keep=0)


def start(settings):
    Store(settings)


def post(settings, path, body):
    with TestClient(create_app(settings), "http://localhost", client=("127.0.0.1", 1)) as client:
        client.post(path, json=body).raise_for_status()


def _run(file, line, operation, settings, args):
    seen = set()

    def trace(frame, event, _):
        if not frame.f_code.co_filename.endswith(file):
            return None
        seen.add((frame.f_lineno, event))
        if len(seen) == line:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)
    threading.settrace(trace)
    operation(settings, *args)
