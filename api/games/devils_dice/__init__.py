"""Declares Kassandra King: Devil's Dice to the server."""

from typing import TYPE_CHECKING

from api.games.devils_dice.openapi import GROUPS, OPTION_SETS
from domain.devils_dice.rules import DEVILS_DICE
from domain.devils_dice.state import SessionState
from schemas.devils_dice.session import SavedSession
from schemas.game_types import GameType, Prompt

if TYPE_CHECKING:
    from api.discord.chat import ChatGame
    from api.http.routing import Router

_PROMPT = """\
Run Kassandra King: Devil's Dice for me. I am Kassandra, an occult freelancer who has sold her soul and forgotten why. \
You are the Devil across the diner table, and everyone in the memories that we roll back into being. Keep it noir, and \
keep it short.

Offer to pick up a game (`list_games`, `look`), or start one with `new_game`. Roll the `opening`, set the meeting with \
my handler, and have me `sign-a-contract`. From then on, describe the scene and ask what I do. When that is risky, \
`act` with the move that fits, narrate its result, and read me any choice that follows. Never invent a roll. Mention \
the `devils-bargain` when it is open, but never take it for me. Where you don't know something, `ask-the-devil`. \
Answer each Envision with me, and keep the dossier with `add-card`. When a job is done, `edit-contract`. When I know \
why I made the deal, play the `ending`: one last move then decides whether I keep my soul. If I want another case, \
send this game's id to `new_game` as `continues`."""


class DevilsDice(GameType[SessionState]):
    """A game for one player, which is served under `/sessions`."""

    slug = "devils-dice"
    rules = DEVILS_DICE
    saved = SavedSession
    forbidden_when_strict = ("entered_dice", "undo", "overrides")

    groups = GROUPS
    option_sets = OPTION_SETS
    blurb = "solo occult noir"
    credit = (
        "*Devil's Dice* is by Michael Elliott, and builds on work by Shawn Tomkin (*Ironsworn*, CC BY 4.0) and "
        "John Harper (*Blades in the Dark*, CC BY 3.0)."
    )
    voice = 'Kassandra telling the Devil ("I", present tense)'
    prompt = Prompt(description="Play Kassandra King: Devil's Dice, a solo occult-noir game.", text=_PROMPT)
    action_examples = "`face-danger` or `ask-the-devil:yes-no`"
    input_examples = "`question` (ask-the-devil), `foe` and `rank` (get-bloody) or `contact`"

    def load_router(self) -> "Router":
        """Returns the HTTP routes that only this game has."""
        from api.games.devils_dice.routes import router

        return router

    def load_chat(self) -> "ChatGame":
        """Returns the game's slash command for Discord."""
        from api.games.devils_dice.discord_chat import build_chat

        return build_chat(self)
