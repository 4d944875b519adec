"""Loads every move under `moves/`, checks that each is complete, and puts them in order.

A new move needs no change here, and comes last in each order. If its class lacks something, importing this module fails
and says what to add.
"""

from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove, Removal
from domain.core.play.move_loading import load_moves
from domain.core.play.moves import DeclarationError, Move

_MOST_PRESSING_FIRST = (
    # Answering a consequence
    "suffer",
    "resist",
    "use-armor",
    "protect",
    # The order of action
    "roll",
    "judge",
    "declare",
    "offer-bargain",
    "join",
    "drop",
    # Rolling at once, and helping
    "action-roll",
    "teamwork",
    "setup",
    "assist",
    "flashback",
    "fortune-roll",
    # The game master's pressure
    "inflict",
    "pass-time",
    "advance",
    # Missions and camp
    "use-specialist",
    "improve",
    "debrief",
    "engagement",
    "campaign-action",
    # Bookkeeping
    "add-character",
    "add-clock",
)
"""The order of the moves in `next`."""

_ROUTE_ORDER = (
    "edit-tracks",
    "edit-clock",
    "edit-consequence",
    "edit-character",
    "pass-time",
    "advance",
    "roll",
    "add-clock",
    "campaign-action",
    "add-character",
    "engagement",
    "use-specialist",
    "debrief",
    "improve",
    "declare",
    "judge",
    "offer-bargain",
    "join",
    "drop",
    "action-roll",
    "teamwork",
    "setup",
    "resist",
    "use-armor",
    "protect",
    "inflict",
    "suffer",
    "assist",
    "flashback",
    "fortune-roll",
    "remove-clock",
    "remove-setup",
    "remove-character",
)
"""The order in which OpenAPI lists the moves."""


def list_most_pressing_first(situation: CampaignSituation) -> tuple[str, ...]:
    """Returns the order of `next`. Until the campaign has an active soldier, adding one comes first."""
    if not situation.active_soldiers:
        return ("add-character", *_MOST_PRESSING_FIRST)
    return _MOST_PRESSING_FIRST


def _load_campaign_moves() -> list[type[Move[CampaignState]]]:
    moves: list[type[Move[CampaignState]]] = []
    moves.extend(load_moves("domain.band_of_blades.moves", CampaignMove).values())
    moves.extend(load_moves("domain.band_of_blades.moves", Removal).values())
    for move in moves:
        _check_declaration(move)
    return sorted(moves, key=_get_route_position)


def _check_declaration(move: type[Move[CampaignState]]) -> None:
    """Raises `DeclarationError`, saying what to add, if a move's class lacks something."""
    if not move.get_description():
        raise DeclarationError(f"{move.__name__} needs a docstring. Add one that tells players what the move does.")
    if move.play is Move.play:
        raise DeclarationError(f"{move.__name__} needs `play`. Add a method that returns a `Result`.")
    if move.spec.listed == "next" and move.phrases is CampaignMove.phrases:
        raise DeclarationError(
            f"{move.__name__} needs `phrases`. Add the story's ways of saying each beat, or `{{}}` if it has no beats."
        )


def _get_route_position(move: type[Move[CampaignState]]) -> int:
    if move.spec.id in _ROUTE_ORDER:
        return _ROUTE_ORDER.index(move.spec.id)
    return len(_ROUTE_ORDER)


MOVES = _load_campaign_moves()
