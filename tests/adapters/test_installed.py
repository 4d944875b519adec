"""The service installed elsewhere, and started from a folder with an `api` package of its own."""

import site
import subprocess
import sys
import zipfile

import pytest

from tests.support.games import Game
from tests.support.server import ROOT, Server


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_three_packages_and_the_migration(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"api", "domain", "schemas"}
    assert "api/storage/migrations/versions/0001_games.py" in names


def test_it_serves_with_two_workers_from_a_folder_that_has_its_own_api(wheel, tmp_path):
    home, elsewhere = tmp_path / "venv", tmp_path / "elsewhere"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    install = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "-q", "--no-deps", "--no-index"]
    subprocess.run([*install, wheel], check=True)
    # It borrows this environment's libraries. A path named in a .pth file brings no editable install with it.
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(site.getsitepackages()[0])
    for package in ("api", "domain", "schemas"):
        (elsewhere / package).mkdir(parents=True)
        (elsewhere / package / "__init__.py").write_text("raise SystemExit('the wrong package')")

    with Server(elsewhere, workers=2, program=[home / "bin/devils-dice"]) as server:
        game = Game.create(server.client)
        assert game.do("/moves/reflect")["kind"] == "reflect"
        copy = Game.created(server.client, "session", server.client.post("/sessions/import", json=game.read("/export")))
        assert copy.state["character"] == game.state["character"]
        assert "swagger-ui" in server.client.get("/", follow_redirects=True).text
