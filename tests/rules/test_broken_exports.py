"""An import refuses a game that the rules could not have reached, and points to what is wrong with it."""

import copy
from functools import cache

import pytest

from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.devils_dice.session import Session
from tests.rules.games import refused

NAME = "x" * 200
SENTENCE = "x" * 1000
SOLDIER = "campaign/characters/0"
ATTEMPT = "campaign/attempts/0"
CONSEQUENCE = "campaign/consequences/0"


def play_a_fight():
    """A choice, a bargain, a foe, a contract and an opening are all in the game."""
    game = Session.at_full_strength()
    game.play("opening")
    game.roll("sign-a-contract", "mixed")
    game.roll("get-bloody", "mixed")
    return game


def play_a_debt():
    game = Session.at_full_strength()
    game.roll("get-bloody", "failure")
    return game


def play_a_prologue():
    game = Session.create(prologue="guided")
    game.play("prologue", die=1)
    return game


def play_an_escape():
    game = Session.at_full_strength()
    game.play("ending", reason="Love")
    return game


def play_a_mission():
    """There is one of everything: Vey has an attempt that Ilse has joined, and Osk a setup and two consequences."""
    game = Campaign.muster()
    game.edit(playbook="medic", harm=[{"level": 2}], external_id="vey")
    game.play("add-clock", name="Nearly", segments=4, filled=3)
    game.play("edit-tracks", stores={"food": 1})
    game.play("engagement", goal="The bridge", squad=[1], pool=1)
    game.roll(1, character=2, position="controlled")
    game.roll(4, character=2, clock=2)
    game.roll(6, move="setup", character=2, benefit="effect")
    game.judged(against={"threat": 1, "scale": 1})
    game.play("join", attempt=1, character=3)
    game.play("offer-bargain", attempt=1, price="troublesome-clock", clock=1)
    return game


@cache
def export_of(play):
    game = play()
    return game, game.export()


def import_with(play, path, value):
    """Imports that game with one value changed, and returns the copy."""
    game, export = export_of(play)
    export = export | copy.deepcopy({name: export[name] for name in (game.noun, "engine")})
    *parents, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    holder = export
    for parent in parents:
        holder = holder[parent]
    holder[last] = value
    return game.import_copy(export)


def list_faults(play, path, value):
    return refused("invalid-export", import_with, play, path, value)["pointers"]


