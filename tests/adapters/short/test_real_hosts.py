"""Other people's tools, from npm: the TypeScript SDK, MCP's conformance suite and Redocly."""

import json
import shutil
from pathlib import Path

import pytest

from tests.http.kinds import BOT
from tests.support import needs
from tests.support.programs import run

# Later releases of the conformance suite need Node 22.
TOOLS = ["@modelcontextprotocol/sdk@1.32.3", "@modelcontextprotocol/conformance@0.1.13", "@redocly/cli@2.83.0"]
SCENARIOS = ["server-initialize", "ping", "tools-list", "prompts-list", "resources-list", "dns-rebinding-protection"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosts")
    run(needs.program("npm", "apt install npm"), "install", "--no-audit", "--no-fund", "--prefix", folder, *TOOLS)
    return folder


def test_the_typescript_sdk_plays_with_arguments_as_hosts_send_them(folder, twin):
    run("node", shutil.copy(Path(__file__).with_name("host.mjs"), folder), f"{twin.url}/mcp", BOT)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_conformance_suite_passes_where_it_needs_none_of_its_own_tools(folder, server, scenario):
    suite = folder / "node_modules/.bin/conformance"
    assert " 0 failed" in run(suite, "server", "--url", f"{server.url}/mcp", "--scenario", scenario, cwd=folder)


@pytest.mark.parametrize(("path", "most"), [("/openapi.json", 900_000), ("/openapi/short.json", 24_000)])
def test_redocly_finds_no_error_and_the_document_names_its_server(folder, server, path, most, monkeypatch):
    served = server.client.get(path).content
    assert (json.loads(served)["servers"], len(served) <= most) == ([{"url": server.url}], True)
    (folder / "openapi.json").write_bytes(served)
    monkeypatch.setenv("REDOCLY_TELEMETRY", "off")
    monkeypatch.setenv("REDOCLY_SUPPRESS_UPDATE_NOTICE", "true")
    run(folder / "node_modules/.bin/redocly", "lint", "openapi.json", "--format", "summary", cwd=folder)


def test_the_short_document_refers_to_no_parameter(api):
    assert "#/components/parameters" not in api.get("/openapi/short.json").text
