"""A new move is one class in one new file, and anything that it lacks is an error at import.

Each test adds files to a copy of `domain`, and imports that copy in another process. So no move leaks into other tests.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rules.devils_dice.session import Session
from tests.rules.games import refused

ROOT = Path(__file__).parents[3]
NEW_MOVES = Path(__file__).parent / "new_moves"
ACTION = (NEW_MOVES / "pick_a_lock.py").read_text("utf-8")
TWO_MORE = (NEW_MOVES / "two_more.py").read_text("utf-8")


@pytest.fixture(scope="module")
def run_with_moves(tmp_path_factory):
    """Returns a function that runs Python with these sources as files in a new folder under `moves/`."""
    copy = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "domain", copy / "domain")
    folder = copy / "domain" / "devils_dice" / "moves" / "homebrew"

    def run(sources, code):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for number, source in enumerate(sources):
            (folder / f"move_{number}.py").write_text(source, "utf-8")
        code = f"import sys; sys.path[:0] = [{str(copy)!r}, {str(ROOT)!r}]; {code}"
        return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", timeout=120)

    return run


def test_new_moves_are_offered_played_followed_by_their_choices_undone_and_told(run_with_moves):
    scenarios = NEW_MOVES / "scenarios.py"
    child = run_with_moves([ACTION, TWO_MORE], f"import runpy; runpy.run_path({str(scenarios)!r}, run_name='__main__')")
    assert child.returncode == 0, child.stderr
    assert len(child.stdout.split()) == scenarios.read_text("utf-8").count("def check_that_")
    assert "pick-a-lock" not in Session.at_full_strength().next_ids


def test_an_import_may_name_only_the_moves_that_are_declared(game):
    game.roll("reflect", "success")
    export = game.export()
    export["session"]["bonus"]["only_for"] = "pick-a-lock"
    assert refused("invalid-export", game.import_copy, export)["pointers"] == ["#/session/bonus/only_for"]


MISTAKES = [
    (ACTION, ', id="pick-a-lock", title="Pick a Lock"', "", 'PickALock has no id. Add `id="'),
    (ACTION, ', title="Pick a Lock"', "", "missing 1 required keyword-only argument: 'title'"),
    (ACTION, 'id="pick-a-lock"', 'id="reflect"', 'Reflect and PickALock both have the id "reflect"'),
    (ACTION, '"""Open a door that was meant to stay shut."""', "", "PickALock needs a docstring."),
    (ACTION, "pool =", "unused =", "PickALock needs `pool`. Add a pool such as"),
    (ACTION, "gear=(2, 3)", "geer=(2, 3)", "A pool cannot count `geer`. Use health, soul,"),
    (ACTION, "gear=(2, 3)", "gear=(3, 2)", "A pool can never count `gear`."),
    (ACTION, "meanings =", "unused =", 'PickALock needs `meanings` for every outcome. Add "failure", "mixed",'),
    (ACTION, "effects =", "unused =", "PickALock needs `effects` for every outcome."),
    (ACTION, '"pick-a-lock:mixed"', '"mixed"', 'PickALock needs phrases. Add "pick-a-lock:mixed" to its `phrases`.'),
    (ACTION, '"heard": [', '"herd": [', 'PickALock needs phrases. Add "heard" to its `phrases`.'),
    (ACTION, 'kind="noise"', 'kind="danger"', "Give the one in Pick a Lock another `kind`."),
    (ACTION, 'comes on."', 'comes on.", shifts={"soul": -1}', "Add an option that lowers no attribute."),
    (ACTION, "choice=_NOISE", 'choice=_NOISE, owes="pay-the-price"', "has both `choice` and `owes`"),
    (ACTION, "choice=_NOISE", 'owes="reflect"', "or add `when_owed` to the move that is owed."),
    (ACTION, "choice=_NOISE", 'bonus=True, only_for="ending"', "only for `ending`, which is not an action."),
    (TWO_MORE, "def explain_why_due", "def unused", "SeeThings needs `explain_why_due`."),
    (TWO_MORE, "def play", "def unused", "SeeThings needs `play`."),
    (TWO_MORE, "def list_offers", "def unused", "Sigh needs `list_offers`."),
    (TWO_MORE, 'phrases = {"sigh"', 'unused = {"sigh"', "Sigh needs `phrases`."),
]


@pytest.mark.parametrize(("source", "right", "wrong", "message"), MISTAKES, ids=[row[-1] for row in MISTAKES])
def test_a_mistake_in_a_move_is_an_error_at_import_that_says_what_to_do(run_with_moves, source, right, wrong, message):
    assert right in source
    child = run_with_moves([source.replace(right, wrong)], "import domain.devils_dice.rules")
    assert child.returncode == 1
    assert message in child.stderr.splitlines()[-1]
