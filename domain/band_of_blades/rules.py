"""Defines the one object through which the shared code reaches the rules of Band of Blades."""

from domain.band_of_blades.all_moves import MOVES, list_most_pressing_first
from domain.band_of_blades.annals import retell_for_the_annals
from domain.band_of_blades.entry import CampaignEntry
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.invariants import check_invariants
from domain.band_of_blades.journal import build_full_frame, build_story_frame
from domain.band_of_blades.legion.private import is_private_edit, reconcile_private
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.settings import CampaignEdit, NewCampaign
from domain.band_of_blades.standing import build_standing
from domain.core.game import Rules
from domain.services.moves.settings import index_moves

BAND_OF_BLADES = Rules(
    kind="campaign",
    name="Band of Blades",
    state=CampaignState,
    entry=CampaignEntry,
    start=NewCampaign,
    moves=index_moves([*MOVES, CampaignEdit]),
    make_situation=CampaignSituation,
    most_pressing_first=list_most_pressing_first,
    order_of_also=(
        "undo",
        "redo",
        "reveal",
        "edit-character",
        "remove-character",
        "edit-clock",
        "remove-clock",
        "edit-consequence",
    ),
    invariants=check_invariants,
    frame=build_full_frame,
    character_ids=lambda legion: [soldier.id for soldier in legion.characters],
    owner="the game master",
    story_frame=build_story_frame,
    story_telling=retell_for_the_annals,
    standing=build_standing,
    undo_passes_over=is_private_edit,
    reconcile=reconcile_private,
)
