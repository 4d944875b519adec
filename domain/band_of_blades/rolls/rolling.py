"""Action rolls, alone, as a team or to set someone up."""

from dataclasses import dataclass, replace
from fractions import Fraction

from domain.band_of_blades.entry import Assessment, CampaignReport
from domain.band_of_blades.legion.clocks import tick_clock
from domain.band_of_blades.legion.declarations import Against, Benefit, OpenAttempt, Position, Terms
from domain.band_of_blades.legion.numbered import find, named_in_body, without
from domain.band_of_blades.legion.soldier import ATTRIBUTE_OF, Soldier, corrupted, harmed, stressed, with_xp
from domain.band_of_blades.legion.specialists import no_help, with_a_use_marked
from domain.band_of_blades.legion.state import CampaignState, Consequence, Origin, Setup
from domain.band_of_blades.rolls.before_the_dice import (
    POSITIONS,
    Attempt,
    Bargain,
    Effort,
    assess,
    sources_for,
    specialist_helps,
)
from domain.band_of_blades.rolls.chances import Throws, team_chances
from domain.band_of_blades.rolls.consequences import OPTIONS, is_fatal, opening, require_room_for_consequence
from domain.band_of_blades.rolls.reports import report_roll, setup_told
from domain.band_of_blades.rolls.summaries import pool_told, price_told, roll_told, working
from domain.band_of_blades.rolls.warnings import fate_warning, warn_of_waste
from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden, Refused, game_full
from domain.core.log import Telling
from domain.core.odds import Odds, odds_of
from domain.core.rolls import OUTCOMES, Outcome, Source, pool_of, roll_pool
from domain.core.turns import Result, Turn
from domain.core.wording import counted, sentences

MOST_OPEN = 3


@dataclass(frozen=True)
class Stakes:
    """The exact chances of what a roll may bring, with the pushes and the bargain that are chosen."""

    clock_filled: float | None
    """That its clock is full afterwards. Null with no clock."""
    harm: float
    """That a consequence opens which offers harm above 0."""
    death: float
    """That this harm, taken unreduced on these wounds, would kill."""
    lost: float = 0
    """That the roll's own costs take its leader out of the Legion, by a last trauma, blight or death."""


@dataclass(frozen=True)
class Preview:
    """What an action roll would be, before anyone commits to it."""

    pool: int
    sources: tuple[Source, ...]
    assessment: Assessment
    """As on a 4 or 5."""
    stress: int
    """What its pushes cost."""
    odds: Odds
    summary: str
    stakes: Stakes | None = None
    """In teamwork, these and the odds are the team's, and the pool is the leader's."""
    warning: str | None = None
    """What its pushes and its bargain would surely do, all together, and any part of it that would do nothing."""


def is_swamped(legion: CampaignState, character: int) -> bool:
    return sum(each.character == character for each in legion.consequences) >= MOST_OPEN


def require_free_to_roll(legion: CampaignState, soldier: Soldier) -> None:
    if is_swamped(legion, soldier.id):
        raise Refused("consequences-open", f"{soldier.called} has {MOST_OPEN} open consequences. Settle one first.")
    require_room_for_consequence(legion)


def preview(legion: CampaignState, caller: Caller, attempt: Attempt) -> Preview:
    pools = _pools(legion, caller, attempt)
    sources, throws = pools[0], team_chances([pool_of(each) for each in pools])
    pool, assessment = pool_of(sources), assess(legion, attempt, "mixed")
    dice = counted(pool, "die", "dice") if pool else "No dice, so the lower of two"
    cost = f"Pushing costs {attempt.stress} stress." if attempt.stress else None
    price = f"The bargain's price: {price_told(legion, attempt.bargain)}." if attempt.bargain else None
    fate = fate_warning(legion, _pay(legion, attempt, 0, assessment.position))
    warning = sentences(fate, warn_of_waste(legion, attempt, assessment)) or None
    summary = sentences(f"{dice} ({pool_told(sources)}).", working(assessment), cost, price, warning)
    odds = Odds(*(float(sum(chance for (best, _), chance in throws.items() if best == each)) for each in OUTCOMES))
    return Preview(
        pool, tuple(sources), assessment, attempt.stress, odds, summary, _stakes(legion, attempt, throws), warning
    )


def preview_fortune(legion: CampaignState, caller: Caller, character: int, pool: int) -> Preview:
    sources = _luck(legion.played_by(caller, character), pool)
    dice, harmless = pool_of(sources), Assessment("controlled", 0, 0, 0, ())
    summary = f"{counted(dice, 'die', 'dice')} ({pool_told(sources)}). A fortune roll brings no consequence."
    return Preview(dice, tuple(sources), harmless, 0, odds_of(dice), summary, Stakes(None, 0, 0))


def act(legion: CampaignState, turn: Turn, attempt: Attempt, benefit: Benefit | None = None) -> Result[CampaignState]:
    pools = _pools(legion, turn.caller, attempt)
    _require_room_for_setup(legion, benefit)
    rolls = [roll_pool(sources, turn.dice) for sources in pools]
    best = max(rolls, key=lambda roll: (OUTCOMES.index(roll.outcome), roll.kept))
    failures = sum(roll.outcome == "failure" for roll in rolls)
    after, assessment, setup, consequence = _landed(legion, attempt, benefit, best.outcome, failures)
    report = report_roll(legion, after, attempt, rolls, best, assessment, setup_told(setup, benefit), consequence)
    created = consequence or setup
    advice = warn_of_waste(legion, attempt, assessment)
    return Result(after, replace(report, advice=advice, created_id=created.id if created else None))


def set_up_by_fortune(
    legion: CampaignState, turn: Turn, character: int, benefit: Benefit, pool: int, clock: int | None
) -> Result[CampaignState]:
    soldier = legion.played_by(turn.caller, character)
    legion.require_clock(clock)
    _require_room_for_setup(legion, benefit)
    roll = roll_pool(_luck(soldier, pool), turn.dice)
    rolled = legion.ending_attempt_of(character).with_soldier(replace(soldier, assisted_by=None, footing=None))
    after, setup = _set_up(rolled, character, benefit, roll.outcome)
    text = f"{soldier.called} trusts to luck {roll_told(roll)} {setup_told(setup, benefit)}"
    heading, said = f"{soldier.called} trusts to luck", f"{soldier.called} tried to make an opening."
    telling = Telling(heading=heading, said=said, beats=(f"fortune:{roll.outcome}",), toll=setup_told(setup, benefit))
    return Result(
        after,
        CampaignReport(summary=text, brief=text, roll=roll, created_id=setup.id if setup else None, telling=telling),
    )


def _luck(soldier: Soldier, pool: int) -> list[Source]:
    return [Source("fortune", pool), *([Source("assist", 1)] if soldier.assisted_by else [])]


def _pools(legion: CampaignState, caller: Caller, attempt: Attempt) -> list[list[Source]]:
    """The leader's pool and then each member's. Every refusal comes here, before any die is drawn."""
    leader = legion.played_by(caller, attempt.character)
    team = [leader, *(_member(legion, caller, attempt, member) for member in attempt.members)]
    require_free_to_roll(legion, leader)
    if attempt.specialist and not specialist_helps(leader, attempt):
        raise no_help(leader)
    legion.require_clock(attempt.clock)
    legion.require_clock(attempt.bargain.clock if attempt.bargain else None)
    assess(legion, attempt, "mixed")
    efforts = (attempt, *attempt.members)
    return [sources_for(soldier, attempt.action, effort) for soldier, effort in zip(team, efforts, strict=True)]


def _member(legion: CampaignState, caller: Caller, attempt: Attempt, member: Effort) -> Soldier:
    soldier = legion.active(member.character)
    if member.character == attempt.character:
        raise Refused(
            "same-character", f"{soldier.called} leads, and so rolls already. Take them out of the rest of the team."
        )
    if not attempt.members_agreed and not caller.acts_for(soldier.id):
        raise Forbidden(
            "forbidden",
            f"{soldier.called} is not yours to roll for. Instead, declare it, and their player can join.",
        )
    return soldier


def _require_room_for_setup(legion: CampaignState, benefit: Benefit | None) -> None:
    if benefit and len(legion.setups) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} setups. Spend or remove one first")


def _landed(
    legion: CampaignState, attempt: Attempt, benefit: Benefit | None, outcome: Outcome, failures: int
) -> tuple[CampaignState, Assessment, Setup | None, Consequence | None]:
    """All that follows from the dice. The stakes are worked out by this too, so they cannot differ from the roll."""
    assessment = assess(legion, attempt, outcome)
    paid = _pay(legion.ending_attempt_of(attempt.character), attempt, failures, assessment.position)
    after, setup = _set_up(tick_clock(paid, attempt.clock, assessment.ticks), attempt.character, benefit, outcome)
    options = OPTIONS[assessment.position].get(outcome)
    if not options or named_in_body(after.characters, attempt.character, "character").status != "active":
        return after, assessment, setup, None
    clock = find(paid.clocks, attempt.clock)
    earned = assessment.ticks if clock else 0
    placed = min(earned, clock.room) if clock else 0
    again = _made_again(attempt, benefit) if "risky-opportunity" in options else None
    origin = Origin(
        id=0,
        clock=attempt.clock,
        ticks=placed,
        last_tick_counted=0 < placed == earned,
        setup=setup.id if setup else None,
        position=assessment.position,
        roll=again,
        spare_ticks=earned - placed,
    )
    risk = Consequence(0, attempt.character, options, assessment.harm, POSITIONS[assessment.position], 0, False, None)
    after, consequence = opening(after, risk, origin)
    return after, assessment, setup, consequence


def _stakes(legion: CampaignState, attempt: Attempt, throws: Throws) -> Stakes:
    # What the members pay bears on none of this, and one of them is enough to make it teamwork.
    attempt = replace(attempt, members=attempt.members[:1])
    filled = harm = death = lost = Fraction()
    for (outcome, failures), chance in throws.items():
        after, _, _, consequence = _landed(legion, attempt, None, outcome, failures)
        if (clock := find(after.clocks, attempt.clock)) and clock.filled == clock.segments:
            filled += chance
        if named_in_body(after.characters, attempt.character, "character").status != "active":
            lost += chance
        if consequence and consequence.harm and "harm" in consequence.options:
            harm += chance
            death += chance * is_fatal(after, consequence)
    return Stakes(float(filled) if attempt.clock else None, float(harm), float(death), float(lost))


def _made_again(attempt: Attempt, benefit: Benefit | None) -> OpenAttempt:
    against = Against(attempt.their_threat, attempt.their_scale)
    kept = {
        name: getattr(attempt, name)
        for name in ("effect", "scale", "potency", "bonus_dice", "bonus_effect", "ignore_harm", "clock")
    }
    terms = Terms(position="risky", against=None if against == Against() else against, seq=0, **kept)
    return OpenAttempt(
        id=0, character=attempt.character, action=attempt.action, goal=attempt.goal, benefit=benefit, terms=terms
    )


def _pay(legion: CampaignState, attempt: Attempt, failures: int, position: Position) -> CampaignState:
    legion = replace(legion, setups=without(legion.setups, attempt.setup))
    for effort in (attempt, *attempt.members):
        soldier = replace(legion.active(effort.character), assisted_by=None, footing=None)
        if effort.specialist:
            soldier = with_a_use_marked(soldier)
        if position == "desperate" and soldier.playbook:
            soldier = with_xp(soldier, ATTRIBUTE_OF[attempt.action], 1)
        leading = failures if effort is attempt and attempt.members else 0
        legion = legion.with_soldier(stressed(soldier, effort.stress + leading, legion.trauma_on))
    return _keep_bargain(legion, attempt.character, attempt.bargain) if attempt.bargain else legion


def _keep_bargain(legion: CampaignState, character: int, bargain: Bargain) -> CampaignState:
    soldier = named_in_body(legion.characters, character, "character")
    match bargain.price:
        case "troublesome-clock":
            return tick_clock(legion, bargain.clock, bargain.amount)
        case "suffer-harm":
            return legion.with_soldier(harmed(soldier, bargain.amount, bargain.text or ""))
        case "gain-corruption":
            return legion.with_soldier(corrupted(soldier, bargain.amount))
    return legion


def _set_up(
    legion: CampaignState, character: int, benefit: Benefit | None, outcome: Outcome
) -> tuple[CampaignState, Setup | None]:
    if benefit is None or outcome == "failure":
        return legion, None
    legion, number = legion.numbering("setup")
    setup = Setup(number, character, benefit)
    return replace(legion, setups=(*legion.setups, setup)), setup
