"""Tests whom a campaign is waiting for, and giving a new soldier to a seat."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign


def list_waits(squad):
    return [(wait["action"], wait["on"]) for wait in squad.state["waiting"]]


def test_an_attempt_waits_for_the_game_master_and_then_for_its_player(squad):
    assert squad.state["waiting"] == []
    squad.declare(2)
    assert squad.state["waiting"] == [
        {"action": "judge", "attempt": 1, "consequence": None, "character": 2, "on": "owner"}
    ]
    squad.play("judge", attempt=1)
    assert list_waits(squad) == [("roll", "player")]
    squad.move("roll", 4, attempt=1)
    assert squad.import_copy().state["waiting"] == [
        {"action": "suffer", "attempt": None, "consequence": 1, "character": 2, "on": "player"}
    ]
    squad.play("suffer", consequence=1, option="harm")
    assert squad.state["waiting"] == []


def test_a_consequence_that_only_the_game_master_may_settle_waits_for_its_player_to_reduce_it(squad):
    squad.edit(armor=1)
    squad.play("inflict", character=1, severity=3)
    squad.play("edit-consequence", 1, options=["complication"])
    assert list_waits(squad) == [("resist", "player")]
    squad.move("resist", 6, consequence=1, attribute="prowess")
    assert list_waits(squad) == [("use-armor", "player")]
    squad.play("use-armor", consequence=1)
    assert list_waits(squad) == [("suffer", "owner")]
    assert "the game master's to settle" in squad.recap()


@pytest.mark.parametrize("by_external_id", [False, True])
def test_a_new_soldier_joins_the_others_of_its_seat_which_the_log_names_by_its_own_id(by_external_id):
    squad = Campaign.muster(has_key=True)
    ann = squad.invite("player", characters=[2], external_id="discord:7")
    entry = squad.play("add-character", name="Pim", seat="discord:7" if by_external_id else ann.seat)
    assert entry["request"]["seat"] == ann.seat
    assert squad.characters_of(ann) == (2, 4)


def test_a_soldier_cannot_be_given_to_someone_who_may_not_play(squad):
    for seat in ("nobody", squad.invite("spectator").seat, squad.invite("reader").seat):
        squad.refuses("unknown-seat", "add-character", name="Pim", seat=seat)
