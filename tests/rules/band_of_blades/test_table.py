"""A game master and several players, each with a seat of their own."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign


@pytest.fixture
def player(squad):
    return squad.player(1)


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
        player.refuses("forbidden", move, **body)


def test_the_softer_options_are_the_game_masters_to_grant(squad, player):
    squad.roll(4, 1)
    for option in ("complication", "reduced-effect", "worse-position", "none"):
        player.refuses("forbidden", "suffer", consequence=1, option=option)
    player.refuses("forbidden", "resist", consequence=1, attribute="prowess", by=2)
    suffer = player.state["next"][0]
    assert (suffer["id"], [option["value"] for option in suffer["inputs"][0]["options"]]) == ("suffer:1", ["harm"])
    squad.move("resist", 6, consequence=1, attribute="prowess", by=2)
    assert squad.consequence["harm"] == 0


def test_a_player_undoes_only_their_own_entry_while_it_is_the_latest(squad, player):
    mine = player.play("fortune-roll", pool=1)
    squad.play("pass-time")
    player.refuses("forbidden", "undo")
    squad.play("undo")
    assert player.play("undo")["undoes"] == mine["seq"]


def test_a_mission_and_the_march_after_it():
    master = Campaign.start("campaign", title="The Bridge at Plainsworth")
    names = ("Vey", "Osk", "Ilse", "Rook")
    ids = [
        master.play("add-character", name=name, actions={"scout": 1, "wreck": 2}, armor=1)["created_id"]
        for name in names
    ]
    vey = master.invite("player", label="Vey", characters=[1])
    osk = master.invite("player", label="Osk", characters=[2])
    ilse = master.invite("player", label="Ilse", characters=[3])
    rook = master.invite("player", label="Rook", characters=[4])
    master.play("add-clock", name="Drop the bridge", segments=6)

    team = [{"character": n} for n in ids[1:]]
    master.play("teamwork", character=1, action="scout", members=team, dice={"d6": [2, 6, 3, 4]})
    osk.play("setup", character=2, action="scout", benefit="effect", dice={"d6": [6]})
    rook.play("assist", character=4, target=3)
    ilse.play(
        "action-roll",
        character=3,
        action="wreck",
        setup=1,
        against={"threat": 2},
        clock=1,
        dice={"d6": [5, 1, 1]},
    )
    osk.play("protect", consequence=1, character=2)
    osk.play("use-armor", consequence=1)
    osk.play("resist", consequence=1, attribute="prowess", dice={"d6": [4]})
    osk.play("suffer", consequence=1, option="harm", text="Cracked rib")
    rook.play("action-roll", character=4, action="wreck", push=["effect"], clock=1, dice={"d6": [6, 6]})
    master.play("pass-time")
    master.play("advance", dice={"d6": [5]})

    campaign = rook.state
    assert [soldier["stress"] for soldier in campaign["characters"]] == [2, 2, 0, 3]
    assert campaign["characters"][1]["harm"] == [{"level": 1, "text": "Cracked rib"}]
    assert (campaign["clocks"][0]["filled"], campaign["time_clocks"][0]["filled"], campaign["consequences"]) == (
        6,
        3,
        [],
    )
    assert {entry["actor"]["label"] for entry in vey.log()} == {None, *names[1:]}
    assert "Osk stepped in front of Ilse" in ilse.journal()
