"""Rolls that are made without a campaign follow the same rules."""

import pytest

from tests.rules.band_of_blades.campaign import roll_without_a_campaign


@pytest.mark.parametrize(
    ("faces", "body", "present", "absent"),
    [
        ((4, 1), {}, ["mixed success", "effect 2", "harm 2", "reduced effect or worse position"], []),
        ((4, 1), {"threat": 2, "their_threat": 3}, ["effect 1", "harm 3"], []),
        ((4, 1), {"scale": 3, "their_scale": 2, "potency": True}, ["effect 4", "harm 1"], []),
        ((6, 1), {"effect": "great"}, ["A success", "effect 3"], ["harm", "consequence"]),
        ((3, 1), {"position": "desperate"}, ["A failure", "harm 3", "lost opportunity"], ["effect"]),
    ],
)
def test_a_quick_action_is_assessed_like_any_other(faces, body, present, absent):
    text = roll_without_a_campaign("action", *faces, dice=2, **body)
    assert [words for words in [*present, *absent] if words in text] == present


@pytest.mark.parametrize(("faces", "cost"), [((2, 1), "4 stress"), ((6, 1), "0 stress"), ((6, 6), "clears 1")])
def test_a_quick_resistance_costs_6_less_the_best_die(faces, cost):
    assert cost in roll_without_a_campaign("resistance", *faces, dice=2)


def test_a_quick_fortune_roll_repeats_its_question():
    text = roll_without_a_campaign("fortune", 5, dice=1, question="Does it hold?")
    assert all(part in text for part in ("Does it hold?", "mixed success"))
