"""Whole games, played by a client that knows only `next`."""

import random

import pytest

from tests.rules.devils_dice.session import ACTIONS, CRISES, STATS, Session, needs
from tests.rules.games import attempt
from tests.support.forms import plainest_body, random_body

TWO = {"method": "pick-two", "likely": "Rain", "otherwise": "Fire"}
OPTIONS = [
    *(f"lose-{stat}" for stat in STATS),
    *("gain-resonance", "new-danger", "short-stay", "ambushed", "lose-initiative", "no-cost"),
    *("accept", "sign-contract", "raise-soul-and-vices", "raise-health-and-gear"),
]
PLAYS = {
    **{move: needs(move) for move in (*ACTIONS, *CRISES, "devils-bargain")},
    **{f"choice:{option}": {"option": option} for option in OPTIONS},
    "pay-the-price:table": {},
    "pay-the-price:obvious": {"method": "obvious", "outcome": "Rain"},
    "pay-the-price:pick-two": TWO,
    "ask-the-devil:yes-no": {},
    "ask-the-devil:pick-two": TWO,
    "ask-the-devil:spark": {"method": "spark"},
    "ask-the-devil:conclusion": {"method": "conclusion", "answer": "Rain"},
    "prologue": {},
    "opening": {},
    "end-fight": {},
    "ending": {"reason": "Love"},
}
CONTACTS = ["medic", "supplier", "haunt", "handler"]


def list_moving_on(game):
    return [action for action in game.state["next"] if not action["id"].startswith("ask-the-devil")]


def send(game, action, body):
    entry = game.play(action["id"].partition(":")[0], **body)
    assert 0 < len(entry["summary"]) <= 1000


def make_edit(chance, turn):
    fields = {stat: chance.randint(0, 3) for stat in STATS}
    fields["resonance"] = chance.randint(0, 6)
    fields["contacts"] = {chance.choice(CONTACTS): {"lost": chance.random() < 0.5}}
    return {name: value for name, value in fields.items() if chance.random() < 0.3} | {"name": f"Kass {turn}"}


def wander(seed, prologue="rolled"):
    """Yields a game at each point of a random story, from its start to its end."""
    chance = random.Random(seed)
    game = Session.create(seed=str(seed), prologue=prologue)
    for turn in range(60):
        yield game
        actions = list_moving_on(game)
        if not actions:
            return
        if game.position["character"] and chance.random() < 0.2:
            game.edit(**make_edit(chance, turn))
            continue
        if turn < 25:
            actions = [action for action in actions if action["id"] != "ending"] or actions
        elif actions[-1]["id"] == "ending":
            actions = actions[-1:]
        action = chance.choice(actions)
        send(game, action, random_body(action, chance))
    raise AssertionError("The story never ended.")


def position(game):
    return game.position, [action | {"path": None} for action in game.state["next"]]


def assert_undo_restores(game, before):
    game.play("undo")
    assert position(game) == before


@pytest.mark.parametrize("seed", range(6))
def test_next_keeps_its_limits_and_offers_a_way_on_until_the_end(seed):
    for game in wander(seed, "guided"):
        state = game.state
        actions = state["next"]
        assert len({action["id"] for action in actions}) == len(actions) <= 25
        assert all(len(action["id"]) <= 40 and 0 < len(action["label"]) <= 80 for action in actions)
        assert bool(list_moving_on(game)) == (state["phase"] != "ended")
        if state["character"]:
            assert all(0 <= state["character"][stat] <= 3 for stat in STATS)
            assert 0 <= state["character"]["resonance"] <= 6
    assert state["ending"]["outcome"]


@pytest.mark.parametrize(("seed", "prologue"), [(10, "guided"), (11, "rolled"), (12, "rolled")])
def test_every_listed_action_succeeds_and_undo_takes_it_back(seed, prologue):
    chance = random.Random(seed)
    tried = set()
    for game in wander(seed, prologue):
        before = position(game)
        for action in game.state["next"]:
            send(game, action, random_body(action, chance))
            assert_undo_restores(game, before)
            tried.add(action["id"])
    assert tried >= {*ACTIONS, "devils-bargain", "pay-the-price:table", "ending"}


@pytest.mark.parametrize("seed", range(20, 24))
def test_every_unlisted_play_is_refused_and_changes_nothing(seed):
    refused = set()
    for game in wander(seed, "guided"):
        before = game.state
        for name in sorted(PLAYS.keys() - set(game.next_ids)):
            _, problem = attempt(game.play, name.partition(":")[0], **PLAYS[name])
            assert problem["is_a_conflict"]
            refused.add(name)
        assert game.state == before
    assert refused == PLAYS.keys()


@pytest.mark.parametrize("seed", range(30, 33))
def test_an_edit_or_a_waiver_can_be_undone_at_any_point(seed):
    chance = random.Random(seed)
    waived = 0
    for game in wander(seed):
        before = position(game)
        if game.position["phase"] != "ended":
            game.edit(**make_edit(chance, "again"))
            assert_undo_restores(game, before)
        if game.pending and game.pending[1] not in CRISES:
            game.play("waive")
            assert_undo_restores(game, before)
            waived += 1
    assert waived


@pytest.mark.parametrize("seed", range(40, 42))
def test_an_export_imports_to_the_same_game_at_any_point(seed):
    for game in wander(seed, "guided"):
        twin = game.import_copy()
        assert position(twin) == position(game)
        assert twin.export()["engine"] == game.export()["engine"]
    assert twin.position["phase"] == "ended"


@pytest.mark.parametrize("seed", range(4))
def test_a_client_that_only_presses_buttons_reaches_the_end(seed):
    game = Session.create(seed=str(seed), prologue="guided")
    for turn in range(300):
        actions = list_moving_on(game)
        if not actions:
            break
        action = actions[(turn + seed) % len(actions)]
        if turn > 50 and actions[-1]["id"] == "ending":
            action = actions[-1]
        send(game, action, plainest_body(action))
    assert game.state["phase"] == "ended"
    assert game.state["ending"]["outcome"]
