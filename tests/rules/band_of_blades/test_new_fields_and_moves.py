"""A new field on a soldier takes two lines, and a new move takes one class. What either lacks is an error at import.

Each test edits a copy of `domain`, and imports that copy in another process, so that nothing leaks into other tests.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
ADDITIONS = Path(__file__).parent / "additions"
RALLY = (ADDITIONS / "rally.py").read_text("utf-8")
NICKNAME_FIELD = 'nickname: Annotated[str, Limit(length=30)] = ""'
NICKNAME_INPUT = "nickname: Annotated[str | None, Ask(typed=True)] = None"
IMPORT_THE_RULES = "import domain.band_of_blades.rules"


def add_lines(path, lines, *, before):
    """Adds lines to a class, in front of the line that begins with `before`."""
    source = path.read_text("utf-8")
    assert source.count(before) == 1
    added = "".join(f"{line}\n    " for line in lines)
    path.write_text(source.replace(before, added + before), "utf-8")


@pytest.fixture
def run_with(tmp_path):
    """Returns a function that runs Python once these fields, inputs and this move have been added to the game."""

    def run(code, *, fields=(), inputs=(), move=""):
        shutil.copytree(ROOT / "domain", tmp_path / "domain")
        game = tmp_path / "domain" / "band_of_blades"
        add_lines(game / "legion" / "soldier.py", fields, before="external_id: Annotated[")
        add_lines(game / "moves" / "characters.py", inputs, before="external_id: Annotated[")
        (game / "moves" / "homebrew.py").write_text(move, "utf-8")
        code = f"import sys; sys.path[:0] = [{str(tmp_path)!r}, {str(ROOT)!r}]; {code}"
        return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", timeout=120)

    return run


def test_new_fields_and_a_new_move_work_everywhere(run_with):
    scenarios = ADDITIONS / "scenarios.py"
    child = run_with(
        f"import runpy; runpy.run_path({str(scenarios)!r}, run_name='__main__')",
        fields=[NICKNAME_FIELD, "medals: Annotated[tuple[int, ...], Limit(span=up_to(9), count=up_to(2))] = ()"],
        inputs=[NICKNAME_INPUT, "medals: Annotated[tuple[int, ...] | None, Ask()] = None"],
        move=RALLY,
    )
    assert child.returncode == 0, child.stderr
    assert len(child.stdout.split()) == scenarios.read_text("utf-8").count("def check_that_")


FIELD_MISTAKES = [
    (['nickname: str = ""'], [], "Soldier.nickname holds text of any length: add `Limit(length=...)`"),
    (["medals: tuple[int, ...] = ()"], [], "Soldier.medals holds any number of items: add `Limit(count=...)`"),
    (["nickname: Annotated[str, Limit(length=30)]"], [], "missing 1 required keyword-only argument: 'nickname'"),
    ([], [NICKNAME_INPUT], "Add `nickname` to `Soldier`, with a default."),
    ([NICKNAME_FIELD], ["nickname: Annotated[str | None, Ask()] = None"], "add `typed=` to its `Ask`."),
    ([NICKNAME_FIELD], ['nickname: Annotated[str, Ask(typed=True)] = ""'], "SheetMove.nickname must be optional"),
    ([NICKNAME_FIELD], [NICKNAME_INPUT.replace("typed", "length=9, typed")], "takes its limit from the state"),
    (["age: int = 0"], ["age: Annotated[int | None, Ask()] = None"], "Soldier.age needs a range."),
    (["spent: Xp = Xp()"], ["spent: Annotated[XpEdit | None, Ask()] = None"], "SheetMove.spent is nested. Convert it"),
]


@pytest.mark.parametrize(("fields", "inputs", "message"), FIELD_MISTAKES, ids=[row[-1] for row in FIELD_MISTAKES])
def test_a_mistake_in_a_field_is_an_error_at_import_that_says_what_to_do(run_with, fields, inputs, message):
    child = run_with(IMPORT_THE_RULES, fields=fields, inputs=inputs)
    assert child.returncode == 1
    assert message in child.stderr.splitlines()[-1]


MOVE_MISTAKES = [
    (', id="rally", title="Rally"', "", "Rally has no id."),
    ('id="rally"', 'id="assist"', 'both have the id "assist"'),
    ('"""Clears 1 stress."""', "", "Rally needs a docstring."),
    ("def play", "def unused", "Rally needs `play`."),
    ("phrases =", "unused =", "Rally needs `phrases`."),
]


@pytest.mark.parametrize(("right", "wrong", "message"), MOVE_MISTAKES, ids=[row[-1] for row in MOVE_MISTAKES])
def test_a_mistake_in_a_move_is_an_error_at_import_that_says_what_to_do(run_with, right, wrong, message):
    assert right in RALLY
    child = run_with(IMPORT_THE_RULES, move=RALLY.replace(right, wrong))
    assert child.returncode == 1
    assert message in child.stderr.splitlines()[-1]
