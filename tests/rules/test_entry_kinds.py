"""The description of an entry's `kind` lists the kinds that a game really logs, and the fields that each one fills."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from api.games import GAMES
from domain.core.play.moves import collect_moves
from domain.services.commands import InternalMove
from domain.services.hosting.lifecycle import reseed
from schemas.descriptions import add_descriptions
from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.devils_dice.session import FULL, Session
from tests.rules.games import attempt
from tests.rules.memory import finish
from tests.support.forms import random_body

ROWS = [{"min": 1, "max": 6, "text": "Rain"}]
MATCH = {"d100": [11]}


def read_description(noun):
    """Returns the fields that any entry is said to have, and the further fields that each kind is said to fill."""
    schema = {"properties": {"kind": {}}}
    add_descriptions(schema, GAMES.by_noun[noun].rules.entry)
    _, introduction, table = schema["properties"]["kind"]["description"].split("\n\n")
    fields_by_kind = {}
    for row in table.splitlines()[2:]:
        kind, *names = re.findall(r"`([^`]+)`", row)
        fields_by_kind[kind] = set(names)
    return {"kind", *re.findall(r"`([^`]+)`", introduction)}, fields_by_kind


def play_from_next(game, chance, turns, tried, *, dice=None):
    """Plays whichever open action has been played least, so that a new move is soon reached."""
    for _ in range(turns):
        actions = [action for action in game.state["next"] if action["id"] != "ending"]
        if not actions:
            return
        chance.shuffle(actions)
        action = min(actions, key=lambda action: tried[re.sub(r":\d+", "", action["id"])])
        tried[re.sub(r":\d+", "", action["id"])] += 1
        move = action["id"].partition(":")[0]
        body = random_body(action, chance, optional=False)
        if dice and action["pool"] is not None:
            body["dice"] = dice
        attempt(game.play, move, **body)


def play_shared_commands(game):
    """Plays each command that every game has and that `next` never lists. Returns the log of an imported copy."""
    note = game.play("note", text="Night falls.", chapter=True)["seq"]
    game.play("note", text="It rains.", follows=note)
    game.play("rewrite", note, text="Dusk falls.")
    game.play("remove-note", note)
    card = game.play("add-card", kind="person", name="Mr. Pell")["created_id"]
    game.play("edit-card", card, status="open")
    game.play("draw-card")
    game.play("remove-card", card)
    game.put_table("weather", rows=ROWS)
    game.add_tables(name="Seasons", rows=ROWS)
    game.play("oracle", "weather")
    game.play("remove-table", "weather")
    game.play("dice", expression="2d6")
    game.play("undo")
    game.play("redo")
    game.play("settings", title="The long night")
    game.play("reveal")
    game.play("erase", notes=[game.play("note", text="A slip.")["seq"]])
    game.reseat(game.invite("player"), role="spectator")
    finish(reseed(game._services, [game.id]))
    return game.import_copy().log()


def play_sessions():
    game = Session.create(seed="kinds", prologue="guided")
    play_from_next(game, random.Random(0), 8, Counter())
    game.edit(**FULL)
    game.play("opening")
    game.ask(dice=MATCH)
    game.play("pay-the-price", method="pick-two", likely="Rain", otherwise="Fire", dice=MATCH)
    game.play("waive")
    game.roll("get-bloody", "failure", devil=11)
    game.play("devils-bargain")
    game.choose("lose-initiative")
    game.play("end-fight")
    game.edit(health=0)
    game.roll("heart-to-heart", "success", devil=11)
    game.edit(vices=0)
    game.roll("face-to-face", "success", devil=11)
    game.play("ending", reason="Love")
    entries = game.log()

    tried = Counter()
    for seed in range(4):
        game = Session.at_full_strength(seed=str(seed))
        play_from_next(game, random.Random(seed), 25, tried, dice=MATCH)
        entries += game.log()
    return entries + play_shared_commands(game)


def play_campaigns():
    game = Campaign.muster(seed="kinds")
    game.edit(1, armor=2, playbook="soldier", xp={"free": 6})
    game.play("improve", character=1, action="rig")
    game.play("use-specialist", character=1)
    game.play("campaign-action", kind="recruit", names=["Oru"])
    game.play("campaign-action", kind="acquire-assets", pool=1)
    roll = {"character": 1, "action": "skirmish", "dice": {"d6": [1, 1]}}
    game.play(
        "suffer",
        consequence=game.play("action-roll", position="controlled", **roll)["created_id"],
        option="risky-opportunity",
    )
    game.play("use-armor", consequence=game.play("action-roll", **roll)["created_id"])
    game.play("teamwork", **roll | {"members": [{"character": 2}], "dice": {"d6": [1, 1, 1]}})
    game.play("remove-setup", game.play("setup", **roll | {"benefit": "effect", "dice": {"d6": [6, 1]}})["created_id"])
    game.play("remove-clock", 1)
    game.play("remove-character", 3)
    entries = game.log()

    tried = Counter()
    for seed in range(3):
        game = Campaign.muster(seed=str(seed))
        play_from_next(game, random.Random(seed), 40, tried)
        entries += game.log()
    return entries + play_shared_commands(game)


@cache
def find_fields_filled(noun):
    """Returns, for each kind that seeded play logs, the fields that have a value in any entry of that kind."""
    entries = {"session": play_sessions, "campaign": play_campaigns}[noun]()
    fields_by_kind = {}
    for entry in entries:
        fields_by_kind.setdefault(entry["kind"], set()).update(name for name, value in entry.items() if value)
    return fields_by_kind


@pytest.mark.parametrize("noun", ["session", "campaign"])
def test_the_kinds_that_are_listed_are_those_that_are_logged(noun):
    _, listed = read_description(noun)
    assert listed.keys() == find_fields_filled(noun).keys(), "If a new kind is never in `next`, play it in this file."
    assert listed.keys() >= collect_moves(InternalMove).keys(), "Add the new kind to `schemas/entry_kinds.py`."


@pytest.mark.parametrize("noun", ["session", "campaign"])
def test_each_kind_fills_the_fields_that_it_is_said_to(noun):
    common, listed = read_description(noun)
    for kind, names in find_fields_filled(noun).items():
        assert names - common == listed[kind], f"Correct `fills` in the class of the move that logs `{kind}`."
