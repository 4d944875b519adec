"""Holds the rules for an attempt that has been declared: whose turn it is, and the roll that its terms make."""

from collections.abc import Iterable
from dataclasses import replace

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.declarations import Against, OfferedBargain, OpenAttempt, Terms
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.before_the_dice import Effort, RollPlan
from domain.core.access import Caller
from domain.core.errors import Forbidden, RuleConflict
from domain.core.play.turns import Result


def get_terms(legion: CampaignState, attempt: OpenAttempt) -> Terms:
    """Returns an attempt's terms, or refuses if it has not been judged."""
    if attempt.terms is None:
        raise RuleConflict("not-judged", f"That attempt has not been judged yet. {say_whose_turn(legion, attempt)}")
    return attempt.terms


def plan_attempt(legion: CampaignState, attempt: OpenAttempt) -> RollPlan:
    """Returns the roll that an attempt's terms make, before the player adds any choices of their own."""
    terms = get_terms(legion, attempt)
    against = terms.against
    if against is None:
        against = Against()
    return RollPlan(
        character=attempt.character,
        action=attempt.action,
        goal=attempt.goal,
        benefit=attempt.benefit,
        position=terms.position,
        effect=terms.effect,
        their_threat=against.threat,
        their_scale=against.scale,
        scale=terms.scale,
        potency=terms.potency,
        bonus_dice=terms.bonus_dice,
        bonus_effect=terms.bonus_effect,
        ignore_harm=terms.ignore_harm,
        clock=terms.clock,
        members=tuple(Effort(character=member.character, push=member.push) for member in attempt.members),
        members_agreed=True,
        is_retaken=attempt.id in legion.engine.retaken,
    )


def may_take_bargain(legion: CampaignState, bargain: OfferedBargain) -> bool:
    """Says whether the present house rule on terms lets a roll take this bargain."""
    if legion.house_rules.terms == "players":
        return True
    # In a game that was stored without `unjudged`, an offer has only its own `allowed`.
    return bargain.allowed and bargain.id not in legion.engine.unjudged


def show_attempt(legion: CampaignState, attempt: OpenAttempt) -> OpenAttempt:
    """Returns the attempt with each offer's `allowed` as the present house rule has it."""
    if not attempt.bargains:
        return attempt
    bargains = tuple(replace(bargain, allowed=may_take_bargain(legion, bargain)) for bargain in attempt.bargains)
    return replace(attempt, bargains=bargains)


def set_unjudged_bargains(legion: CampaignState, bargain_ids: Iterable[int]) -> CampaignState:
    """Records these offers as the ones that the game master has not judged after, leaving out any that have closed."""
    open_ids: set[int] = set()
    for attempt in legion.attempts:
        open_ids.update(bargain.id for bargain in attempt.bargains)
    return legion.update_engine(unjudged=tuple(sorted(open_ids.intersection(bargain_ids))))


def require_leader(legion: CampaignState, caller: Caller, attempt: OpenAttempt) -> None:
    """Refuses a caller who does not play the attempt's leader."""
    if not caller.acts_for(attempt.character):
        raise Forbidden(
            "forbidden", f"That is {name_attempt(legion, attempt)}, and not yours. {say_whose_turn(legion, attempt)}"
        )


def say_whose_turn(legion: CampaignState, attempt: OpenAttempt) -> str:
    """Returns a sentence that says who an attempt is waiting for."""
    if attempt.terms is None:
        return "It is the game master's turn to judge."
    return f"It is {legion.get_active_soldier(attempt.character).short_name}'s turn to roll."


def name_attempt(legion: CampaignState, attempt: OpenAttempt) -> str:
    """Returns words such as `Vey's Skirmish`."""
    return f"{legion.get_active_soldier(attempt.character).short_name}'s {attempt.action.title()}"


def build_step_result(
    after: CampaignState, attempt: OpenAttempt, summary: str, *, created_id: int | None = None
) -> Result[CampaignState]:
    """Returns the result of a step that comes before an attempt's roll. Its summary ends with whose turn it is."""
    summary = f"{summary} {say_whose_turn(after, attempt)}"
    return Result(after, CampaignReport(summary=summary, created_id=created_id))
