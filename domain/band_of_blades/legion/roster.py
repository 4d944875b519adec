"""How many characters a campaign has room for."""

from domain.band_of_blades.legion.state import CampaignState
from domain.core import limits
from domain.core.errors import Refused, game_full


def check_room(legion: CampaignState, *, added: int, activated: int) -> Refused | None:
    """Returns the refusal, if the roster has no room for this many more characters, or this many more active ones."""
    if len(legion.characters) + added > limits.ROSTER:
        return game_full(f"its roster holds {limits.ROSTER} characters, counting the fallen. Remove some first")
    if len(legion.list_active()) + activated > limits.OF_EACH:
        return game_full(f"{limits.OF_EACH} characters may be active at once. Remove some, or set their status, first")
    return None


def require_room_on_roster(legion: CampaignState, *, added: int, activated: int) -> None:
    refusal = check_room(legion, added=added, activated=activated)
    if refusal:
        raise refusal
