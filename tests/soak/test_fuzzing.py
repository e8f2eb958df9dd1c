import json
import subprocess

import pytest

from tests.app.processes import PEERMAP

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("each_database")]

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)
AWKWARD_JSON = [
    *(json.dumps(text) for text in ("", " \n", "\0", "a\0b", "\ud800", "9" * 5000)),
    *("NaN", "Infinity", "1e999", "9" * 30, "null", "[" * 100_000 + "]" * 100_000),
]
AWKWARD_IN_ADDRESS = ["", "%20", "%00", "a%00b", "%ED%A0%80", "%FF", "nan", "inf", "9" * 30]


def test_schemathesis_finds_no_fault_and_no_reply_outside_the_schema(serve, tmp_path, seconds):
    server = serve()
    options = f"--checks {CHECKS} --max-examples {max(5, int(seconds / 6))} --seed 0 --no-color"
    command = [PEERMAP.with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    run = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + server.log.read_text()[-2000:]
    print(run.stdout[-400:])


def test_awkward_values_in_otherwise_good_requests_cause_no_fault(serve, ticker, fund):
    http = serve().http
    fund_path = f"/funds/{http.post('/funds', json=fund).json()['id']}"
    bodies = {
        "/similar": {"text": "A bank.", "k": 5, "min_score": 0, "by": "business", "release": None},
        "/theme": {"seed": [ticker], "weight": [1], "text": "banks", "avoid": [], "sector": []},
        "/sectors": {"text": "A bank.", "market": None},
        "/embed": {"texts": ["A bank."]},
        "/companies/resolve": {"lines": [ticker]},
        "/funds": fund,
    }
    for path, body in bodies.items():
        http.post(path, json=body).raise_for_status()
        for template in map(json.dumps, with_a_hole(body)):
            for value in AWKWARD_JSON:
                content = template.replace('"HOLE"', value)
                reply = http.post(
                    path, content=content, headers={"content-type": "application/json"}
                )
                assert reply.status_code < 500, (path, content[:200])
    addresses = [
        *("/similar?ticker=", "/theme?text=", "/companies?q=", "/companies/", "/releases/"),
        *(f"/similar?ticker={ticker}&{name}=" for name in ("k", "min_score", "sector", "release")),
        *("/funds/", f"{fund_path}?version=", "/assets/", "/docs/"),
    ]
    for address in addresses:
        for value in AWKWARD_IN_ADDRESS:
            assert http.get(address + value).status_code < 500, address + value


def with_a_hole(value):
    """Copies of a JSON value, each with one part replaced."""
    yield "HOLE"
    if isinstance(value, dict):
        for name, part in value.items():
            yield from ({**value, name: holed} for holed in with_a_hole(part))
    elif isinstance(value, list):
        yield from ([holed] for holed in with_a_hole(value[0] if value else None))
