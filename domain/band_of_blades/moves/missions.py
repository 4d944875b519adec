"""Holds the moves that begin and end a mission."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.forms.choices import label_soldiers
from domain.band_of_blades.forms.roll_inputs import FORTUNE_POOLS
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.declarations import Position
from domain.band_of_blades.legion.marks import add_xp, clear_assist_and_footing
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.specialists import restore_uses
from domain.band_of_blades.legion.state import CampaignState, Kit, Mission
from domain.band_of_blades.legion.tracks import shift_tracks
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.results import build_result, make_sentence
from domain.band_of_blades.rolls.summaries import describe_pool_and_dice
from domain.core import limits
from domain.core.chance.rolls import OUTCOMES, Outcome, Source, roll_pool
from domain.core.errors import RuleConflict
from domain.core.history.log import Telling
from domain.core.limits import get_limit
from domain.core.play.forms import Only
from domain.core.play.inputs import IDS, Ask
from domain.core.play.moves import Rolling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import clip, format_count, format_list, join_sentences

_TRACK_CHANGES = range(-30, 31)
_STARTING_POSITIONS: dict[Outcome, Position] = {
    "failure": "desperate",
    "mixed": "risky",
    "success": "controlled",
    "critical": "controlled",
}


class Engagement(Rolling, CampaignMove, id="engagement", title="Start a mission", needs="owner"):
    """Starts a mission. The roll sets the position that the squad begins in."""

    conflicts = ["on-a-mission", "unknown-character", "not-active"]
    fills = ("roll",)
    example = {"goal": "Burn the bridge at Plainsworth", "squad": [1, 2], "pool": 1}
    phrases = {
        "engagement": [
            "{Who} set out.",
            "The orders named {who}.",
            "The mission fell to {who}.",
        ],
        "engagement:failure": [
            "From the start, the position was desperate.",
            "It began as badly as it could.",
        ],
        "engagement:mixed": [
            "From the start, it was a risky business.",
            "It began with no advantage, and much at risk.",
        ],
        "engagement:success": [
            "It began with matters under control.",
            "At the start, the Legion had the upper hand.",
        ],
        "engagement:critical": [
            "The Legion began with the upper hand, and with the first obstacle behind it.",
        ],
    }

    goal: Annotated[
        str,
        Ask(
            "The mission",
            limit=get_limit(Mission, "goal"),
            typed=True,
            blank=False,
            about="Say what the squad is sent to do. It also becomes the title of a chapter in the journal.",
        ),
    ]
    squad: Annotated[
        tuple[int, ...],
        Ask(
            "The squad",
            IDS,
            count=range(1, limits.OF_EACH + 1),
            about="The active characters with these ids go on the mission, and get back the uses of their "
            "specialist actions.",
        ),
    ]
    pool: Annotated[
        int,
        Ask(
            "Dice",
            FORTUNE_POOLS,
            about="Roll this many dice, which the table works out from how well the mission is prepared. A failure "
            "starts the squad in a desperate position, a mixed success in a risky one, and anything better in "
            "a controlled one.",
        ),
    ]

    @classmethod
    def list_beats(cls) -> Iterable[str]:
        return [f"engagement:{outcome}" for outcome in OUTCOMES]

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.active_soldiers and situation.legion.mission is None:
            yield cls.offer("Engagement: start a mission", squad=label_soldiers(situation.active_soldiers))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        if legion.mission is not None:
            raise RuleConflict(
                "on-a-mission", "A mission is already under way. End it with a debrief before you start another."
            )
        squad = [legion.get_active_soldier(character_id) for character_id in self.squad]
        roll = roll_pool([Source(reason="engagement", dice=self.pool)], turn.dice)
        position = _STARTING_POSITIONS[roll.outcome]

        after = replace(legion, mission=Mission(goal=self.goal, squad=tuple(self.squad), position=position))
        after = after.update_engine(kits=tuple(Kit(character=soldier.id, armor=soldier.armor) for soldier in squad))
        for soldier in squad:
            after = after.update_soldier(restore_uses(soldier))

        names = _list_names(squad)
        orders = f"The squad is {names}. Their mission: {make_sentence(self.goal, 400)}"
        start = f"They start in a {position} position."
        if roll.outcome == "critical":
            start = f"They start in a {position} position, and past the first obstacle."
        telling = Telling(
            chapter=self.goal,
            heading="Engagement",
            beats=("engagement", f"engagement:{roll.outcome}"),
            who=names,
            toll=start,
            is_judged=False,
        )
        summary = join_sentences(orders, f"Engagement {describe_pool_and_dice(roll)}", start)
        report = CampaignReport(summary=summary, brief=join_sentences(orders, start), roll=roll, telling=telling)
        return Result(after, report)


class Debrief(CampaignMove, id="debrief", title="End the mission", needs="owner"):
    """Ends the mission. It awards xp, restores armor, changes the tracks, and grants campaign actions based on morale.
    Everyone's assists, setups and footing are cleared."""

    conflicts = ["no-mission", "unknown-character"]
    example = {"threat": 2, "morale": 1, "supply": 1}
    phrases = {
        "debrief": [
            "So the mission ended. {said}",
            "The mission went into the annals. {said}",
            "That was the end of the mission. {said}",
        ],
    }

    threat: Annotated[
        int,
        Ask(
            "The highest threat faced",
            limit=get_limit(Soldier, "threat"),
            about="Send the highest threat that the squad faced. Each survivor earns this much experience, and 1 more.",
        ),
    ] = 0
    morale: Annotated[int, Ask(span=_TRACK_CHANGES, about="Each member who is dead or lost takes 1 more.")] = 0
    """This is added to the Legion's morale, and may be negative. Each member of the squad who is dead or lost takes off
    1 more."""
    supply: Annotated[int, Ask(span=_TRACK_CHANGES)] = 0
    """This is added to the Legion's supply, and may be negative. The result stays between 0 and 20."""
    intel: Annotated[int, Ask(span=_TRACK_CHANGES)] = 0
    """This is added to the Legion's intel, and may be negative. The result stays between 0 and 20."""
    pressure: Annotated[int, Ask(span=_TRACK_CHANGES)] = 0
    """This is added to the Legion's pressure, and may be negative. The result stays between 0 and 20."""
    time: Annotated[int, Ask(span=_TRACK_CHANGES)] = 0
    """This many ticks are added to the time clocks. A negative number takes ticks off."""

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.legion.mission is None:
            return
        tracks = ("morale", "supply", "intel", "pressure", "time")
        labels = {track: Only(label=f"Change in {track}") for track in tracks}
        yield cls.offer("Debrief: end the mission", labels, warning=_describe_what_stays_open(situation.legion))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        if legion.mission is None:
            raise RuleConflict("no-mission", "No mission is under way. Start one with an engagement roll.")
        squad = [legion.get_soldier(character_id) for character_id in legion.mission.squad]
        survivors = [soldier for soldier in squad if soldier.is_active]
        fallen = [soldier for soldier in squad if not soldier.is_active]

        after = shift_tracks(
            legion,
            morale=self.morale - len(fallen),
            supply=self.supply,
            intel=self.intel,
            pressure=self.pressure,
            time=self.time,
        )
        after = _reward_survivors(after, survivors, xp=1 + self.threat)
        after = _clear_preparations(after)
        after = replace(after, mission=None, campaign_actions=_count_campaign_actions(after.tracks.morale))
        after = after.update_engine(kits=(), done=())

        casualties = _describe_casualties(survivors, fallen)
        parts = [f"The mission is over: {make_sentence(legion.mission.goal, 200)}", casualties]
        if legion.setups or any(soldier.assisted_by or soldier.footing for soldier in legion.characters):
            parts.append("Assists, setups and footing are cleared.")
        summary = join_sentences(*parts, _describe_what_stays_open(legion))
        return build_result(legion, after, summary, Telling(heading="Debrief", said=casualties, beats=("debrief",)))


