"""From mission to mission: setting out, coming back, and what the Legion does in between."""

from domain.band_of_blades.missions._camp import CampaignActionKind, camp_refusal, campaign_action
from domain.band_of_blades.missions._field import (
    CHANGE_SPAN,
    debrief,
    engage,
    improvable,
    improve,
    unfinished_told,
    use_specialist,
)

__all__ = [
    "CHANGE_SPAN",
    "CampaignActionKind",
    "camp_refusal",
    "campaign_action",
    "debrief",
    "engage",
    "improvable",
    "improve",
    "unfinished_told",
    "use_specialist",
]  # fmt: skip
