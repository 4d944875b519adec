"""The moves of a mission, and between missions, that are open to one caller."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.band_of_blades import inputs
from domain.band_of_blades.attempt import FORTUNE_SPAN
from domain.band_of_blades.camp import CampaignActionKind, camp_refusal
from domain.band_of_blades.field import CHANGE_SPAN, improvable, unfinished_told
from domain.band_of_blades.soldier import SPANS, Soldier
from domain.band_of_blades.specialists import uses_left
from domain.band_of_blades.state import CampaignState
from domain.core import limits
from domain.core.access import Caller
from domain.core.offers import Input, Offer, choice_input, integer_input, text_input

_POOL = integer_input("pool", "Dice", FORTUNE_SPAN, required=True)
_GOAL = inputs.words("goal", "The mission", required=True)
_DEBRIEF = Offer(
    "debrief",
    "Debrief: end the mission",
    {},
    (
        integer_input("threat", "The highest threat faced", SPANS["threat"], default=0),
        *(
            integer_input(each, f"Change in {each}", CHANGE_SPAN, default=0)
            for each in ("morale", "supply", "intel", "pressure", "time")
        ),
    ),
)
_BOOSTED = Input("boosted", "Boost it, for 1 supply", "boolean", default=False)
_IN_CAMP: dict[CampaignActionKind, tuple[str, tuple[Input, ...]]] = {
    "liberty": ("Liberty: clear stress, raise morale", ()),
    "recuperate": ("Recuperate: heal the wounded", ()),
    "recruit": ("Recruit", (text_input("names", "Up to five names, one to a line", limits.NAME, required=True),)),
    "acquire-assets": ("Acquire assets", (_POOL,)),
    "project": ("Work on a long-term project", (_POOL,)),
}


def mission_moves(
    legion: CampaignState, caller: Caller, active: Sequence[Soldier], mine: Sequence[Soldier]
) -> Iterator[Offer]:
    if specialists := [each for each in mine if uses_left(each)]:
        yield Offer(
            "use-specialist", "Use a specialist action", {}, (inputs.who(specialists), inputs.words("text", "How"))
        )
    if learners := [each for each in mine if improvable(each)]:
        actions = inputs.named([action for each in learners for action in improvable(each)])
        yield Offer(
            "improve",
            "Improve an action, for 6 xp",
            {},
            (inputs.who(learners), choice_input("action", "Action", actions, required=True)),
        )
    if caller.role != "owner":
        return
    if legion.mission:
        yield replace(_DEBRIEF, warning=unfinished_told(legion))
        return
    if active:
        squad = replace(inputs.who(active, "squad", "The squad"), multiple=True)
        yield Offer("engagement", "Engagement: start a mission", {}, (_GOAL, squad, _POOL))
    yield from _campaign_actions(legion)


def _campaign_actions(legion: CampaignState) -> Iterator[Offer]:
    cost = "" if legion.campaign_actions else " (1 supply)"
    for kind, (label, needs) in _IN_CAMP.items():
        clock = inputs.clock_input(legion.clocks, "clock", "The project", required=True) if kind == "project" else []
        if not camp_refusal(legion, kind) and (clock or kind != "project"):
            boost = [] if camp_refusal(legion, kind, boosted=True) else [_BOOSTED]
            yield Offer(
                f"campaign-action:{kind}", label + cost, {"kind": kind}, (*needs, *clock, *boost), rolls=_POOL in needs
            )
