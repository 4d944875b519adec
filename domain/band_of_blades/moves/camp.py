"""Campaign actions, between missions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.clocks import tick_clock
from domain.band_of_blades.legion.roster import check_room
from domain.band_of_blades.legion.soldier import HARM_LEVELS, Soldier, recruit, trained
from domain.band_of_blades.legion.state import TRACK_SPANS, CampaignState
from domain.band_of_blades.legion.tracks import TICKS, shifted
from domain.band_of_blades.moves.base import CampaignMove, Character, Now
from domain.band_of_blades.rolls.before_the_dice import FORTUNE_SPAN
from domain.band_of_blades.rolls.summaries import add_advice, aftermath, roll_told, telling_of, told
from domain.band_of_blades.rolls.warnings import warn_of_full_clock
from domain.core import limits
from domain.core.errors import Refused
from domain.core.forms import Fixed, Only
from domain.core.inputs import IDS, Ask, Inputs, WrongInput
from domain.core.moves import Rolling
from domain.core.offers import Offer
from domain.core.rolls import OUTCOMES, Source, roll_pool
from domain.core.turns import Result, Turn
from domain.core.wording import counted, listed, sentences, spoken

CampaignActionKind = Literal["liberty", "recuperate", "recruit", "acquire-assets", "project"]
_QUALITIES = ("poor", "standard", "fine", "exceptional")
_LABELS: dict[CampaignActionKind, str] = {
    "liberty": "Liberty: clear stress, raise morale",
    "recuperate": "Recuperate: heal the wounded",
    "recruit": "Recruit",
    "acquire-assets": "Acquire assets",
    "project": "Work on a long-term project",
}
_NEEDED_BY = {
    "names": ("recruit",),
    "pool": ("acquire-assets", "project"),
    "clock": ("project",),
    "levels": ("recuperate",),
}


class HealingChoice(Inputs):
    """Which level of harm one character rests for."""

    character: Character
    level: Annotated[int, Ask(span=HARM_LEVELS)]


class CampaignAction(Rolling, CampaignMove, id="campaign-action", title="Take a campaign action", needs="owner"):
    """Between missions, spends a campaign action, or else 1 supply."""

    example = {"kind": "liberty"}
    form_order = ("names", "pool", "clock")

    kind: Annotated[CampaignActionKind, Ask()]
    boosted: Annotated[bool, Ask("Boost it, for 1 supply", about="For 1 supply more.")] = False
    names: Annotated[
        tuple[str, ...] | None,
        Ask(
            "Up to five names, one to a line",
            length=limits.NAME,
            typed=True,
            reads_as="lines",
            count=range(1, 6),
            repeats=True,
            about="For `recruit`: one to five, as a list or one to a line.",
        ),
    ] = None
    levels: Annotated[
        tuple[HealingChoice, ...] | None,
        Ask(about="For `recuperate`. By default each heals their worst level.", offered=False),
    ] = None
    pool: Annotated[int | None, Ask("Dice", FORTUNE_SPAN, about="For `acquire-assets` and `project`.")] = None
    clock: Annotated[int | None, Ask("The project", IDS, about="For `project`.")] = None

    def check(self) -> None:
        for name, kinds in _NEEDED_BY.items():
            given = getattr(self, name) is not None
            if given and self.kind not in kinds:
                raise WrongInput(name, why=f"does not go with this campaign action. Leave it out of `{self.kind}`")
            if not given and self.kind in kinds and name != "levels":
                raise WrongInput(name, why=f"is required for this campaign action. Send it with `{self.kind}`")
        if len({each.character for each in self.levels or ()}) < len(self.levels or ()):
            raise WrongInput("levels", why="must not name a character twice")

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        legion = now.legion
        for kind, label in _LABELS.items():
            if not _refusal(legion, kind) and (legion.clocks or kind != "project"):
                yield cls.offer(
                    label if legion.campaign_actions else f"{label} (1 supply)",
                    way=kind,
                    rolls=kind in _NEEDED_BY["pool"],
                    warning=_warn_of_nothing_to_do(legion, kind),
                    kind=Fixed(kind),
                    names=kind in _NEEDED_BY["names"] and Only(required=True),
                    pool=kind in _NEEDED_BY["pool"] and Only(required=True),
                    clock=kind in _NEEDED_BY["clock"] and now.clocks_to_tick._replace(required=True),
                    boosted=not _refusal(legion, kind, boosted=True),
                )

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        advice = warn_of_full_clock(legion, self.clock) or _warn_of_nothing_to_do(legion, self.kind)
        return add_advice(self._carry_out(legion, turn), advice)

    def _carry_out(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        kind, boosted, names, pool = self.kind, self.boosted, self.names or (), self.pool or 0
        levels = {each.character: each.level for each in self.levels or ()}
        if refusal := _refusal(legion, kind, boosted=boosted, recruits=len(names)):
            raise refusal
        paid = shifted(legion, supply=-_supply_for(legion, boosted))
        paid = replace(paid, campaign_actions=max(0, legion.campaign_actions - 1))
        if kind in ("acquire-assets", "project"):
            return _rolled(legion, paid, turn, pool, self.clock, boosted=boosted)
        paid = paid.noting(done=(*legion.engine.done, kind))
        if kind == "liberty":
            return told(legion, _at_liberty(paid, boosted), "The Legion is given liberty.", beats=("liberty",))
        if kind == "recuperate":
            return told(legion, _rested(paid, levels, 1 + boosted), "The wounded rest.", beats=("recuperate",))
        after, joined = _recruited(paid, names, soldiers=2 * boosted), listed(names)
        first = legion.engine.last_ids.character + 1
        return told(
            legion, after, f"New recruits: {joined}.", first, beats=("recruit",), said=f"{joined}.", heading="Recruits"
        )


def _refusal(
    legion: CampaignState, kind: CampaignActionKind, *, boosted: bool = False, recruits: int = 1
) -> Refused | None:
    """`next` asks here too."""
    if legion.mission:
        return Refused("on-a-mission", "Campaign actions come between missions. End this one first, with a debrief.")
    if kind in legion.engine.done:
        return Refused("already-done", f"{spoken(kind).capitalize()} can be done only once between two missions.")
    if (cost := _supply_for(legion, boosted)) > legion.tracks.supply:
        return Refused("no-supply", f"That takes {cost} supply, and the Legion has {legion.tracks.supply}.")
    if kind == "recruit":
        return check_room(legion, added=recruits, activated=recruits)
    return None


def _warn_of_nothing_to_do(legion: CampaignState, kind: CampaignActionKind) -> str | None:
    if kind == "recuperate" and not any(each.harm for each in legion.list_active()):
        return "Nobody is wounded, so recuperating does nothing."
    if kind == "project" and not any(each.room for each in legion.clocks):
        return "Every clock is already full, so a project does nothing."
    is_morale_full = legion.tracks.morale == TRACK_SPANS["morale"][-1]
    if kind == "liberty" and is_morale_full and not any(each.stress for each in legion.list_active()):
        return "Nobody has any stress and morale is full, so liberty does nothing."
    return None


def _supply_for(legion: CampaignState, boosted: bool) -> int:
    return (not legion.campaign_actions) + boosted


def _at_liberty(legion: CampaignState, boosted: bool) -> CampaignState:
    for each in legion.list_active():
        legion = legion.with_soldier(replace(each, stress=0 if boosted else max(0, each.stress - 3)))
    return shifted(legion, morale=4 if boosted else 2)


def _rested(legion: CampaignState, levels: Mapping[int, int], ticks: int) -> CampaignState:
    for character, level in levels.items():
        if not (soldier := legion.active(character)).has_harm(level):
            raise Refused("no-harm", f"{soldier.called} has no level {level} harm to heal.")
    for each in legion.list_active():
        if each.harm:
            legion = legion.with_soldier(
                _healed(each, levels.get(each.id) or max(harm.level for harm in each.harm), ticks)
            )
    return legion


def _healed(soldier: Soldier, level: int, ticks: int) -> Soldier:
    healing = list(soldier.healing)
    healing[level - 1] += ticks
    if healing[level - 1] < level:
        return replace(soldier, healing=tuple(healing))
    healing[level - 1] = 0
    return replace(soldier, healing=tuple(healing), harm=tuple(each for each in soldier.harm if each.level != level))


def _recruited(legion: CampaignState, names: Sequence[str], soldiers: int) -> CampaignState:
    for place, name in enumerate(names):
        legion, number = legion.numbering("character")
        new = trained(recruit(number, name), "soldier" if place < soldiers else "rookie")
        legion = replace(legion, characters=(*legion.characters, new))
    return legion


def _rolled(
    before: CampaignState, paid: CampaignState, turn: Turn, pool: int, clock: int | None, *, boosted: bool
) -> Result[CampaignState]:
    """A project where there is a clock, and otherwise assets."""
    before.require_clock(clock)
    roll = roll_pool([Source("pool", pool)], turn.dice)
    step = min(OUTCOMES.index(roll.outcome) + boosted, len(OUTCOMES) - 1)
    after = tick_clock(paid, clock, TICKS[OUTCOMES[step]])
    heading = "A long-term project" if clock else "Acquiring assets"
    gain = counted(TICKS[OUTCOMES[step]], "tick") if clock else f"{_QUALITIES[step]} quality"
    text = sentences(
        f"{heading} {roll_told(roll, judged=False)}",
        f"{'Boosted, it' if boosted else 'It'} comes to {gain}.",
        aftermath(before, after),
    )
    said = "Work went on in camp." if clock else f"The Quartermaster came back with goods of {gain}."
    telling = telling_of(before, after, heading=heading, said=said, is_judged=False)
    return Result(after, CampaignReport(summary=text, brief=text, roll=roll, telling=telling))
