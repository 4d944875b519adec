"""A mission's beginning and end, and what a soldier learns and spends on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.band_of_blades.declared import Position
from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.march import shifted
from domain.band_of_blades.numbered import named_in_body
from domain.band_of_blades.soldier import ACTIONS, ATTRIBUTE_OF, ActionName, Soldier, SpecialistAction, with_xp
from domain.band_of_blades.specialists import require_a_use, with_a_use_marked
from domain.band_of_blades.state import CampaignState, Kit, Mission
from domain.band_of_blades.telling import quoted, roll_told, told
from domain.core.access import Caller
from domain.core.errors import Refused
from domain.core.game import Result, Turn
from domain.core.log import Telling
from domain.core.rolls import Outcome, Source, roll_pool
from domain.core.wording import clip, counted, listed, sentences

CHANGE_SPAN = range(-30, 31)
_OPENINGS: dict[Outcome, Position] = {
    "failure": "desperate",
    "mixed": "risky",
    "success": "controlled",
    "critical": "controlled",
}
_XP_FOR_A_DOT = 6
_MOST_DOTS = 3
_NO_BONUS = "it is marked, and changes no roll"
_USES: dict[SpecialistAction, str] = {
    "channels": "a favour called in earlier supplies one thing for this mission",
    "scrounge": "they find shelter, or one load of supplies for the squad",
    "weave": "the table says what the magic does",
}


def engage(legion: CampaignState, turn: Turn, goal: str, squad: Sequence[int], pool: int) -> Result[CampaignState]:
    if legion.mission:
        raise Refused("on-a-mission", "A mission is under way, and there is one at a time. `debrief` it first.")
    soldiers = [legion.active(each) for each in squad]
    roll = roll_pool([Source("engagement", pool)], turn.dice)
    mission = Mission(goal, tuple(squad), _OPENINGS[roll.outcome])
    after = replace(legion, mission=mission).noting(kits=tuple(Kit(each.id, each.armor) for each in soldiers))
    for each in soldiers:
        after = after.with_soldier(replace(each, specialist=each.specialist and replace(each.specialist, used=0)))
    names = clip(listed(each.called for each in soldiers), 300)
    start = f"They start in a {mission.position} position" + (
        ", and past the first obstacle." if roll.outcome == "critical" else "."
    )
    what = f"The squad is {names}. Their mission: {quoted(goal, 400)}"
    telling = Telling(
        chapter=goal,
        heading="Engagement",
        beats=("engagement", f"engagement:{roll.outcome}"),
        who=names,
        toll=start,
        is_judged=False,
    )
    summary = sentences(what, f"Engagement {roll_told(roll, judged=False)}", start)
    return Result(after, CampaignReport(summary=summary, brief=sentences(what, start), roll=roll, telling=telling))


def debrief(legion: CampaignState, threat: int, changes: Mapping[str, int]) -> Result[CampaignState]:
    if legion.mission is None:
        raise Refused("no-mission", "No mission is under way. One begins with `engagement`.")
    squad = [named_in_body(legion.characters, each, "character") for each in legion.mission.squad]
    fallen, armor = (
        [each for each in squad if each.status != "active"],
        {kit.character: kit.armor for kit in legion.engine.kits},
    )
    after = shifted(legion, **{**changes, "morale": changes.get("morale", 0) - len(fallen)})
    for each in squad:
        if each.status == "active":
            after = after.with_soldier(
                replace(with_xp(each, "free", 1 + threat), armor=max(each.armor, armor.get(each.id, 0)))
            )
    actions = 2 if after.tracks.morale >= 8 else 1 if after.tracks.morale >= 4 else 0
    after = replace(after, mission=None, campaign_actions=actions).noting(kits=(), done=())
    cost = _cost_told(squad, fallen)
    what = sentences(f"The mission is over: {quoted(legion.mission.goal, 200)}", cost, unfinished_told(legion))
    return told(legion, after, what, heading="Debrief", said=cost, beats=("debrief",))


def unfinished_told(legion: CampaignState) -> str | None:
    """A debrief settles none of it."""
    counts = {"consequence": len(legion.consequences), "attempt": len(legion.attempts)}
    still_open = listed(counted(count, noun) for noun, count in counts.items() if count)
    return f"This leaves {still_open} open." if still_open else None


def use_specialist(legion: CampaignState, caller: Caller, character: int, text: str | None) -> Result[CampaignState]:
    soldier = legion.played_by(caller, character)
    specialist = require_a_use(soldier)
    use = f"{specialist.action.title()} ({specialist.used + 1} of {specialist.rating})"
    what = f"{soldier.called} uses {use}: {_USES.get(specialist.action, _NO_BONUS)}."
    story = {
        "said": quoted(text),
        "toll": what,
        "upshot": None if quoted(text) else f"{soldier.called}'s training told.",
    }
    return told(legion, legion.with_soldier(with_a_use_marked(soldier)), sentences(what, quoted(text)), None, **story)


def improvable(soldier: Soldier) -> list[ActionName]:
    return [
        action
        for action in (ACTIONS if sum(vars(soldier.xp).values()) >= _XP_FOR_A_DOT else ())
        if soldier.actions.get(action, 0) < _MOST_DOTS
        and getattr(soldier.xp, ATTRIBUTE_OF[action]) + soldier.xp.free >= _XP_FOR_A_DOT
    ]


def improve(legion: CampaignState, caller: Caller, character: int, action: ActionName) -> Result[CampaignState]:
    soldier, attribute = legion.played_by(caller, character), ATTRIBUTE_OF[action]
    dots, own = soldier.actions.get(action, 0), min(getattr(soldier.xp, attribute), _XP_FOR_A_DOT)
    if dots >= _MOST_DOTS:
        raise Refused(
            "rating-full", f"{soldier.called}'s {action} is at {dots}, and xp raises one only to {_MOST_DOTS}."
        )
    if action not in improvable(soldier):
        has = own + soldier.xp.free
        raise Refused("no-xp", f"A dot takes {_XP_FOR_A_DOT} xp, {attribute} or free, and {soldier.called} has {has}.")
    spent = with_xp(with_xp(soldier, attribute, -own), "free", own - _XP_FOR_A_DOT)
    after = legion.with_soldier(replace(spent, actions={**soldier.actions, action: dots + 1}))
    return told(legion, after, f"{soldier.called} improves {action.title()} to {dots + 1}.")


def _cost_told(squad: Sequence[Soldier], fallen: Sequence[Soldier]) -> str:
    wounded = [each for each in squad if each.status == "active" and each.harm]
    return sentences(
        f"{clip(listed(each.called for each in fallen), 300)} did not come back." if fallen else "Everyone came back.",
        f"{clip(listed(each.called for each in wounded), 300)} carried wounds home." if wounded else None,
    )
