"""The client library, in Node and as an npm package."""

import shutil
from pathlib import Path

import pytest

from tests.http.examples.test_clients import run
from tests.support import needs
from tests.support.server import ROOT

HERE = Path(__file__).parent


@pytest.fixture
def npm():
    return needs.program("npm", "install Node.js 20 or later, with npm")


def test_it_survives_a_bad_network(server, npm, monkeypatch):
    monkeypatch.setenv("SERVER_URL", server.url)
    assert "# fail 0" in run("node", "--test", "--test-reporter=tap", "--test-timeout=120000", HERE / "client.test.mjs")


def test_the_package_is_typed_and_plays_outside_the_checkout(server, npm, tmp_path):
    for part in ("api/client", "openapi"):
        shutil.copytree(ROOT / part, tmp_path / "source" / part)
    run(npm, "pack", "--pack-destination", tmp_path, cwd=tmp_path / "source/api/client")
    app = tmp_path / "app"
    run(npm, "install", "--no-audit", "--no-fund", "--prefix", app, *tmp_path.glob("*.tgz"), "typescript@5.9.3")
    shutil.copy(HERE / "typed.mts", app)
    run(app / "node_modules/.bin/tsc", "--strict", "--module", "node16", "--target", "es2022", "typed.mts", cwd=app)
    assert run("node", "typed.mjs", server.url, cwd=app) == "Find her She had my walk.\n"


def test_any_page_may_import_it(api):
    response = api.get("/client.js")
    assert response.content == (ROOT / "api/client/client.js").read_bytes()
    assert (response.headers["access-control-allow-origin"], "javascript" in response.headers["content-type"]) == (
        "*",
        1,
    )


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
