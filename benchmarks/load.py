"""Load from wrk, which takes a list of different requests in turn."""

import json
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import httpx

_SCRIPT = Path(__file__).with_suffix(".lua")


class Load(NamedTuple):
    rate: float
    p50: float  # milliseconds
    p99: float

    def __str__(self) -> str:
        return f"{self.rate:7,.0f}/s  p50 {self.p50:5.2f} ms  p99 {self.p99:6.2f} ms"


def wrk(http: httpx.Client, paths: list[str], seconds: int, connections: int = 16) -> Load:
    with NamedTemporaryFile("w") as file:
        print(*paths, sep="\n", file=file, flush=True)
        options = [f"-c{connections}", f"-d{seconds}s", "-t1", f"-s{_SCRIPT}"]
        key = f"-HAuthorization: {http.headers.get('Authorization', 'none')}"
        output = subprocess.check_output(["wrk", *options, key, str(http.base_url), file.name])
    *figures, failures = json.loads(output.splitlines()[-1])
    if failures:
        raise RuntimeError(f"{failures} requests such as {paths[0]} failed.")
    return Load(*figures)
