"""Holds the campaign actions, which the Legion takes in camp between missions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.forms.roll_inputs import FORTUNE_POOLS, CharacterInput
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.clocks import FORTUNE_TICKS, tick_clock
from domain.band_of_blades.legion.marks import add_healing
from domain.band_of_blades.legion.playbooks import give_playbook
from domain.band_of_blades.legion.roster import check_room_on_roster
from domain.band_of_blades.legion.soldier import Harm, Playbook, Soldier, make_recruit
from domain.band_of_blades.legion.state import MOST_MORALE, CampaignState
from domain.band_of_blades.legion.tracks import shift_tracks
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.changes import describe_changes
from domain.band_of_blades.reports.results import add_advice, build_result, complete_telling
from domain.band_of_blades.rolls.summaries import describe_pool_and_dice
from domain.band_of_blades.rolls.warnings import warn_of_full_clock
from domain.core.chance.rolls import Outcome, Source, roll_pool
from domain.core.errors import RuleConflict
from domain.core.history.log import Telling
from domain.core.limits import get_limit
from domain.core.play.forms import Fixed, Narrowing, Only
from domain.core.play.inputs import IDS, Ask, Inputs, WrongInput
from domain.core.play.moves import Rolling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import format_count, format_list, join_sentences, unslugify

CampaignActionKind = Literal["liberty", "recuperate", "recruit", "acquire-assets", "project"]

_LABELS: dict[CampaignActionKind, str] = {
    "liberty": "Liberty: clear stress, raise morale",
    "recuperate": "Recuperate: heal the wounded",
    "recruit": "Recruit",
    "acquire-assets": "Acquire assets",
    "project": "Work on a long-term project",
}
_ROLLED_KINDS = ("acquire-assets", "project")
"""The campaign actions that roll dice. They may be repeated, while the others have one turn between two missions."""
_KINDS_BY_INPUT = {"names": ("recruit",), "pool": _ROLLED_KINDS, "clock": ("project",), "levels": ("recuperate",)}
"""The campaign actions that each input goes with. They require it, unless it is `levels`."""
_BOOSTED_OUTCOMES: dict[Outcome, Outcome] = {
    "failure": "mixed",
    "mixed": "success",
    "success": "critical",
    "critical": "critical",
}
_QUALITIES: dict[Outcome, str] = {"failure": "poor", "mixed": "standard", "success": "fine", "critical": "exceptional"}


class HealingChoice(Inputs):
    """This says which level of harm one character heals when the Legion recuperates."""

    limits_from = Harm

    character: CharacterInput
    """The wounded character with this id rests."""
    level: Annotated[int, Ask()]
    """The healing goes to their wounds of this level. They must have one."""


class CampaignAction(Rolling, CampaignMove, id="campaign-action", title="Take a campaign action", needs="owner"):
    """Takes a campaign action between missions. If the Legion has none left, it costs 1 supply."""

    conflicts = [
        "on-a-mission",
        "already-done",
        "no-supply",
        "no-harm",
        "unknown-character",
        "not-active",
        "unknown-clock",
    ]
    fills = ("roll", "created_id")
    example = {"kind": "liberty"}
    form_order = ("names", "pool", "clock")
    phrases = {
        "liberty": [
            "The Legion was given liberty.",
            "For a while, the Legion was off duty.",
        ],
        "recuperate": [
            "The wounded were given time to mend.",
            "The Legion rested its wounded.",
        ],
        "recruit": [
            "New names went into the annals: {said}",
            "Others came forward to fill the gaps: {said}",
        ],
    }

    kind: Annotated[CampaignActionKind, Ask()]
    """`liberty` clears stress and raises morale, `recuperate` heals, and `recruit` adds characters. Each of those can
    be done once between two missions. `acquire-assets` rolls for the quality of goods, and `project` rolls for ticks on
    a clock."""
    boosted: Annotated[
        bool,
        Ask(
            "Boost it, for 1 supply",
            about="If true, the action costs 1 more supply and does more. Liberty clears all stress, healing is "
            "doubled, two recruits are soldiers, or a roll is one step better.",
        ),
    ] = False
    names: Annotated[
        tuple[str, ...] | None,
        Ask(
            "Up to five names, one to a line",
            limit=get_limit(Soldier, "name"),
            typed=True,
            reads_as="lines",
            count=range(1, 6),
            about="One new character joins for each of these one to five names, sent as a list or one to a line. "
            "`recruit` requires it, and the other kinds refuse it.",
        ),
    ] = None
    levels: Annotated[
        tuple[HealingChoice, ...] | None,
        Ask(
            about="These choose which level of harm each character heals, which is their worst by default. Only "
            "`recuperate` takes it.",
            offered=False,
        ),
    ] = None
    pool: Annotated[
        int | None,
        Ask(
            "Dice",
            FORTUNE_POOLS,
            about="The action rolls this many dice. `acquire-assets` and `project` require it, and the other kinds "
            "refuse it.",
        ),
    ] = None
    clock: Annotated[
        int | None,
        Ask(
            "The project",
            IDS,
            about="The clock with this id gains 1, 2, 3 or 5 ticks, by the outcome. `project` requires it, and the "
            "other kinds refuse it.",
        ),
    ] = None

    def check(self) -> None:
        given = self.get_given()
        for name, kinds in _KINDS_BY_INPUT.items():
            if name in given and self.kind not in kinds:
                raise WrongInput(name, why=f"does not go with this campaign action. Leave it out of `{self.kind}`")
            if name not in given and self.kind in kinds and name != "levels":
                raise WrongInput(name, why=f"is required for this campaign action. Send it with `{self.kind}`")
        if self.levels and len({choice.character for choice in self.levels}) < len(self.levels):
            raise WrongInput("levels", why="must not name a character twice")

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        for kind in _LABELS:
            if kind == "project" and not situation.legion.clocks:
                continue
            if _find_refusal(situation.legion, kind) is None:
                yield cls._build_offer(situation, kind)

    @classmethod
    def _build_offer(cls, situation: CampaignSituation, kind: CampaignActionKind) -> Offer:
        legion = situation.legion
        label = _LABELS[kind]
        if not legion.campaign_actions:
            label += " (1 supply)"
        narrowings: dict[str, Narrowing] = {"names": False, "pool": False, "clock": False}
        if kind == "recruit":
            narrowings["names"] = Only(required=True)
        if kind in _ROLLED_KINDS:
            narrowings["pool"] = Only(required=True)
        if kind == "project":
            narrowings["clock"] = situation.clock_choice._replace(required=True)
        return cls.offer(
            label,
            narrowings,
            way=kind,
            rolls=kind in _ROLLED_KINDS,
            warning=_warn_of_nothing_to_do(legion, kind),
            kind=Fixed(kind),
            boosted=_find_refusal(legion, kind, boosted=True) is None,
        )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        recruits = len(self.names) if self.names else 0
        refusal = _find_refusal(legion, self.kind, boosted=self.boosted, recruits=recruits)
        if refusal:
            raise refusal
        paid = shift_tracks(legion, supply=-_compute_supply_cost(legion, boosted=self.boosted))
        paid = replace(paid, campaign_actions=max(0, legion.campaign_actions - 1))
        if self.kind not in _ROLLED_KINDS:
            paid = paid.update_engine(done=(*legion.engine.done, self.kind))

        # `check` has made sure that only a recruitment has names, and only a rolled kind has a pool.
        if self.names is not None:
            result = self._recruit(legion, paid, self.names)
        elif self.pool is not None:
            result = self._roll(legion, paid, turn, self.pool)
        elif self.kind == "liberty":
            result = self._give_liberty(legion, paid)
        else:
            result = self._recuperate(legion, paid)

        advice = warn_of_full_clock(legion, self.clock)
        if advice is None:
            advice = _warn_of_nothing_to_do(legion, self.kind)
        return add_advice(result, advice)

    def _give_liberty(self, before: CampaignState, paid: CampaignState) -> Result[CampaignState]:
        """Clears 3 stress from everyone, for 2 morale. Boosted, it clears all their stress, for 4 morale."""
        after = shift_tracks(paid, morale=4 if self.boosted else 2)
        for soldier in after.list_active():
            stress = 0 if self.boosted else max(0, soldier.stress - 3)
            after = after.update_soldier(replace(soldier, stress=stress))
        return build_result(before, after, "The Legion is given liberty.", Telling(beats=("liberty",)))

    def _recuperate(self, before: CampaignState, paid: CampaignState) -> Result[CampaignState]:
        """Gives each wounded soldier 1 tick of healing, or 2 if it is boosted."""
        chosen_levels = {}
        if self.levels:
            chosen_levels = {choice.character: choice.level for choice in self.levels}
        for character_id, level in chosen_levels.items():
            soldier = paid.get_active_soldier(character_id)
            if not soldier.has_harm(level):
                raise RuleConflict("no-harm", f"{soldier.short_name} has no level {level} harm to heal.")
        ticks = 2 if self.boosted else 1
        after = paid
        for soldier in paid.list_active():
            if soldier.harm:
                worst_level = max(harm.level for harm in soldier.harm)
                level = chosen_levels.get(soldier.id, worst_level)
                after = after.update_soldier(add_healing(soldier, level, ticks))
        return build_result(before, after, "The wounded rest.", Telling(beats=("recuperate",)))

    def _recruit(self, before: CampaignState, paid: CampaignState, names: Sequence[str]) -> Result[CampaignState]:
        """Adds a rookie for each name. Boosted, the first two have the Soldier playbook instead."""
        after = paid
        for index, name in enumerate(names):
            playbook: Playbook = "rookie"
            if self.boosted and index < 2:
                playbook = "soldier"
            after, character_id = after.take_id("character")
            recruit = give_playbook(make_recruit(character_id, name), playbook)
            after = replace(after, characters=(*after.characters, recruit))
        first_id = before.engine.last_ids.character + 1
        telling = Telling(heading="Recruits", beats=("recruit",), said=f"{format_list(names)}.")
        return build_result(before, after, f"New recruits: {format_list(names)}.", telling, created_id=first_id)

    def _roll(self, before: CampaignState, paid: CampaignState, turn: TurnContext, pool: int) -> Result[CampaignState]:
        """Rolls for a project's ticks, or for the quality of assets. A boost makes the outcome one step better."""
        before.require_clock(self.clock)
        roll = roll_pool([Source(reason="pool", dice=pool)], turn.dice)
        outcome = roll.outcome
        subject = "It"
        if self.boosted:
            outcome = _BOOSTED_OUTCOMES[outcome]
            subject = "Boosted, it"
        if self.kind == "project":
            after = tick_clock(paid, self.clock, FORTUNE_TICKS[outcome])
            heading = "A long-term project"
            gain = format_count(FORTUNE_TICKS[outcome], "tick")
            story = "Work went on in camp."
        else:
            after = paid
            heading = "Acquiring assets"
            gain = f"{_QUALITIES[outcome]} quality"
            story = f"The Quartermaster came back with goods of {gain}."
        summary = join_sentences(
            f"{heading} {describe_pool_and_dice(roll)}", f"{subject} comes to {gain}.", describe_changes(before, after)
        )
        telling = complete_telling(before, after, Telling(heading=heading, said=story, is_judged=False))
        return Result(after, CampaignReport(summary=summary, brief=summary, roll=roll, telling=telling))


