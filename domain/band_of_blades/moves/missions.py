"""A mission's beginning and end, and what a soldier learns and spends on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.declarations import Position
from domain.band_of_blades.legion.numbered import named_in_body
from domain.band_of_blades.legion.soldier import (
    ACTIONS,
    ATTRIBUTE_OF,
    ActionName,
    Soldier,
    SpecialistAction,
    with_xp,
)
from domain.band_of_blades.legion.specialists import require_a_use, uses_left, with_a_use_marked
from domain.band_of_blades.legion.state import CampaignState, Kit, Mission
from domain.band_of_blades.legion.tracks import shifted
from domain.band_of_blades.moves.base import Action, CampaignMove, Character, Now, who
from domain.band_of_blades.rolls.before_the_dice import FORTUNE_SPAN
from domain.band_of_blades.rolls.summaries import quoted, roll_told, told
from domain.core import limits
from domain.core.errors import Refused
from domain.core.forms import Only
from domain.core.inputs import IDS, Ask
from domain.core.limits import get_limit
from domain.core.log import Telling
from domain.core.moves import Rolling, words
from domain.core.offers import Offer
from domain.core.rolls import Outcome, Source, roll_pool
from domain.core.turns import Result, Turn
from domain.core.wording import clip, counted, listed, sentences

_Change = Annotated[int, Ask(span=range(-30, 31))]
_CHANGED = ("morale", "supply", "intel", "pressure", "time")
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


class Engagement(Rolling, CampaignMove, id="engagement", title="Start a mission", needs="owner"):
    """Starts a mission. The roll sets the position that the squad begins in."""

    example = {"goal": "Burn the bridge at Plainsworth", "squad": [1, 2], "pool": 1}

    goal: Annotated[str, words("The mission")]
    squad: Annotated[tuple[int, ...], Ask("The squad", IDS, count=range(1, limits.OF_EACH + 1))]
    pool: Annotated[int, Ask("Dice", FORTUNE_SPAN, about="The dice that the Marshal's questions come to.")]

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.active and not now.legion.mission:
            yield cls.offer("Engagement: start a mission", squad=who(now.active))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        if legion.mission:
            raise Refused(
                "on-a-mission", "A mission is under way, and there is one at a time. End it first, with a debrief."
            )
        soldiers = [legion.active(each) for each in self.squad]
        roll = roll_pool([Source("engagement", self.pool)], turn.dice)
        mission = Mission(self.goal, tuple(self.squad), _OPENINGS[roll.outcome])
        after = replace(legion, mission=mission).noting(kits=tuple(Kit(each.id, each.armor) for each in soldiers))
        for each in soldiers:
            after = after.with_soldier(replace(each, specialist=each.specialist and replace(each.specialist, used=0)))
        names = clip(listed(each.called for each in soldiers), 300)
        start = f"They start in a {mission.position} position" + (
            ", and past the first obstacle." if roll.outcome == "critical" else "."
        )
        what = f"The squad is {names}. Their mission: {quoted(self.goal, 400)}"
        telling = Telling(
            chapter=self.goal,
            heading="Engagement",
            beats=("engagement", f"engagement:{roll.outcome}"),
            who=names,
            toll=start,
            is_judged=False,
        )
        summary = sentences(what, f"Engagement {roll_told(roll, judged=False)}", start)
        return Result(after, CampaignReport(summary=summary, brief=sentences(what, start), roll=roll, telling=telling))


class UseSpecialist(CampaignMove, id="use-specialist", title="Use a specialist action"):
    """Marks one use of a specialist action, and changes no roll. To use one on a roll, send `specialist` with that."""

    example = {"character": 1}

    character: Character
    text: Annotated[str | None, words("How", blank=True)] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if specialists := [each for each in now.mine if uses_left(each)]:
            yield cls.offer(character=who(specialists))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        soldier = legion.played_by(turn.caller, self.character)
        specialist = require_a_use(soldier)
        use = f"{specialist.action.title()} ({specialist.used + 1} of {specialist.rating})"
        what = f"{soldier.called} uses {use}: {_USES.get(specialist.action, _NO_BONUS)}."
        story = {
            "said": quoted(self.text),
            "toll": what,
            "upshot": None if quoted(self.text) else f"{soldier.called}'s training told.",
        }
        return told(
            legion, legion.with_soldier(with_a_use_marked(soldier)), sentences(what, quoted(self.text)), None, **story
        )


class Debrief(CampaignMove, id="debrief", title="End the mission", needs="owner"):
    """Ends the mission: xp, armor, the changes to the tracks, and the campaign actions that morale earns. Everyone's
    assists, setups and footing are cleared."""

    example = {"threat": 2, "morale": 1, "supply": 1}

    threat: Annotated[
        int,
        Ask("The highest threat faced", limit=get_limit(Soldier, "threat"), about="The highest that the squad faced."),
    ] = 0
    morale: Annotated[int, Ask(span=range(-30, 31), about="Each member who is dead or lost takes 1 more.")] = 0
    supply: _Change = 0
    intel: _Change = 0
    pressure: _Change = 0
    time: _Change = 0

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.legion.mission:
            labels = {each: Only(label=f"Change in {each}") for each in _CHANGED}
            yield cls.offer("Debrief: end the mission", labels, warning=_unfinished_told(now.legion))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        changes = {each: getattr(self, each) for each in _CHANGED}
        if legion.mission is None:
            raise Refused("no-mission", "No mission is under way. Start one with an engagement roll.")
        squad = [named_in_body(legion.characters, each, "character") for each in legion.mission.squad]
        fallen, armor = (
            [each for each in squad if each.status != "active"],
            {kit.character: kit.armor for kit in legion.engine.kits},
        )
        after = shifted(legion, **{**changes, "morale": changes.get("morale", 0) - len(fallen)})
        for each in squad:
            if each.status == "active":
                after = after.with_soldier(
                    replace(with_xp(each, "free", 1 + self.threat), armor=max(each.armor, armor.get(each.id, 0)))
                )
        after = _clear_openings(after)
        actions = 2 if after.tracks.morale >= 8 else 1 if after.tracks.morale >= 4 else 0
        after = replace(after, mission=None, campaign_actions=actions).noting(kits=(), done=())
        cost = _cost_told(squad, fallen)
        had_openings = legion.setups or any(each.assisted_by or each.footing for each in legion.characters)
        what = sentences(
            f"The mission is over: {quoted(legion.mission.goal, 200)}",
            cost,
            "Assists, setups and footing are cleared." if had_openings else None,
            _unfinished_told(legion),
        )
        return told(legion, after, what, heading="Debrief", said=cost, beats=("debrief",))


class Improve(CampaignMove, id="improve", title="Improve an action"):
    """+1 dot, up to 3, for 6 xp: the attribute's own first, and then free."""

    example = {"character": 1, "action": "shoot"}

    character: Character
    action: Action

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if learners := [each for each in now.mine if _improvable(each)]:
            actions = [action for each in learners for action in _improvable(each)]
            yield cls.offer("Improve an action, for 6 xp", character=who(learners), action=actions)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        action = self.action
        soldier, attribute = legion.played_by(turn.caller, self.character), ATTRIBUTE_OF[action]
        dots, own = soldier.actions.get(action, 0), min(getattr(soldier.xp, attribute), _XP_FOR_A_DOT)
        if dots >= _MOST_DOTS:
            raise Refused(
                "rating-full",
                f"{soldier.called}'s {action.title()} is at {dots}, and xp raises one only to {_MOST_DOTS}.",
            )
        if action not in _improvable(soldier):
            has = own + soldier.xp.free
            raise Refused(
                "no-xp", f"A dot takes {_XP_FOR_A_DOT} xp, {attribute} or free, and {soldier.called} has {has}."
            )
        spent = with_xp(with_xp(soldier, attribute, -own), "free", own - _XP_FOR_A_DOT)
        after = legion.with_soldier(replace(spent, actions={**soldier.actions, action: dots + 1}))
        return told(legion, after, f"{soldier.called} improves {action.title()} to {dots + 1}.")


