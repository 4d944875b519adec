"""The programs under examples/ and a generated Python client, each against a real server."""

import re
import shutil
import sys

import pytest

from tests.http.kinds import BOT
from tests.support import needs
from tests.support.programs import TOOLS, run
from tests.support.server import ROOT

GAMES = 5
ENDINGS = {"soul-regained", "regained-at-a-cost", "soul-lost"}

GENERATED_CLIENT = """
import sys

from devils_dice_client import AuthenticatedClient, Client
from devils_dice_client.api.session_edits import end_fight
from devils_dice_client.api.session_moves import sign_a_contract
from devils_dice_client.api.sessions import create_session
from devils_dice_client.models import NewSession, SignAContract

created = create_session.sync(client=Client(sys.argv[1]), body=NewSession(seed="velvet"))
owner = AuthenticatedClient(sys.argv[1], token=created.token)
answer = sign_a_contract.sync(created.session.id, client=owner, body=SignAContract(task="Find the archivist"))
print(answer.entry.roll.outcome, answer.session.contracts[0].task, sep="\\n")
print(end_fight.sync(created.session.id, client=owner).code)
"""


def assert_plays_whole_games(*command):
    """The dice differ every time, so it plays several."""
    for _ in range(GAMES):
        *summaries, last = run(*command).splitlines()
        assert len(summaries) >= 11, "the start, eight questions, the ending and the escape"
        assert re.fullmatch(r"Session \w+: (.+)", last)[1] in ENDINGS
        assert "The end." in summaries[-1]


def test_the_typescript_example_compiles_and_plays_whole_games(server, tmp_path):
    node, npm = (needs.program(name, "install Node.js 20 or later, with npm") for name in ("node", "npm"))
    folder = tmp_path / "typescript"
    built = shutil.ignore_patterns("node_modules", "dist", "api.d.ts", "package-lock.json")
    shutil.copytree(ROOT / "examples/typescript", folder, ignore=built)
    run(npm, "install", "--no-audit", "--no-fund", "--prefer-offline", cwd=folder)
    run(npm, "exec", "--no", "--", "openapi-typescript", f"{server.url}/openapi.json", "-o", "api.d.ts", cwd=folder)
    run(npm, "run", "build", cwd=folder)
    assert_plays_whole_games(node, folder / "dist/play.js", server.url)


@pytest.mark.parametrize("escape", [r"\bas\b", r"\bany\b", r"[\w)\]]!(?!=)", "@ts-"])
def test_the_typescript_example_never_overrules_the_compiler(escape):
    source = (ROOT / "examples/typescript/play.ts").read_text()
    assert re.findall(escape, source) == []


def test_the_python_example_plays_whole_games(server):
    assert_plays_whole_games(sys.executable, "-I", "-X", "utf8", ROOT / "examples/python/play.py", server.url)


def test_a_python_client_generates_without_warnings_and_plays(server, tmp_path):
    generate = [TOOLS / "openapi-python-client", "generate", "--fail-on-warning"]
    run(*generate, "--url", f"{server.url}/openapi.json", cwd=tmp_path)
    printed = run(sys.executable, "-c", GENERATED_CLIENT, server.url, cwd=tmp_path / "devils-dice-client")
    assert printed.splitlines() == ["mixed", "Find the archivist", "no-fight"]


def test_the_bots_own_tests_pass_in_a_folder_of_their_own(tmp_path):
    folder = shutil.copytree(ROOT / "examples/python", tmp_path / "bot")
    assert "4 passed" in run(sys.executable, "-m", "pytest", "-q", cwd=folder)


def test_the_bot_runs_from_a_terminal(keyed, monkeypatch):
    monkeypatch.setenv("DICE_KEY", BOT)
    printed = run(sys.executable, ROOT / "examples/python/bot.py", str(keyed.base_url), typed="hall ann 1d6+10\n\nhm\n")
    assert re.fullmatch(r".*1d6\+10.*1[1-6].*\n", printed)
