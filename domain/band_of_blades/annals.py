"""Retells entries for the story journal, in which a player's few words must stand in a whole sentence."""

from dataclasses import replace

from domain.band_of_blades.entry import CampaignEntry
from domain.band_of_blades.legion.soldier import ACTIONS
from domain.core.history.log import Telling
from domain.core.text.wording import join_sentences


def retell_for_the_annals(entry: CampaignEntry) -> Telling | None:
    """Returns an entry's telling as the annals have it, or None if the entry is no part of the story."""
    telling = entry.telling
    if telling is None or not telling.said:
        return telling
    if telling.beats and telling.beats[0] in ACTIONS:
        # The goal says what was tried, which the name of the action cannot.
        return replace(telling, beats=("goal", *telling.beats[1:]))
    if entry.kind == "suffer":
        return _retell_label(telling, f"For {telling.who}, it came to this:")
    if entry.kind == "inflict":
        return _retell_label(telling, "Then came a new danger:")
    return telling


def _retell_label(telling: Telling, lead: str) -> Telling:
    """Puts a consequence's label, such as "The bridge", into the server's own line, which any narration replaces."""
    return replace(telling, said=None, beats=(), upshot=join_sentences(lead, telling.said, telling.upshot))
