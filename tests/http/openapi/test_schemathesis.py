"""Schemathesis, with an API key and live games: no 500, and every answer is as the document says.
Webhooks are left out, since a generated URL could lead anywhere.

For a longer run: SCHEMATHESIS_EXAMPLES=40 .venv/bin/pytest -s tests/http/openapi/test_schemathesis.py
SCHEMATHESIS_PHASES=coverage,stateful tries the edges of every schema instead.
"""

import json
import os
import subprocess
from collections import Counter

from nacl.signing import SigningKey

from tests.http.openapi.live import DISCORD_SEED, KEY
from tests.support.server import DEVILS_DICE, ROOT, Server

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 3))
PHASES = os.environ.get("SCHEMATHESIS_PHASES", "fuzzing,stateful")
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


def run_schemathesis(server):
    # The document's own links only: among the thousands that would be inferred, few of them are ever followed.
    (server.folder / "schemathesis.toml").write_text("[phases.stateful.inference]\nalgorithms = []\n")
    command = [
        *(DEVILS_DICE.with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {KEY}", "--exclude-path-regex", "/events$|^/webhooks"),
        *("--checks", ",".join(CHECKS), "--phases", PHASES, "--mode", "all"),
        *("--max-examples", str(EXAMPLES), "--seed", "1", "--generation-database", "none", "--no-shrink"),
        *("--suppress-health-check", "all", "--no-color"),
    ]
    hooks = {"SCHEMATHESIS_HOOKS": "tests.http.openapi.hooks", "PYTHONPATH": str(ROOT), "SERVER_URL": server.url}
    return subprocess.run(
        command, cwd=server.folder, env=hooks, capture_output=True, text=True, timeout=300 + 3 * EXAMPLES
    )


def test_every_operation_answers_as_documented(tmp_path, document):
    discord = SigningKey(DISCORD_SEED).verify_key.encode().hex()
    with Server(tmp_path, api_keys=f"docs:{KEY}", discord_public_key=discord) as server:
        done = run_schemathesis(server)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in server.output.read_text()
    answers = [json.loads(line) for line in (tmp_path / "answers.jsonl").read_text().splitlines()]
    successes = [each for each in answers if each["status"] < 300]
    print(done.stdout, sorted(Counter(each["status"] for each in answers).items()))
    assert {each["operation"] for each in successes} == {
        operation["operationId"]
        for path, methods in document["paths"].items()
        for operation in methods.values()
        if not path.endswith("/events") and not path.startswith("/webhooks")
    }
    assert any(each["by_link"] for each in successes)