LIMITS = [
    (play_a_fight, "session/character/name", NAME, NAME + "x"),
    (play_a_fight, "session/character/name", "x", " "),
    *(
        (play_a_fight, f"session/character/{field}", SENTENCE, SENTENCE + "x")
        for field in ("identity", "incident", "home")
    ),
    (play_a_fight, "session/character/contacts/haunt/name", NAME, NAME + "x"),
    (play_a_fight, "session/character/contacts/haunt/description", SENTENCE, SENTENCE + "x"),
    (play_a_fight, "session/character/vices", 3, 4),
    (play_a_fight, "session/character/resonance", 0, 7),
    (play_a_fight, "session/contracts/0/task", SENTENCE, SENTENCE + "x"),
    (play_a_fight, "session/foe/name", NAME, NAME + "x"),
    (play_a_fight, "session/foe/harm", 2, 3),
    (play_a_fight, "session/opening/place", SENTENCE, SENTENCE + "x"),
    (play_a_fight, "session/opening/job", SENTENCE, SENTENCE + "x"),
    (play_a_fight, "engine/streak/length", 1, 0),
    (play_a_fight, "engine/choice/seq", 1, 0),
    (play_a_fight, "engine/bargain/seq", 1, 0),
    (play_a_fight, "engine/overflow", False, True),
    (play_a_prologue, "engine/answers/0/roll", 1, 7),
    (play_a_prologue, "engine/answers/0/roll", 1, 0),
    (play_an_escape, "session/ending/reason", SENTENCE, SENTENCE + "x"),
    (play_an_escape, "session/ending/outcome", None, "soul-lost"),
    (play_a_mission, "campaign/tracks/morale", 10, 11),
    (play_a_mission, "campaign/campaign_actions", 10, 11),
    (play_a_mission, "campaign/time_clocks/0/name", NAME, NAME + "x"),
    (play_a_mission, "campaign/time_clocks/0/omen", NAME, NAME + "x"),
    (play_a_mission, "campaign/clocks/0/name", NAME, NAME + "x"),
    (play_a_mission, "campaign/clocks/0/segments", 12, 13),
    (play_a_mission, "campaign/clocks/0/filled", 8, 9),
    (play_a_mission, "campaign/clocks/0/filled", 0, -1),
    (play_a_mission, "campaign/setups/0/character", 3, 4),
    (play_a_mission, "campaign/mission/goal", SENTENCE, SENTENCE + "x"),
    (play_a_mission, "campaign/mission/squad", [1], [1, 1]),
    (play_a_mission, "campaign/mission/squad", [1], [9]),
    (play_a_mission, "campaign/stores", {NAME: 999}, {NAME + "x": 1}),
    (play_a_mission, "campaign/stores", {"x": 0}, {" ": 1}),
    (play_a_mission, "campaign/stores", {}, {"food": 1000}),
    (
        play_a_mission,
        "campaign/stores",
        dict.fromkeys("abcdefghijklmnopqrst", 1),
        dict.fromkeys("abcdefghijklmnopqrstu", 1),
    ),
    (play_a_mission, f"{SOLDIER}/name", NAME, NAME + "x"),
    (play_a_mission, f"{SOLDIER}/notes", SENTENCE, SENTENCE + "x"),
    (play_a_mission, f"{SOLDIER}/external_id", NAME, NAME + "x"),
    (play_a_mission, f"{SOLDIER}/metadata", {"a": "x" * 2047}, {"a": "x" * 2048}),
    (play_a_mission, f"{SOLDIER}/items", [NAME] * 20, ["x"] * 21),
    (play_a_mission, f"{SOLDIER}/traumas", [], [NAME + "x"]),
    (play_a_mission, f"{SOLDIER}/stress", 6, 7),
    (play_a_mission, f"{SOLDIER}/corruption", 6, 7),
    (play_a_mission, f"{SOLDIER}/actions", {"skirmish": 4}, {"skirmish": 5}),
    (play_a_mission, f"{SOLDIER}/actions", {"wreck": 1}, {"juggle": 1}),
    (play_a_mission, f"{SOLDIER}/assisted_by", 2, 1),
    (play_a_mission, f"{SOLDIER}/assisted_by", None, 9),
    (play_a_mission, f"{SOLDIER}/xp/free", 99, 100),
    (play_a_mission, f"{SOLDIER}/healing", [0, 1, 2], [0, 2, 0]),
    (play_a_mission, f"{SOLDIER}/healing", [0, 0, 0], [0, 0]),
    (
        play_a_mission,
        f"{SOLDIER}/specialist",
        {"action": "aim", "rating": 4, "used": 4},
        {"action": "aim", "rating": 5},
    ),
    (play_a_mission, f"{SOLDIER}/specialist", {"action": "aim"}, {"action": "aim", "used": 2}),
    (play_a_mission, f"{SOLDIER}/harm", [{"level": 3, "text": ""}], [{"level": 3, "text": ""}] * 2),
    (play_a_mission, f"{SOLDIER}/harm", [], [{"level": 4, "text": ""}]),
    (play_a_mission, f"{SOLDIER}/harm/0/text", SENTENCE, SENTENCE + "x"),
    *((play_a_mission, f"{CONSEQUENCE}/{field}", 20, 21) for field in ("harm", "severity", "corruption")),
    (play_a_mission, f"{CONSEQUENCE}/options", ["harm"], ["harm", "harm"]),
    (play_a_mission, f"{CONSEQUENCE}/text", SENTENCE, SENTENCE + "x"),
    (play_a_mission, f"{CONSEQUENCE}/character", 1, 9),
    (play_a_mission, f"{ATTEMPT}/goal", SENTENCE, SENTENCE + "x"),
    (play_a_mission, f"{ATTEMPT}/terms/clock", 2, 3),
    (play_a_mission, f"{ATTEMPT}/bargains/0/amount", 12, 13),
    (play_a_mission, f"{ATTEMPT}/bargains/0/text", SENTENCE, SENTENCE + "x"),
    (play_a_mission, f"{ATTEMPT}/bargains/0/clock", 2, 3),
    (play_a_mission, f"{ATTEMPT}/bargains/0/clock", 1, None),
    (play_a_mission, "engine/origins/0/roll/goal", SENTENCE, SENTENCE + "x"),
    (play_a_mission, "engine/origins/1/ticks", 12, 13),
    (play_a_mission, "engine/origins/1/spare_ticks", 10_000, 10_001),
    (play_a_mission, "engine/spare/0/ticks", 10_000, 10_001),
    (play_a_mission, "engine/spare/0/ticks", 1, 0),
    (play_a_mission, "engine/retaken", [1], [2]),
    (play_a_mission, "engine/retaken", [], [1, 1]),
    (play_a_mission, "engine/armored", [2], [3]),
    (play_a_mission, "engine/armored", [], [1, 1]),
    (play_a_mission, "engine/done", ["liberty"], ["liberty", "liberty"]),
    (play_a_mission, "engine/unjudged", [1], [2]),
    (play_a_mission, "engine/kits", [{"character": 1, "armor": 10}], [{"character": 1, "armor": 11}]),
    (play_a_mission, "engine/kits", [{"character": 1, "armor": 0}], []),
]


