"""Seeds, their commitments, and checking that the dice came from them."""

import hashlib
import hmac
import json
import re

import pytest

from tests.http.kinds import whole_log
from tests.support.games import Game, problem
from tests.support.server import run_cli


def sha256(seed):
    return hashlib.sha256(seed.encode()).hexdigest()


def assert_drawn_from(seed, entries):
    dice = [die for entry in entries for die in entry["dice"] if die["draw"] is not None]
    assert dice
    for draw, die in enumerate(dice):
        number = int.from_bytes(hmac.digest(seed.encode(), str(draw).encode(), "sha256"), "big")
        assert (die["draw"], die["face"]) == (draw, 1 + number % die["sides"])


@pytest.mark.parametrize("seed", ["hush", " Hush ", "é" * 32])
def test_a_chosen_seed_is_committed_to_and_rolls_by_the_recipe(kind, api, seed):
    game = Game.create(api, kind.noun, seed=seed)
    for _ in range(10):
        kind.roll(game)
    assert game.first_entry["commitment"] == game.state["commitment"] == sha256(seed)
    assert game.first_entry["seed_chosen"] is True
    assert_drawn_from(seed, whole_log(game))


def test_a_seed_is_at_most_64_bytes(kind, api):
    assert problem(api.post(kind.base, json={"seed": "é" * 32 + "x"}), 422)["errors"][0]["pointer"] == "#/seed"


def test_a_reveal_shows_the_secret_seed_and_starts_a_new_one(kind, game):
    for _ in range(2):
        rolled = [kind.roll(game) for _ in range(3)]
        commitment = game.state["commitment"]
        shown = "".join(game.send("GET", path).text for path in ("", "/log", "/journal", "/export"))
        reveal = game.do("/reveal")
        assert re.fullmatch("[0-9a-f]{64}", reveal["seed"])
        assert reveal["seed"] not in shown
        assert sha256(reveal["seed"]) == commitment != reveal["commitment"] == game.state["commitment"]
        assert_drawn_from(reveal["seed"], rolled)


def test_refusals_and_entered_dice_draw_nothing(kind, api):
    game = kind.start(api, seed="hush")
    ((die, faces),) = kind.entered.items()
    kind.roll(game)
    for wrong in ([], [*faces, 1]):
        refusal = problem(kind.send_roll(game, dice={die: wrong}), 422, "dice-count")
        assert refusal["dice_needed"] == {die: len(faces)}
    # This one rolls its own dice before the spare d20 can be found spare.
    problem(kind.send_roll(game, dice={"d20": [1]}), 422, "dice-count")
    problem(kind.send_roll(game, {"If-Match": '"0"'}), 412)
    entered = kind.roll(game, dice=kind.entered)["dice"]
    assert [(die["face"], die["draw"]) for die in entered] == [(face, None) for face in faces]
    kind.roll(game)
    assert_drawn_from("hush", whole_log(game))


@pytest.fixture
def verify(tmp_path):
    def run(file):
        (tmp_path / "game.json").write_text(json.dumps(file))
        return run_cli("verify", tmp_path / "game.json")

    return run


def test_verify_counts_the_unrevealed_as_unchecked_across_an_import(kind, game, api, verify):
    checked = kind.roll(game)["dice"]
    unchecked = []
    game.do("/undo")
    game.do("/reveal")
    for _ in range(3):
        unchecked += kind.roll(game)["dice"]
    copy = kind.imported(api, game.send("GET", "/export").content)
    checked += kind.roll(copy)["dice"]
    copy.do("/reveal")
    done = verify(copy.read("/export"))
    assert done.returncode == 0
    assert f"{len(checked)} dice checked, 0 wrong, {len(unchecked)} unchecked" in done.stdout


@pytest.mark.parametrize("forged", ["die", "seed"])
def test_verify_exits_1_on_a_forgery_and_names_the_entry(kind, game, verify, forged):
    seq = kind.roll(game)["seq"]
    game.do("/reveal")
    file = game.read("/export")
    if forged == "die":
        die = file["log"][seq - 1]["dice"][0]
        die["face"] = die["face"] % die["sides"] + 1
    else:
        file["log"][-1]["seed"] = "another seed"
        seq = 1
    done = verify(file)
    assert done.returncode == 1
    assert f"Entry {seq}:" in done.stdout


def test_verify_tells_a_file_that_is_no_export_from_a_wrong_die(verify):
    done = verify({"hello": 1})
    assert (done.returncode, done.stdout) == (2, "")
    assert "format" in done.stderr
