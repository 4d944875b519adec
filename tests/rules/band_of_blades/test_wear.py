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
