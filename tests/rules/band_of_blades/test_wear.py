"""What harm, stress and corruption do to a soldier."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign


def test_a_full_level_of_harm_passes_it_up_until_it_kills(squad):
    for expected in ([1], [1, 1], [1, 1, 2], [1, 1, 2, 2], [1, 1, 2, 2, 3]):
        squad.take(harm=1)
        assert (squad.harm(), squad.sheet()["status"]) == (expected, "active")
    squad.play("inflict", character=1, harm=1)
    squad.take(harm=1)
    assert (squad.sheet()["status"], squad.state["consequences"]) == ("dead", [])


@pytest.mark.parametrize(
    ("trauma_on", "stress", "expected"), [("last-box", 4, (0, 1)), ("overflow", 4, (6, 0)), ("overflow", 5, (0, 1))]
)
def test_when_stress_becomes_trauma(trauma_on, stress, expected):
    squad = Campaign.muster(trauma_on=trauma_on)
    squad.edit(stress=stress)
    squad.play("flashback", character=1, stress=2, text="A costly plan")
    assert (squad.sheet()["stress"], squad.sheet()["trauma"]) == expected


def test_corruption_past_6_is_blight_and_the_fourth_loses_them(squad):
    squad.take(corruption=6)
    assert (squad.sheet()["corruption"], squad.sheet()["blight"]) == (6, 0)
    squad.take(corruption=2)
    assert (squad.sheet()["corruption"], squad.sheet()["blight"]) == (0, 1)
    squad.edit(blight=3)
    squad.take(corruption=7)
    assert squad.sheet()["status"] == "lost"


@pytest.mark.parametrize("correction", [{"playbook": "soldier"}, {"trauma": 0}, {"trauma_boxes": 2}])
def test_a_soldier_who_was_lost_by_mistake_stays_lost_and_advice_says_how_to_return(legion, correction):
    legion.edit(playbook="rookie", stress=5)
    legion.play("flashback", character=1, stress=1, text="I saw it coming")
    assert legion.edit(name="Vey")["advice"] is None
    assert "“status” to “active”" in legion.edit(**correction)["advice"]
    assert legion.sheet()["status"] == "lost"
    assert legion.edit(status="active")["advice"] is None
    assert legion.roll(6)["roll"]["outcome"] == "success"


@pytest.mark.parametrize(("field", "value"), [("trauma", 2), ("blight", 4)])
def test_an_edit_that_fills_the_last_box_loses_a_soldier_unless_it_keeps_them_active(squad, field, value):
    squad.edit(1, **{field: value})
    squad.edit(2, status="active", **{field: value})
    squad.edit(2, name="Still here")
    assert [squad.sheet(number)["status"] for number in (1, 2)] == ["lost", "active"]


def test_with_every_box_marked_only_more_stress_brings_a_trauma(squad):
    squad.edit(stress=6)
    squad.play("flashback", character=1, stress=0, text="For free")
    assert (squad.sheet()["stress"], squad.sheet()["trauma"]) == (6, 0)
    squad.play("assist", character=1, target=2)
    assert (squad.sheet()["stress"], squad.sheet()["trauma"]) == (0, 1)


def test_one_who_is_killed_and_blighted_at_once_is_dead(squad):
    squad.edit(blight=3)
    squad.take(harm=4, corruption=7)
    assert squad.sheet()["status"] == "dead"


def test_healing_ticks_go_with_their_wound(squad):
    squad.edit(harm=[{"level": 2}, {"level": 3}], healing=[0, 1, 2])
    squad.edit(harm=[{"level": 3}])
    assert squad.sheet()["healing"] == [0, 0, 2]