def _reward_survivors(legion: CampaignState, survivors: Sequence[Soldier], *, xp: int) -> CampaignState:
    """Gives each survivor free xp, and restores the armor that they set out with."""
    starting_armor = {kit.character: kit.armor for kit in legion.engine.kits}
    for soldier in survivors:
        armor = max(soldier.armor, starting_armor.get(soldier.id, 0))
        legion = legion.update_soldier(replace(add_xp(soldier, "free", xp), armor=armor))
    return legion


def _clear_preparations(legion: CampaignState) -> CampaignState:
    """Clears the assists, setups and footing of the whole roster, so that none of them bears on the next mission."""
    for soldier in legion.characters:
        if soldier.assisted_by or soldier.footing:
            legion = legion.update_soldier(clear_assist_and_footing(soldier))
    return replace(legion, setups=())


def _count_campaign_actions(morale: int) -> int:
    """Returns the free campaign actions that the Legion's morale earns."""
    if morale >= 8:
        return 2
    if morale >= 4:
        return 1
    return 0


def _describe_casualties(survivors: Sequence[Soldier], fallen: Sequence[Soldier]) -> str:
    description = "Everyone came back."
    if fallen:
        description = f"{_list_names(fallen)} did not come back."
    wounded = [soldier for soldier in survivors if soldier.harm]
    if wounded:
        description += f" {_list_names(wounded)} carried wounds home."
    return description


def _describe_what_stays_open(legion: CampaignState) -> str | None:
    """Counts the open consequences and attempts, since a debrief settles none of them."""
    parts = []
    if legion.consequences:
        parts.append(format_count(len(legion.consequences), "consequence"))
    if legion.attempts:
        parts.append(format_count(len(legion.attempts), "attempt"))
    if not parts:
        return None
    return f"This leaves {format_list(parts)} open."


def _list_names(soldiers: Iterable[Soldier]) -> str:
    return clip(format_list(soldier.short_name for soldier in soldiers), 300)
