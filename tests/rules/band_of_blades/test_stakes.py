"""The stakes, against a count over every throw that the rule can be given."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from domain.band_of_blades import rolling
from domain.band_of_blades.attempt import Attempt, Bargain, Effort
from domain.band_of_blades.moves.softening import Resist
from domain.band_of_blades.moves.suffering import Inflict, Suffer
from domain.band_of_blades.resisting import odds_of_resisting
from domain.band_of_blades.soldier import Harm, recruit
from domain.band_of_blades.state import CampaignState, Clock
from domain.core.access import Caller
from domain.core.dice import Dice
from domain.core.turns import Turn
from tests.rules.band_of_blades.squad import Squad

MASTER = Caller("gm", "owner")
TURN = Turn(1, Dice(""), MASTER)
TEAM = (Effort(character=2), Effort(character=3))
CASES = {
    "plain": ({}, {"clock": 1}),
    "no dice": ({}, {"action": "sway", "position": "controlled"}),
    "pushed to fill it": ({}, {"clock": 1, "effect": "limited", "push": ("die", "effect")}),
    "outmatched": ({}, {"their_threat": 3, "clock": 1}),
    "outmatching": ({"threat": 3}, {"their_threat": 1}),
    "a bargain's wound comes first": ({}, {"position": "desperate", "bargain": Bargain(price="suffer-harm", amount=3)}),
    "a bargain ticks the same clock": ({}, {"clock": 1, "bargain": Bargain(price="troublesome-clock", clock=1)}),
    "wounds pass it up": ({"harm": (Harm(2, ""), Harm(2, ""), Harm(3, ""))}, {"push": ("act",), "ignore_harm": (2,)}),
    "leading may lose them": (
        {"stress": 4, "trauma": 1},
        {"members": TEAM, "position": "desperate", "their_threat": 2, "clock": 1},
    ),
    "a setup": ({}, {"is_setup": True, "clock": 1}),
}


def legion_with(**leader):
    soldiers = [replace(recruit(n, f"No. {n}"), actions={"skirmish": 2 if n == 1 else 1}) for n in (1, 2, 3)]
    return CampaignState(characters=(replace(soldiers[0], **leader), *soldiers[1:]), clocks=(Clock(1, "Gate", 6, 3),))


def every_throw(rule):
    probe = Dice("probe")
    rule(Turn(2, probe, MASTER))
    return [rule(Turn(2, Dice("", entered={6: faces}), MASTER)) for faces in product(range(1, 7), repeat=probe.draws)]


def dies_of(legion, consequence):
    after = Suffer(consequence=consequence.id, option="harm").play(legion, TURN).state
    return after.characters[0].status == "dead"


@pytest.mark.parametrize("case", CASES)
def test_a_rolls_stakes(case):
    leader, fields = CASES[case]
    legion, attempt = legion_with(**leader), Attempt(**{"character": 1, "action": "skirmish"} | fields)
    results, counted = every_throw(lambda turn: rolling.act(legion, turn, attempt)), Counter()
    for result in results:
        harmful = [each for each in result.state.consequences if "harm" in each.options and each.harm]
        counted[result.report.roll.outcome] += 1
        counted["clock_filled"] += result.state.clocks[0].filled == 6
        counted["lost"] += result.state.characters[0].status != "active"
        counted["harm"] += bool(harmful)
        counted["death"] += any(dies_of(result.state, each) for each in harmful)
    preview = rolling.preview(legion, MASTER, attempt)
    said = vars(preview.odds) | vars(preview.stakes)
    assert said == {name: counted[name] / len(results) for name in said} | (
        {} if attempt.clock else {"clock_filled": None}
    )


@pytest.mark.parametrize(
    ("attribute", "stress", "trauma_on"),
    [("prowess", 3, "last-box"), ("insight", 0, "last-box"), ("resolve", 3, "overflow")],
)
def test_the_stakes_of_resisting(attribute, stress, trauma_on):
    legion = legion_with(stress=stress, actions={"skirmish": 1, "sway": 1, "marshal": 2, "consort": 1})
    legion = Inflict(character=1, harm=4).play(replace(legion, trauma_on=trauma_on), TURN).state
    results = every_throw(lambda turn: Resist(consequence=1, attribute=attribute).play(legion, turn))
    costs = [-1 if each.report.roll.outcome == "critical" else 6 - each.report.roll.kept for each in results]
    traumas = sum(each.state.characters[0].trauma for each in results)
    odds = odds_of_resisting(legion, 1, grit=False)
    said = getattr(odds.resist, attribute)
    assert (odds.fatal, said.stress, said.trauma) == (True, sum(costs) / len(results), traumas / len(results))


def test_both_previews_and_the_odds_are_served(api):
    squad = Squad.muster(api)
    terms = {"position": "desperate", "effect": "standard", "against": {"threat": 3}, "clock": 1}
    squad.move("declare", character=1, action="skirmish", goal="Hold")
    squad.move("judge", attempt=1, **terms)
    direct = squad.send("POST", "/preview", {"character": 1, "action": "skirmish", **terms}).json()
    assert squad.send("POST", "/attempts/1/preview").json() == direct
    assert direct["stakes"] == {"clock_filled": 0, "harm": 25 / 36, "death": 25 / 36, "lost": 0}
    squad.move("roll", 1, 1, attempt=1)
    odds = squad.read("/consequences/1/odds")
    assert (odds["fatal"], odds["resist"]["prowess"]) == (True, {"pool": 1, "stress": 2.5, "trauma": 0, "lost": 0})
