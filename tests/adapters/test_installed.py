"""The service installed outside the checkout, beside other packages called `api`, `domain` and `schemas`."""

import shutil
import site
import subprocess
import sys
import zipfile

import pytest

from tests.support import needs
from tests.support.games import Game
from tests.support.server import ROOT, Server

PACKAGES = ("api", "domain", "schemas")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of what a build needs, as it is now, whether or not that has been committed."""
    folder = tmp_path_factory.mktemp("source")
    for name in (*PACKAGES, "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", ".gitignore", "README.md", "LICENSE", "CREDITS.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, source)
    return next(folder.glob("*.whl"))


@pytest.fixture(params=["wheel", "git URL", "editable"])
def what_to_install(request, source):
    if request.param == "wheel":
        return [request.getfixturevalue("wheel")]
    if request.param == "editable":
        return ["--editable", source]
    git = [needs.program("git", "apt-get install git"), "-C", source]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--no-gpg-sign", "-m", "All")
    return [f"git+{source.as_uri()}"]


def add_other_packages(folder):
    for package in PACKAGES:
        (folder / package).mkdir(parents=True)
        (folder / package / "__init__.py").write_text("OWNER = 'the user'")


def test_the_wheels_only_top_level_name_is_devils_dice(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"devils_dice"}


def test_it_plays_a_whole_game_with_two_workers_and_leaves_the_users_packages_alone(
    what_to_install, tmp_path, monkeypatch
):
    home = tmp_path / "venv"
    python = home / "bin/python"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    site_packages = next(home.glob("lib/*/site-packages"))
    # It borrows this environment's libraries. A path named in a .pth file brings no editable install with it.
    (site_packages / "libraries.pth").write_text(site.getsitepackages()[0])
    add_other_packages(site_packages)
    run(python, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "-I", *what_to_install)
    users_program = "import devils_dice, api, domain, schemas; print({api.OWNER, domain.OWNER, schemas.OWNER})"
    assert run(python, "-c", users_program, cwd=tmp_path) == "{'the user'}\n"

    add_other_packages(tmp_path / "project")
    monkeypatch.setenv("PYTHONPATH", ".")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server(tmp_path / "project", workers=2, program=[home / "bin/devils-dice"]) as server:
        told = run(sys.executable, "-I", "-X", "utf8", ROOT / "examples/python/play.py", server.url)
        assert "The end." in told

        # An import is read in a child process.
        game = Game.create(server.client)
        copy = Game.created(server.client, "session", server.client.post("/sessions/import", json=game.read("/export")))
        assert copy.state["character"] == game.state["character"]
        for page in ("/docs", "/play/", "/llms.txt"):
            assert server.client.get(page, follow_redirects=True).status_code == 200
    assert "Traceback" not in server.output.read_text()
