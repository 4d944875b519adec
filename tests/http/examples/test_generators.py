"""The two generators for TanStack Query make code that strict TypeScript accepts, and that works on a real server."""

import json
import shutil

import pytest

from tests.support import needs
from tests.support.programs import run
from tests.support.server import ROOT


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    """Generates both clients from the server's own document, and compiles the example's two programs."""
    npm = needs.program("npm", "install Node.js 20 or later, with npm")
    folder = tmp_path_factory.mktemp("generators") / "tanstack-query"
    built = shutil.ignore_patterns("node_modules", "generated", "dist", "package-lock.json")
    shutil.copytree(ROOT / "examples/tanstack-query", folder, ignore=built)
    (folder / "openapi.json").write_text(server.client.get("/openapi.json").text, encoding="utf-8")
    run(npm, "install", "--no-audit", "--no-fund", "--prefer-offline", cwd=folder)
    run(npm, "run", "generate", cwd=folder)
    run(npm, "run", "build", cwd=folder)
    return folder


@pytest.mark.parametrize("program", ["with-hey-api", "with-orval"])
def test_it_plays_is_refused_and_pages_the_whole_log_newest_first(folder, program):
    printed = json.loads(run("node", folder / f"dist/{program}.js"))
    assert printed == {"outcome": "success", "refusal": "no-fight", "seqs": [9, 8, 7, 6, 5, 4, 3, 2, 1]}
