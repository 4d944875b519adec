"""Says whether a campaign's roster has room for more characters, and strikes a character from it."""

from dataclasses import replace

from domain.band_of_blades.legion.state import CampaignState
from domain.core import limits
from domain.core.errors import RuleConflict, make_game_full_error


def check_room_on_roster(legion: CampaignState, *, added: int, activated: int) -> RuleConflict | None:
    """Returns the refusal, if the roster has no room for this many more characters, or this many more active ones."""
    if len(legion.characters) + added > limits.ROSTER:
        return make_game_full_error(
            f"it can have at most {limits.ROSTER} characters, including the fallen. Remove some first"
        )
    if len(legion.list_active()) + activated > limits.OF_EACH:
        return make_game_full_error(
            f"at most {limits.OF_EACH} characters can be active at once. First remove some, or change their status"
        )
    return None


def require_room_on_roster(legion: CampaignState, *, added: int, activated: int) -> None:
    """Raises the refusal that `check_room_on_roster` finds, if it finds one."""
    refusal = check_room_on_roster(legion, added=added, activated=activated)
    if refusal:
        raise refusal


def strike_from_roster(legion: CampaignState, character_id: int) -> CampaignState:
    """Removes a character, and everything in the campaign that refers to them."""
    legion = legion.take_out_of_play(character_id)
    characters = []
    for soldier in legion.characters:
        if soldier.id == character_id:
            continue
        if soldier.assisted_by == character_id:
            characters.append(replace(soldier, assisted_by=None))
        else:
            characters.append(soldier)
    setups = tuple(setup for setup in legion.setups if setup.character != character_id)
    legion = replace(legion, characters=tuple(characters), setups=setups)
    if legion.mission is None:
        return legion
    squad = tuple(member_id for member_id in legion.mission.squad if member_id != character_id)
    kits = tuple(kit for kit in legion.engine.kits if kit.character != character_id)
    legion = replace(legion, mission=replace(legion.mission, squad=squad))
    return legion.update_engine(kits=kits)
