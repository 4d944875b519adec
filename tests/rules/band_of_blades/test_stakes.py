"""The stakes, against a count over every throw that the rule can be given."""

from collections import Counter

import pytest

TEAM = [{"character": 2}, {"character": 3}]
WOUNDS = [{"level": 2}, {"level": 2}, {"level": 3}]
CASES = {
    "plain": ({}, "action-roll", {"clock": 1}),
    "no dice": ({}, "action-roll", {"action": "sway", "position": "controlled"}),
    "pushed to fill it": ({}, "action-roll", {"clock": 1, "effect": "limited", "push": ["die", "effect"]}),
    "outmatched": ({}, "action-roll", {"against": {"threat": 3}, "clock": 1}),
    "outmatching": ({"threat": 3}, "action-roll", {"against": {"threat": 1}}),
    "a bargain's wound comes first": (
        {},
        "action-roll",
        {"position": "desperate", "bargain": {"price": "suffer-harm", "amount": 3}},
    ),
    "a bargain ticks the same clock": (
        {},
        "action-roll",
        {"clock": 1, "bargain": {"price": "troublesome-clock", "clock": 1}},
    ),
    "wounds pass it up": ({"harm": WOUNDS}, "action-roll", {"push": ["act"], "ignore_harm": [2]}),
    "leading may lose them": (
        {"stress": 4, "trauma": 1},
        "teamwork",
        {"members": TEAM, "position": "desperate", "against": {"threat": 2}, "clock": 1},
    ),
    "a setup": ({}, "setup", {"benefit": "effect", "clock": 1}),
}


@pytest.mark.parametrize(("leader", "move", "fields"), CASES.values(), ids=CASES)
def test_a_rolls_stakes(legion, leader, move, fields):
    legion.edit(actions={"skirmish": 2}, **leader)
    legion.play("add-clock", name="Gate", segments=6, filled=3)
    body = {"character": 1, "action": "skirmish"} | fields
    throws = list(legion.try_every_throw(move, **body))
    counted = Counter()
    for roll, after, harmed in throws:
        is_harmful = any(
            "harm" in consequence["options"] and consequence["harm"] for consequence in after["consequences"]
        )
        counted[roll["outcome"]] += 1
        counted["clock_filled"] += after["clocks"][0]["filled"] == 6
        counted["lost"] += after["characters"][0]["status"] != "active"
        counted["harm"] += is_harmful
        counted["death"] += is_harmful and harmed["characters"][0]["status"] == "dead"
    names = ("failure", "mixed", "success", "critical", "clock_filled", "harm", "death", "lost")
    expected = {name: counted[name] / len(throws) for name in names}
    if "clock" not in body:
        expected["clock_filled"] = None
    preview = legion.preview(move, **body)
    assert preview["odds"] | preview["stakes"] == expected


@pytest.mark.parametrize(
    ("attribute", "stress", "trauma_on"),
    [("prowess", 3, "last-box"), ("insight", 0, "last-box"), ("resolve", 3, "overflow")],
)
def test_the_stakes_of_resisting(legion, attribute, stress, trauma_on):
    legion.play("settings", trauma_on=trauma_on)
    legion.edit(stress=stress, actions={"sway": 1, "marshal": 2, "consort": 1})
    legion.play("inflict", character=1, harm=4)
    throws = list(legion.try_every_throw("resist", consequence=1, attribute=attribute))
    costs = sum(-1 if roll["outcome"] == "critical" else 6 - roll["kept"] for roll, _, _ in throws)
    traumas = sum(after["characters"][0]["trauma"] for _, after, _ in throws)
    odds = legion.odds_of_resisting()
    forecast = odds["resist"][attribute]
    assert (odds["fatal"], forecast["stress"], forecast["trauma"]) == (True, costs / len(throws), traumas / len(throws))


def test_the_odds_of_resisting_give_the_chance_of_losing_the_soldier(squad):
    squad.edit(stress=2, trauma=1)
    squad.play("inflict", character=1, harm=1)
    # One die of Prowess: a 1 or a 2 costs the 4 stress that is left.
    assert squad.odds_of_resisting()["resist"]["prowess"]["lost"] == pytest.approx(2 / 6)
