"""Band of Blades, as the shared code sees it."""

# Moves are published in the order in which they are imported, and this brings in those of the march.
from domain.band_of_blades.moves.settings import CampaignEdit, NewCampaign

# isort: split
from domain.band_of_blades.entry import CampaignEntry
from domain.band_of_blades.invariants import faults_in
from domain.band_of_blades.journal import frame_of, standing_of, story_frame_of
from domain.band_of_blades.legion.private import is_private_edit, reconcile_private
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves import (  # noqa: F401
    attempt_roll,
    bookkeeping,
    camp,
    characters,
    march,
    missions,
    order,
    rolls,
    softening,
    suffering,
    support,
)
from domain.band_of_blades.moves.base import CampaignMove, Now, Removal, most_pressing_first
from domain.band_of_blades.phrases import PHRASES
from domain.core.game import Rules
from domain.core.moves import moves_under
from domain.services.settings import index_moves

BAND_OF_BLADES = Rules(
    kind="campaign",
    name="Band of Blades",
    state=CampaignState,
    entry=CampaignEntry,
    start=NewCampaign,
    moves=index_moves([*moves_under(CampaignMove).values(), *moves_under(Removal).values(), CampaignEdit]),
    now=Now,
    most_pressing_first=most_pressing_first,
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
    invariants=faults_in,
    frame=frame_of,
    character_ids=lambda legion: [soldier.id for soldier in legion.characters],
    owner="the game master",
    story_frame=story_frame_of,
    standing=standing_of,
    beats=PHRASES,
    undo_passes_over=is_private_edit,
    reconcile=reconcile_private,
)
