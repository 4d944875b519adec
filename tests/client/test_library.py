"""The client library, in Node and as an npm package."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.support import needs
from tests.support.programs import run
from tests.support.server import ROOT, Server, run_cli

HERE = Path(__file__).parent
LIBRARY = ROOT / "api/client"
# Each test in restore.test.mjs takes one.
RESTORED_GAMES = 7


@pytest.fixture
def npm():
    return needs.program("npm", "install Node.js 20 or later, with npm")


def run_node_tests(subject):
    report = run("node", "--test", "--test-reporter=tap", "--test-timeout=60000", HERE / f"{subject}.test.mjs")
    assert "# fail 0" in report


def list_files(folder):
    return sorted(folder.rglob("*"))


@pytest.mark.parametrize("subject", ["cards", "forms", "lateness", "queue", "retries", "stream"])
def test_it_works_in_node(server, npm, monkeypatch, subject):
    monkeypatch.setenv("SERVER_URL", server.url)
    run_node_tests(subject)


def test_it_carries_on_after_a_backup_is_restored(npm, tmp_path, monkeypatch):
    backup = tmp_path / "backup.db"
    (tmp_path / "restored").mkdir()
    restored = Server(tmp_path / "restored")
    with Server(tmp_path) as original:
        seats = []
        for _ in range(RESTORED_GAMES):
            created = original.client.post("/sessions", json={}).json()
            seat = {"id": created["session"]["id"], "token": created["token"]}
            headers = {"Authorization": f"Bearer {seat['token']}"}
            original.client.post(f"/sessions/{seat['id']}/notes", json={"text": "Backed up"}, headers=headers)
            seats.append(seat)
        assert run_cli("backup", backup, **original.settings).returncode == 0
        assert run_cli("restore", backup, **restored.settings).returncode == 0
        with restored:
            monkeypatch.setenv("SERVER_URL", original.url)
            monkeypatch.setenv("RESTORED_URL", restored.url)
            monkeypatch.setenv("SEATS", json.dumps(seats))
            run_node_tests("restore")


def test_the_package_is_typed_and_plays_outside_the_checkout(server, npm, tmp_path):
    source = tmp_path / "source"
    for part in ("api/client", "openapi"):
        shutil.copytree(ROOT / part, source / part)
    files_before = list_files(source)
    run(npm, "pack", source / "api/client", cwd=tmp_path)
    assert list_files(source) == files_before
    app = tmp_path / "app"
    run(npm, "install", "--no-audit", "--no-fund", "--prefix", app, *tmp_path.glob("*.tgz"), "typescript@5.9.3")
    shutil.copy(HERE / "typed.mts", app)
    run(app / "node_modules/.bin/tsc", "--strict", "--module", "node16", "--target", "es2022", "typed.mts", cwd=app)
    assert run("node", "typed.mjs", server.url, cwd=app) == "Find her She had my walk.\n"


def test_any_page_may_import_it_and_all_that_it_imports(api):
    served = set()
    wanted = {"/client.js"}
    while wanted:
        path = wanted.pop()
        response = api.get(path)
        assert response.content == (LIBRARY / path.lstrip("/")).read_bytes()
        assert response.headers["access-control-allow-origin"] == "*"
        assert response.headers["cache-control"] == "no-cache"
        assert "javascript" in response.headers["content-type"]
        served.add(path)
        for imported in re.findall(r'from "(.+)";', response.text):
            # Only a relative import works in the package, and under a proxy's sub-path.
            assert imported.startswith("./")
            wanted.add(urljoin(path, imported))
        wanted -= served
    assert len(served) == len(list(LIBRARY.rglob("*.js")))


def test_a_module_that_the_library_lacks_is_not_found(api):
    assert api.get("/client/missing.js").status_code == 404


def test_inputs_say_which_are_long_and_which_are_seldom_needed(api):
    created = api.post("/campaigns", json={"seed": "hints"}).json()
    game, headers = f"/campaigns/{created['campaign']['id']}", {"Authorization": f"Bearer {created['token']}"}
    listed = api.post(f"{game}/characters", json={"name": "Vey"}, headers=headers).json()["campaign"]["next"]
    hints = {
        (act["id"], each["name"]): (each["multiline"], each["advanced"]) for act in listed for each in act["inputs"]
    }
    assert hints["campaign-action:recruit", "names"] == hints["action-roll", "goal"] == (True, False)
    assert hints["action-roll", "bargain.price"] == hints["action-roll", "bonus_dice"] == (False, True)
    assert not any(each["advanced"] and each["required"] for act in listed for each in act["inputs"])
