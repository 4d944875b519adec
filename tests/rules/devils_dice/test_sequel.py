"""Tests what a sequel makes of the first session's state. Its cards and tables are tested through a server."""

import pytest

from tests.rules.devils_dice.session import Session
from tests.rules.games import refused


def test_she_keeps_her_sheet_with_no_resonance_and_nothing_at_0(game):
    game.lose("medic")
    game.edit(name="Kass", health=0, soul=2, gear=1, vices=0, resonance=5)
    sequel = game.continue_rules()
    assert sequel.ratings == {"health": 1, "soul": 2, "gear": 1, "vices": 1, "resonance": 0}
    for name in ("name", "identity", "incident", "home", "contacts"):
        assert sequel.position["character"][name] == game.position["character"][name]
    assert sequel.pending is None


def test_a_fight_and_a_choice_stay_behind(game):
    game.play("opening")
    game.roll("get-bloody", "mixed", foe="the doorman")
    position = game.continue_rules().position
    assert [position[name] for name in ("foe", "bonus", "opening", "ending", "pending")] == [None] * 5
    assert (position["phase"], position["continues"]) == ("play", game.id)


def test_open_contracts_keep_their_ids_and_do_not_bar_an_opening(game):
    for task in ("First", "Second", "Third"):
        game.put_at_stake(task)
    game.play("edit-contract", 1, status="fulfilled")
    game.play("edit-contract", 3, status="abandoned")
    sequel = game.continue_rules()
    assert [(each["id"], each["task"]) for each in sequel.position["contracts"]] == [(2, "Second")]
    sequel.play("opening")
    assert sequel.put_at_stake("Fourth")["created_id"] == 4
    sequel.refuses("already-begun", "opening")


@pytest.mark.parametrize(
    ("outcome", "line"),
    [
        (None, "was left unfinished"),
        ("success", "won back her soul."),
        ("mixed", "won back her soul, at a cost."),
        ("failure", "the Devil kept her soul."),
    ],
)
def test_the_journal_and_the_recap_open_with_how_the_last_case_ended(game, outcome, line):
    game.play("ending", reason="For her")
    if outcome:
        game.roll("face-danger", outcome)
        assert "sequel" in game.refuses("wrong-phase", "reflect")["detail"]
    sequel = game.continue_rules()
    for text in (sequel.journal(), sequel.journal("story"), sequel.recap()):
        assert line in text.split("\n\n")[1]


def test_there_is_no_sequel_until_the_prologue_is_over():
    refused("wrong-phase", Session.create(prologue="guided").continue_rules)