def _find_refusal(
    legion: CampaignState, kind: CampaignActionKind, *, boosted: bool = False, recruits: int = 1
) -> RuleConflict | None:
    """Returns the reason that a campaign action cannot be taken, if there is one. The offer and the play share it."""
    if legion.mission:
        return RuleConflict(
            "on-a-mission",
            "You can take campaign actions only between missions. End this mission with a debrief first.",
        )
    if kind in legion.engine.done:
        return RuleConflict(
            "already-done", f"{unslugify(kind).capitalize()} can be done only once between two missions."
        )
    cost = _compute_supply_cost(legion, boosted=boosted)
    if cost > legion.tracks.supply:
        return RuleConflict("no-supply", f"That takes {cost} supply, and the Legion has {legion.tracks.supply}.")
    if kind == "recruit":
        return check_room_on_roster(legion, added=recruits, activated=recruits)
    return None


def _compute_supply_cost(legion: CampaignState, *, boosted: bool) -> int:
    cost = 0
    if not legion.campaign_actions:
        cost += 1
    if boosted:
        cost += 1
    return cost


def _warn_of_nothing_to_do(legion: CampaignState, kind: CampaignActionKind) -> str | None:
    if kind == "recuperate" and not any(soldier.harm for soldier in legion.list_active()):
        return "Nobody is wounded, so recuperating does nothing."
    if kind == "project" and all(clock.is_full for clock in legion.clocks):
        return "Every clock is already full, so a project does nothing."
    is_morale_full = legion.tracks.morale == MOST_MORALE
    if kind == "liberty" and is_morale_full and not any(soldier.stress for soldier in legion.list_active()):
        return "Nobody has any stress and morale is full, so liberty does nothing."
    return None
