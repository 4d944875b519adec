"""Works out whom a campaign is waiting for, so that a group that plays by post can call the right person."""

from dataclasses import dataclass, replace
from typing import Literal

from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.state import CampaignState, Consequence
from domain.band_of_blades.rolls.consequences import PLAYERS_OPTIONS, may_resist, may_use_armor


@dataclass(frozen=True, kw_only=True)
class Wait:
    """Play is waiting for someone to act on an attempt or a consequence."""

    action: Literal["judge", "roll", "resist", "use-armor", "suffer"]
    """The move with this id is due. Before a consequence is suffered, its player may still be able to reduce it."""
    attempt: int | None = None
    """The move concerns the attempt with this id. It is null for a consequence."""
    consequence: int | None = None
    """The move concerns the consequence with this id. It is null for an attempt."""
    character: int
    """The character with this id leads the attempt, or faces the consequence."""
    on: Literal["owner", "player"]
    """`owner` means the game master. `player` means the seat whose `characters` has this character."""


def list_waits(legion: CampaignState) -> tuple[Wait, ...]:
    """Lists what each open attempt, and then each open consequence, is waiting for."""
    waits = [_find_wait_of_attempt(attempt) for attempt in legion.attempts]
    waits += [find_wait_of_consequence(legion, consequence) for consequence in legion.consequences]
    return tuple(waits)


def find_wait_of_consequence(legion: CampaignState, consequence: Consequence) -> Wait:
    """A consequence waits for its player while they can do anything about it, and then for the game master."""
    wait = Wait(action="suffer", consequence=consequence.id, character=consequence.character, on="player")
    if any(option in PLAYERS_OPTIONS for option in consequence.options):
        return wait
    if may_resist(legion, consequence):
        return replace(wait, action="resist")
    if may_use_armor(legion, consequence):
        return replace(wait, action="use-armor")
    return replace(wait, on="owner")


def _find_wait_of_attempt(attempt: OpenAttempt) -> Wait:
    if attempt.terms is None:
        return Wait(action="judge", attempt=attempt.id, character=attempt.character, on="owner")
    return Wait(action="roll", attempt=attempt.id, character=attempt.character, on="player")
