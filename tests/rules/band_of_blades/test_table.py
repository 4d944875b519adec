"""A game master and four players, each with a token of their own."""

import pytest

from tests.support.forms import plainest_body
from tests.support.games import Game


@pytest.fixture
def player(squad):
    return squad.invite("player", characters=[1])


def test_a_player_acts_only_for_their_characters(squad, player):
    assert player.state["you"] == {"role": "player", "characters": [1], "id": player.seat}
    squad.roll(1, character=2)
    for move, body in {
        "action-roll": {"character": 2, "action": "scout"},
        "teamwork": {"character": 1, "action": "scout", "members": [{"character": 2, "push": ["die"]}]},
        "assist": {"character": 2, "target": 1},
        "flashback": {"character": 2, "stress": 0, "text": "Not mine"},
        "resist": {"consequence": 1, "attribute": "prowess"},
        "use-armor": {"consequence": 1},
        "protect": {"consequence": 1, "character": 3},
        "suffer": {"consequence": 1, "option": "harm"},
    }.items():
        player.refused(403, "forbidden", f"/moves/{move}", **body)


def test_the_softer_options_are_the_game_masters_to_grant(squad, player):
    squad.roll(4, 1)
    for option in ("complication", "reduced-effect", "worse-position", "none"):
        player.refused(403, "forbidden", "/moves/suffer", consequence=1, option=option)
    player.refused(403, "forbidden", "/moves/resist", consequence=1, attribute="prowess", by=2)
    suffer = player.state["next"][0]
    assert (suffer["id"], [each["value"] for each in suffer["inputs"][0]["options"]]) == ("suffer:1", ["harm"])
    squad.move("resist", 6, consequence=1, attribute="prowess", by=2)
    assert squad.consequence["harm"] == 0


def test_a_player_undoes_only_their_own_entry_while_it_is_the_latest(squad, player):
    mine = player.do("/moves/fortune-roll", pool=1)
    squad.move("pass-time")
    player.refused(403, "forbidden", "/undo")
    squad.do("/undo")
    assert player.do("/undo")["undoes"] == mine["seq"]


def test_next_differs_by_role(squad, player):
    shared = ["action-roll", "teamwork", "setup", "assist", "flashback", "fortune-roll"]
    masters = ["inflict", "pass-time", "advance"]
    assert player.next_ids == ["declare", *(each for each in shared if each != "teamwork")]
    assert squad.next_ids[:11] == ["declare", *shared, *masters, "engagement"]
    assert squad.next_ids[-2:] == ["add-character", "add-clock"]
    assert squad.invite("spectator").next_ids == []


def test_the_first_values_of_every_form_work_together(squad):
    squad.edit(armor=1)
    squad.move("inflict", character=1, harm=1)
    for action in squad.state["next"]:
        squad.do(action["path"].removeprefix(squad.path), **plainest_body(action))
        squad.do("/undo")


def test_the_journal_bolds_only_headings_and_tells_healing(squad):
    squad.roll(1, 1)
    squad.move("suffer", consequence=1, option="harm", text="Cut")
    squad.edit(harm=[])
    assert squad.edit()["summary"] == "Nothing changes."
    assert [line for line in squad.send("GET", "/journal").text.splitlines() if line.startswith("> ")][-2:] == [
        "> **Vey rolls Skirmish (risky):** a failure (1, 1). Vey waded in. It went wrong. Vey: level 2 harm (Cut). "
        "(Dice entered by hand.)",
        "> Vey's sheet is edited. Vey: healed of level 2 harm (Cut).",
    ]


def test_next_lists_every_consequence_first_and_the_oldest_on_top(squad):
    for _ in range(12):
        squad.move("inflict", character=1, harm=1)
    assert squad.next_ids[:14] == [*(f"suffer:{n}" for n in range(1, 13)), "resist", "protect"]


def test_a_mission_and_the_march_after_it(api):
    master = Game.create(api, "campaign", title="The Bridge at Plainsworth")
    names = ("Vey", "Osk", "Ilse", "Rook")
    ids = [
        master.do("/characters", name=name, actions={"scout": 1, "wreck": 2}, armor=1)["created_id"] for name in names
    ]
    vey, osk, ilse, rook = (
        master.invite("player", label=name, characters=[n]) for name, n in zip(names, ids, strict=True)
    )
    master.do("/clocks", name="Drop the bridge", segments=6)

    team = [{"character": n} for n in ids[1:]]
    master.do("/moves/teamwork", character=1, action="scout", members=team, dice={"d6": [2, 6, 3, 4]})
    osk.do("/moves/setup", character=2, action="scout", benefit="effect", dice={"d6": [6]})
    rook.do("/moves/assist", character=4, target=3)
    ilse.do(
        "/moves/action-roll",
        character=3,
        action="wreck",
        setup=1,
        against={"threat": 2},
        clock=1,
        dice={"d6": [5, 1, 1]},
    )
    osk.do("/moves/protect", consequence=1, character=2)
    osk.do("/moves/use-armor", consequence=1)
    osk.do("/moves/resist", consequence=1, attribute="prowess", dice={"d6": [4]})
    osk.do("/moves/suffer", consequence=1, option="harm", text="Cracked rib")
    rook.do("/moves/action-roll", character=4, action="wreck", push=["effect"], clock=1, dice={"d6": [6, 6]})
    master.do("/moves/pass-time")
    master.do("/moves/advance", dice={"d6": [5]})

    campaign = rook.state
    assert [each["stress"] for each in campaign["characters"]] == [2, 2, 0, 3]
    assert campaign["characters"][1]["harm"] == [{"level": 1, "text": "Cracked rib"}]
    assert (campaign["clocks"][0]["filled"], campaign["time_clocks"][0]["filled"], campaign["consequences"]) == (
        6,
        3,
        [],
    )
    assert {entry["actor"]["label"] for entry in vey.read("/log")["items"]} == {None, *names[1:]}
    assert "Osk stepped in front of Ilse" in ilse.send("GET", "/journal").text
