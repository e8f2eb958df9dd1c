"""Real processes for tests: Peermap's command line, its server, and PostgreSQL."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psycopg
import pytest

PEERMAP = Path(sys.executable).with_name("peermap")


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def environment(settings, **more):
    url = settings.database_url.get_secret_value() if settings.database_url else ""
    return {**os.environ, "PEERMAP_HOME": str(settings.home), "PEERMAP_DATABASE_URL": url, **more}


class Server:
    def __init__(self, process, log):
        self.process, self.log = process, log
        self.url = re.search(
            r"http://\S+", process.stdout.readline() or pytest.fail(log.read_text())
        )[0]
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        self.http.get("/health/live")  # the port is open already, so this waits for a worker

    @classmethod
    @contextmanager
    def running(cls, settings, folder, args, env):
        log = folder / f"server-{secrets.token_hex(4)}.log"
        with (
            log.open("w") as errors,
            subprocess.Popen(
                [PEERMAP, "serve", "--port", "0", *args],
                env=environment(settings, TMPDIR=str(folder), **env),
                cwd=folder,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                process_group=0,
            ) as process,
        ):
            try:
                server = cls(process, log)
                with closing(server.http):
                    yield server
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def interrupt(self):
        """Ctrl-C, which goes to the whole group."""
        os.killpg(self.process.pid, signal.SIGINT)

    def stop(self):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait(60)


class Postgres:
    """A server of the tests' own, on loopback, with a password."""

    def __init__(self, binaries, folder):
        self.password = secrets.token_hex(12)
        self._binaries, self._folder = binaries, folder
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        (folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(folder, self._user)
        options = "--username=peermap --pwfile=password --auth=scram-sha-256 --encoding=UTF8"
        self._run("initdb", "data", "--no-sync", "--no-locale", *options.split())

    @classmethod
    @contextmanager
    def running(cls):
        found = shutil.which("initdb") or max(
            Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
        )
        if found is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
        with TemporaryDirectory() as folder:
            server = cls(Path(found).resolve().parent, Path(folder))
            server.start()
            try:
                yield server
            finally:
                server.stop()

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self):
        server = f"postgresql://peermap:{self.password}@127.0.0.1:{self._port}"
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *args):
        command = [self._binaries / program, *args]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )
