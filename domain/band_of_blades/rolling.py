"""Action rolls, alone, as a team or to set someone up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain import limits
from domain.access import Caller
from domain.band_of_blades.attempt import POSITIONS, Attempt, Bargain, Effort, assess, sources_for
from domain.band_of_blades.consequences import OPTIONS, opening, require_room_for_consequence
from domain.band_of_blades.entry import Assessment, CampaignReport
from domain.band_of_blades.legion import Benefit, Consequence, Legion, Origin, Setup
from domain.band_of_blades.numbered import find, named_in_body, without
from domain.band_of_blades.reports import report_roll, setup_told
from domain.band_of_blades.soldier import Soldier, corrupted, harmed, stressed
from domain.band_of_blades.telling import pool_told, roll_told, working
from domain.errors import Refused, game_full
from domain.game import Result, Turn
from domain.log import Telling
from domain.odds import Odds, odds_of
from domain.rolls import OUTCOMES, Roll, Source, pool_of, roll_pool
from domain.wording import counted, sentences

MOST_OPEN = 3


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


def is_swamped(legion: Legion, character: int) -> bool:
    return sum(each.character == character for each in legion.consequences) >= MOST_OPEN


def preview(legion: Legion, caller: Caller, attempt: Attempt) -> Preview:
    sources = _pools(legion, caller, attempt)[0]
    pool, assessment = pool_of(sources), assess(legion, attempt, "mixed")
    dice = counted(pool, "die", "dice") if pool else "No dice, so the lower of two"
    cost = f"Pushing costs {attempt.stress} stress." if attempt.stress else None
    summary = sentences(f"{dice} ({pool_told(sources)}).", working(assessment), cost)
    return Preview(pool, tuple(sources), assessment, attempt.stress, odds_of(pool), summary)


def act(legion: Legion, turn: Turn, attempt: Attempt, benefit: Benefit | None = None) -> Result[Legion]:
    pools = _pools(legion, turn.caller, attempt)
    _require_room_for_setup(legion, benefit)
    rolls = [roll_pool(sources, turn.dice) for sources in pools]
    best = max(rolls, key=lambda roll: (OUTCOMES.index(roll.outcome), roll.kept))
    assessment = assess(legion, attempt, best.outcome)
    paid = _pay(legion, attempt, rolls)
    after, setup = _set_up(paid.ticking(attempt.clock, assessment.ticks), attempt.character, benefit, best)
    after, consequence = _risk(paid, after, attempt, assessment, best, setup)
    report = report_roll(legion, after, attempt, rolls, best, assessment, setup_told(setup, benefit), consequence)
    created = consequence or setup
    return Result(after, replace(report, created_id=created.id if created else None))


def set_up_by_fortune(
    legion: Legion, turn: Turn, character: int, benefit: Benefit, pool: int, clock: int | None
) -> Result[Legion]:
    soldier = legion.played_by(turn.caller, character)
    legion.require_clock(clock)
    _require_room_for_setup(legion, benefit)
    roll = roll_pool([Source("fortune", pool), *([Source("assist", 1)] if soldier.assisted_by else [])], turn.dice)
    after, setup = _set_up(legion.with_soldier(replace(soldier, assisted_by=None)), character, benefit, roll)
    text = f"{soldier.called} trusts to luck {roll_told(roll)} {setup_told(setup, benefit)}"
    heading, said = f"{soldier.called} trusts to luck", f"{soldier.called} tried to make an opening."
    telling = Telling(heading=heading, said=said, beats=(f"fortune:{roll.outcome}",), toll=setup_told(setup, benefit))
    return Result(
        after,
        CampaignReport(summary=text, brief=text, roll=roll, created_id=setup.id if setup else None, telling=telling),
    )


def _pools(legion: Legion, caller: Caller, attempt: Attempt) -> list[list[Source]]:
    """The leader's pool and then each member's. Every refusal comes here, before any die is drawn."""
    leader = legion.played_by(caller, attempt.character)
    team = [leader, *(_member(legion, caller, leader, member) for member in attempt.members)]
    if is_swamped(legion, leader.id):
        raise Refused("consequences-open", f"{leader.called} has {MOST_OPEN} open consequences. Settle one first.")
    require_room_for_consequence(legion)
    legion.require_clock(attempt.clock)
    legion.require_clock(attempt.bargain.clock if attempt.bargain else None)
    assess(legion, attempt, "mixed")
    efforts = (attempt, *attempt.members)
    return [sources_for(soldier, attempt.action, effort) for soldier, effort in zip(team, efforts, strict=True)]


def _member(legion: Legion, caller: Caller, leader: Soldier, member: Effort) -> Soldier:
    if member.character == leader.id:
        raise Refused("same-character", f"{leader.called} leads, and so rolls already. Take them out of `members`.")
    return legion.played_by(caller, member.character) if member.push else legion.active(member.character)


def _require_room_for_setup(legion: Legion, benefit: Benefit | None) -> None:
    if benefit and len(legion.setups) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} setups. Spend or remove one first")


def _pay(legion: Legion, attempt: Attempt, rolls: Sequence[Roll]) -> Legion:
    failures = sum(roll.outcome == "failure" for roll in rolls) if attempt.members else 0
    legion = replace(legion, setups=without(legion.setups, attempt.setup))
    for effort in (attempt, *attempt.members):
        soldier = replace(legion.active(effort.character), assisted_by=None)
        soldier = stressed(soldier, effort.stress + (failures if effort is attempt else 0), legion.trauma_on)
        legion = legion.with_soldier(soldier)
    return _keep_bargain(legion, attempt.character, attempt.bargain) if attempt.bargain else legion


def _keep_bargain(legion: Legion, character: int, bargain: Bargain) -> Legion:
    soldier = named_in_body(legion.characters, character, "character")
    match bargain.price:
        case "troublesome-clock":
            return legion.ticking(bargain.clock, bargain.amount)
        case "suffer-harm":
            return legion.with_soldier(harmed(soldier, bargain.amount, bargain.text or ""))
        case "gain-corruption":
            return legion.with_soldier(corrupted(soldier, bargain.amount))
    return legion


def _set_up(legion: Legion, character: int, benefit: Benefit | None, roll: Roll) -> tuple[Legion, Setup | None]:
    if benefit is None or roll.outcome == "failure":
        return legion, None
    legion, number = legion.numbering("setup")
    setup = Setup(number, character, benefit)
    return replace(legion, setups=(*legion.setups, setup)), setup


def _risk(
    paid: Legion, after: Legion, attempt: Attempt, assessment: Assessment, roll: Roll, setup: Setup | None
) -> tuple[Legion, Consequence | None]:
    options = OPTIONS[assessment.position].get(roll.outcome)
    if not options or named_in_body(after.characters, attempt.character, "character").status != "active":
        return after, None
    old, new = find(paid.clocks, attempt.clock), find(after.clocks, attempt.clock)
    ticks = new.filled - old.filled if old and new else 0
    severity = POSITIONS[assessment.position]
    origin = Origin(0, attempt.clock, ticks, 0 < ticks == assessment.ticks, setup.id if setup else None)
    return opening(after, Consequence(0, attempt.character, options, assessment.harm, severity, 0, False, None), origin)