@pytest.mark.parametrize(("play", "path", "sound", "broken"), LIMITS, ids=[row[1] for row in LIMITS])
def test_a_value_is_taken_at_its_limit_and_pointed_to_beyond_it(play, path, sound, broken):
    assert import_with(play, path, sound).first_entry["kind"] == "import"
    assert f"#/{path}" in list_faults(play, path, broken)


CLASHES = [
    (play_a_fight, "session/foe", None, "session/foe"),
    (play_a_fight, "session/phase", "reckoning", "engine"),
    (play_a_fight, "session/phase", "prologue", "session/character"),
    (play_a_fight, "engine/last_ids/contract", 0, "session/contracts"),
    (play_a_fight, "engine/debt", {"move": "pay-the-price", "contact": None}, "engine"),
    (play_a_fight, "engine/choice/attribute", "gear", "engine/choice"),
    (play_a_fight, "engine/bargain/roll/outcome", "success", "engine/bargain/roll"),
    (play_a_fight, "engine/bargain/roll/sources", [], "engine/bargain/roll"),
    (play_a_fight, "engine/bargain/roll/faces", [5, 4, 1], "engine/bargain/roll"),
    (play_a_fight, "engine/bargain/roll/faces", [5, 4, 1, 0], "engine/bargain/roll"),
    (play_a_fight, "engine/bargain/roll/devil/match", True, "engine/bargain/roll"),
    (play_a_fight, "engine/bargain/roll/sources/0/reason", NAME + "x", "engine/bargain/roll"),
    (play_a_fight, "engine/bargain/roll/devil", None, "engine/bargain/roll"),
    (play_a_debt, "session/foe", None, "session/foe"),
    (play_a_debt, "engine/debt/contact", "medic", "engine/debt"),
    (play_a_prologue, "session/foe", {"name": None, "rank": "dangerous", "harm": 2}, "session/phase"),
    (play_a_prologue, "session/bonus", {"source": "reflect", "only_for": None}, "session/phase"),
    (play_a_prologue, "engine/answers/0/question", "home", "engine/answers"),
    (play_a_prologue, "engine/answers/0/text", SENTENCE + "x", "engine/answers/0/text"),
    (play_an_escape, "session/ending", None, "session/ending"),
    (play_an_escape, "engine/debt", {"move": "pay-the-price", "contact": None}, "engine"),
    (play_a_mission, "campaign/time_clocks/1/filled", 1, "campaign/time_clocks"),
    (play_a_mission, "campaign/characters/1/external_id", "vey", "campaign/characters"),
    (play_a_mission, "campaign/characters/1/status", "dead", f"{CONSEQUENCE}/character"),
    (play_a_mission, "campaign/characters/2/status", "dead", ATTEMPT),
    *(
        (play_a_mission, f"engine/last_ids/{noun}", 0, f"campaign/{noun}s")
        for noun in ("character", "clock", "setup", "consequence", "attempt")
    ),
    (play_a_mission, "engine/last_ids/bargain", 0, f"{ATTEMPT}/bargains"),
    (play_a_mission, "engine/last_ids/bargain", -1, "engine/last_ids/bargain"),
    (play_a_mission, f"{ATTEMPT}/members/0/character", 1, ATTEMPT),
    (play_a_mission, f"{ATTEMPT}/members/0/push", ["die", "die"], f"{ATTEMPT}/members"),
    (play_a_mission, f"{ATTEMPT}/benefit", "effect", f"{ATTEMPT}/members"),
    *(
        (play_a_mission, f"{ATTEMPT}/terms/{field}", 11, f"{ATTEMPT}/terms")
        for field in ("scale", "against/scale", "against/threat", "bonus_dice", "bonus_effect")
    ),
    (play_a_mission, f"{ATTEMPT}/terms/ignore_harm", [4], f"{ATTEMPT}/terms"),
    (play_a_mission, f"{ATTEMPT}/terms/seq", -1, f"{ATTEMPT}/terms"),
    (play_a_mission, "engine/origins/0/id", 9, "engine/origins"),
    (play_a_mission, "engine/origins/0/roll/members", [{"character": 3}], "engine/origins/0/roll"),
    (play_a_mission, "engine/spare/0/clock", 1, "engine/spare"),
]


@pytest.mark.parametrize(("play", "path", "value", "fault"), CLASHES, ids=[row[1] for row in CLASHES])
def test_a_value_that_clashes_with_the_rest_of_the_game_is_refused(play, path, value, fault):
    assert f"#/{fault}" in list_faults(play, path, value)
