"""Declares Band of Blades to the server."""

from typing import TYPE_CHECKING

from api.games.band_of_blades.openapi import GROUPS, OPTION_SETS
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rules import BAND_OF_BLADES
from schemas.band_of_blades.campaign import SavedCampaign
from schemas.game_types import GameType, Prompt

if TYPE_CHECKING:
    from api.discord.chat import ChatGame
    from api.http.routing import Router

_PROMPT = """\
Be the game master of Band of Blades. We play the last of a mercenary Legion, falling back before an army of the dead. \
Keep it grim, and keep it short.

Offer to pick up a campaign (`list_games`, `look`), or start one with `new_game` and `add-character` for each \
soldier, with a playbook and a few actions rated 1 or 2. Open each mission with `engagement`. Describe the scene and \
ask what we do. For anything risky, `declare` the player's goal and action, `judge` it aloud, perhaps `offer-bargain`, \
and let them choose their pushes before you roll it. Never invent a roll. When a consequence hangs over someone, ask \
whether they `resist`, use armor or are protected, and only then suffer it. Track long obstacles with `add-clock`. End \
with `debrief`, then `pass-time`, and let us choose the campaign actions. Keep the dossier with `add-card`; a card \
with `secret` is yours alone. Your edits are logged as overrides, so use them only for what the moves do not cover."""


class BandOfBlades(GameType[CampaignState]):
    """A game for a game master and several players, which is served under `/campaigns`."""

    slug = "band-of-blades"
    rules = BAND_OF_BLADES
    saved = SavedCampaign

    groups = GROUPS
    option_sets = OPTION_SETS
    blurb = "a legion in retreat, with a game master"
    credit = "*Band of Blades* is by Stras Acimovic and John LeBoeuf-Little, and builds on *Blades in the Dark*."
    voice = "the Legion's annals (past tense)"
    prompt = Prompt(description="Run a Band of Blades campaign as its game master.", text=_PROMPT)

    def load_router(self) -> "Router":
        """Returns the HTTP routes that only this game has."""
        from api.games.band_of_blades.routes import router

        return router

    def load_chat(self) -> "ChatGame":
        """Returns the game's slash command for Discord."""
        from api.games.band_of_blades.discord_chat import build_chat

        return build_chat(self)
