"""The documentation's examples run, its links lead somewhere, and its reference is complete."""

import json
import re
import subprocess
import sys

import pytest

from tests.support.games import Game
from tests.support.server import ROOT
from tests.support.transcripts import check_page

PAGES = {
    str(page.relative_to(ROOT)): page.read_text() for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
TRANSCRIPTS = [name for name, text in PAGES.items() if "```console" in text and "tutorials" not in name]
FOR_CONTRIBUTORS = ["CONTRIBUTING.md", "docs/architecture.md", "docs/extending.md"]


def remove_blocks(text):
    return re.sub(r"^```.*?^```", "", text, flags=re.MULTILINE | re.DOTALL)


def list_links(name):
    """Returns the file and the fragment of each link that stays within the project."""
    prose = re.sub(r"`[^`\n]*`", "", remove_blocks(PAGES[name]))
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    page = ROOT / name
    return [((page.parent / (path or page.name)).resolve(), fragment) for path, fragment in links]


def list_anchors(path):
    headings = re.findall(r"^#+ (.+)", remove_blocks(path.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_the_examples_print_what_the_page_shows(server, tmp_path, name):
    check_page(name, server, tmp_path)


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_file_and_to_a_heading_in_it(name):
    for path, fragment in list_links(name):
        assert path.exists()
        assert not fragment or fragment in list_anchors(path), f"{path.name} has no heading for #{fragment}"


def test_the_contents_list_every_page():
    listed = {path for path, _ in list_links("docs/README.md")}
    assert set(ROOT.glob("docs/**/*.md")) - listed == set()


@pytest.mark.parametrize("name", [name for name in PAGES if "reference/" not in name])
def test_outside_the_reference_a_cell_has_at_most_two_sentences(name):
    rows = re.findall(r"^\|.*", remove_blocks(PAGES[name]), re.MULTILINE)
    cells = [cell for row in rows for cell in row.split("|")]
    assert [cell for cell in cells if len(re.findall(r"[.?!] +\S", cell)) > 1] == []


def test_the_reference_explains_every_error_code_that_an_operation_declares():
    document = json.loads((ROOT / "openapi/openapi.json").read_bytes())
    operations = [operation for methods in document["paths"].values() for operation in methods.values()]
    conflicts = [operation["responses"].get("409", {}) for operation in operations]
    descriptions = [response.get("description", "") for response in conflicts]
    descriptions += [
        response["description"].partition("code is")[2] for response in document["components"]["responses"].values()
    ]
    codes = set(re.findall(r"`([a-z-]+)`", " ".join(descriptions)))
    assert {"no-fight", "rate-limited"} < codes
    assert [code for code in codes if f"`{code}`" not in PAGES["docs/reference/errors.md"]] == []


@pytest.mark.parametrize("name", FOR_CONTRIBUTORS)
def test_every_path_that_a_contributor_is_sent_to_exists(name):
    paths = re.findall(r"`((?:api|docs|domain|schemas|scripts|tests)/[\w./-]*)`", PAGES[name])
    assert len(paths) > 5
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_example_of_changing_the_code_is_one_that_the_tests_run():
    text = "".join(PAGES[name] for name in FOR_CONTRIBUTORS)
    examples = re.findall(r"```python\n(.*?)\n```", text, re.DOTALL)
    tested_files = [*ROOT.glob("tests/rules/**/*.py"), *ROOT.glob("tests/third_game/*.py")]
    tested_code = "".join(path.read_text() for path in tested_files)
    assert len(examples) == 6
    assert [example for example in examples if example not in tested_code] == []


def test_the_recipe_checks_dice_without_our_code(api, tmp_path):
    recipe = re.search(r"```python\n(.*?)```", PAGES["docs/dice.md"], re.DOTALL)[1]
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
