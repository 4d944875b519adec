"""Band of Blades, as the shared code sees it."""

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
from domain.band_of_blades.moves.settings import CampaignEdit, NewCampaign
from domain.band_of_blades.phrases import PHRASES
from domain.core.game import Rules
from domain.core.moves import moves_under

BAND_OF_BLADES = Rules(
    kind="campaign",
    name="Band of Blades",
    state=CampaignState,
    entry=CampaignEntry,
    start=NewCampaign,
    moves={**moves_under(CampaignMove), **moves_under(Removal), "settings": CampaignEdit},
    now=Now,
    most_pressing_first=most_pressing_first,
    faults=faults_in,
    frame=frame_of,
    is_over=lambda _: False,
    character_ids=lambda legion: [soldier.id for soldier in legion.characters],
    players_share_undo=False,
    house_rules=lambda legion: legion.house_rules,
    owner="the game master",
    story_frame=story_frame_of,
    standing=standing_of,
    beats=PHRASES,
    undo_passes_over=is_private_edit,
    reconcile=reconcile_private,
)
