"""The documentation's examples run, and its links lead somewhere."""

import json
import re
import subprocess
import sys

import pytest

from tests.support.games import Game
from tests.support.server import ROOT
from tests.support.transcripts import run, transcript_of

PAGES = sorted(str(page.relative_to(ROOT)) for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        *(f"docs/{name}.md" for name in ("api", "story", "secrets", "devils-dice")),
        "docs/band-of-blades.md",
    ],
)
def test_the_example_prints_what_the_page_shows(server, page):
    commands, shown = transcript_of(page)
    assert len(commands) > 4
    assert run(commands, server).split() == shown


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub(r"`[^`\n]*`", "", (ROOT / page).read_text()))
    assert [link for link in links if not ((ROOT / page).parent / link).exists()] == []


@pytest.mark.parametrize("page", ["docs/architecture.md", "docs/changing.md"])
def test_every_path_that_a_contributor_is_sent_to_exists(page):
    paths = re.findall(r"`((?:api|domain|schemas|scripts|tests)/[\w./]*)`", (ROOT / page).read_text())
    assert len(paths) > 15
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_example_of_changing_the_code_is_one_that_the_tests_run():
    examples = re.findall(r"```python\n(.*?)\n```", (ROOT / "docs/changing.md").read_text(), re.DOTALL)
    tested_files = [*ROOT.glob("tests/rules/**/*.py"), *ROOT.glob("tests/third_game/*.py")]
    tested_code = "".join(path.read_text() for path in tested_files)
    assert len(examples) == 6
    assert [example for example in examples if example not in tested_code] == []


def test_the_recipe_checks_dice_without_our_code(api, tmp_path):
    recipe = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
    game = Game.create(api)
    game.do("/reveal")
    game.do("/oracles/mystery")
    game.do("/reveal")
    export = game.read("/export")

    def check():
        (tmp_path / "export.json").write_text(json.dumps(export))
        command = [sys.executable, "-I", "-S", "-c", recipe, tmp_path / "export.json"]
        return subprocess.run(command, capture_output=True, text=True)

    assert check().stdout == "8 dice are fair\n2 dice are fair\n"
    export["log"][0]["dice"][3]["face"] = export["log"][0]["dice"][3]["face"] % 6 + 1
    assert "AssertionError" in check().stderr