def _clear_openings(legion: CampaignState) -> CampaignState:
    """Clears the assists, setups and footing of the whole roster, so that none of them bears on the next mission."""
    for soldier in legion.characters:
        if soldier.assisted_by or soldier.footing:
            legion = legion.with_soldier(replace(soldier, assisted_by=None, footing=None))
    return replace(legion, setups=())


def _unfinished_told(legion: CampaignState) -> str | None:
    """A debrief settles none of it."""
    counts = {"consequence": len(legion.consequences), "attempt": len(legion.attempts)}
    still_open = listed(counted(count, noun) for noun, count in counts.items() if count)
    return f"This leaves {still_open} open." if still_open else None


def _improvable(soldier: Soldier) -> list[ActionName]:
    return [
        action
        for action in (ACTIONS if sum(vars(soldier.xp).values()) >= _XP_FOR_A_DOT else ())
        if soldier.actions.get(action, 0) < _MOST_DOTS
        and getattr(soldier.xp, ATTRIBUTE_OF[action]) + soldier.xp.free >= _XP_FOR_A_DOT
    ]


def _cost_told(squad: Sequence[Soldier], fallen: Sequence[Soldier]) -> str:
    wounded = [each for each in squad if each.status == "active" and each.harm]
    return sentences(
        f"{clip(listed(each.called for each in fallen), 300)} did not come back." if fallen else "Everyone came back.",
        f"{clip(listed(each.called for each in wounded), 300)} carried wounds home." if wounded else None,
    )
