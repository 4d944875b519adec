import pytest

from tests.rules.devils_dice.session import ACTIONS, FIGHT_MOVES

CULTISTS = {"name": "cultists", "rank": "troublesome", "harm": 1}


@pytest.fixture
def fight(game):
    game.roll("get-bloody", "mixed", rank="troublesome", foe="cultists")
    game.choose("lose-initiative")
    return game


def test_a_foe_is_dangerous_unless_ranked(game):
    game.roll("get-bloody", "mixed")
    assert game.state["foe"] == {"name": None, "rank": "dangerous", "harm": 2}


def test_the_next_round_is_against_the_same_foe(fight):
    fight.roll("get-bloody", "mixed")
    assert fight.state["foe"] == CULTISTS


def test_sending_a_rank_sets_a_new_foe(fight):
    fight.roll("get-bloody", "mixed", rank="extraordinary")
    assert fight.state["foe"] == {"name": None, "rank": "extraordinary", "harm": 3}


@pytest.mark.parametrize("move", ACTIONS)
def test_only_face_danger_and_compel_succeed_without_ending_the_fight(fight, move):
    fight.roll(move, "success")
    assert fight.state["foe"] == (CULTISTS if move in ("face-danger", "compel") else None)


def test_she_can_walk_away_once(fight):
    assert "end-fight" in fight.next_ids
    fight.play("end-fight")
    assert fight.state["foe"] is None
    assert "end-fight" not in fight.next_ids
    fight.refuses("no-fight", "end-fight")


@pytest.mark.parametrize("outcome", ["mixed", "failure"])
def test_she_cannot_walk_away_from_a_choice_or_a_price(fight, outcome):
    fight.roll("get-bloody", outcome)
    assert "end-fight" not in fight.next_ids
    fight.refuses("pending", "end-fight")


def test_heart_to_heart_waits_until_the_fight_is_over(fight):
    fight.edit(health=0)
    assert (fight.pending, fight.open_rolls) == (("move", "heart-to-heart"), {"heart-to-heart", *FIGHT_MOVES})
    fight.refuses("pending", "reflect")
    fight.roll("compel", "success")
    fight.play("end-fight")
    assert fight.open_rolls == {"heart-to-heart"}


def test_face_to_face_does_not_wait_and_ends_the_fight(fight):
    fight.edit(vices=0)
    assert fight.open_rolls == {"face-to-face"}
    fight.roll("face-to-face", "success")
    assert fight.state["foe"] is None


def test_naming_the_foe_keeps_its_rank_which_the_log_shows(fight):
    assert fight.roll("get-bloody", "mixed", foe="the choir")["request"]["rank"] == "troublesome"
    assert fight.state["foe"] == CULTISTS | {"name": "the choir"}


def test_the_form_suggests_a_rank_only_for_a_new_fight(game):
    assert game.inputs("get-bloody")["rank"]["default"] == "dangerous"
    game.roll("get-bloody", "mixed")
    game.choose("lose-initiative")
    assert game.inputs("get-bloody")["rank"]["default"] is None


def test_the_escape_ends_a_fight(fight):
    fight.play("ending", reason="Love")
    assert (fight.inputs("compel"), "end-fight" in fight.next_ids) == ({}, False)
    fight.roll("get-bloody", "mixed")
    assert fight.state["foe"] is None
