"""The subcommands of /devils-dice."""

from collections.abc import Awaitable, Callable
from typing import Any

from api.discord.controls import DANGER, Ticket, button, form_for, moment_of, row
from api.discord.player import KEY_NAME, Player
from api.discord.replies import Reply, cut, explanation, message, suggestions
from api.discord.sheet import DINER_RED
from domain import lifecycle, tokens
from domain.errors import NotFound
from domain.journal import journal_of
from domain.oracles.catalogue import ORACLES
from domain.ports import Records
from domain.wording import listed
from schemas.devils_dice.moves import AskTheDevil
from schemas.devils_dice.requests import NewSession
from schemas.devils_dice.session import SESSIONS
from schemas.fields import canonical
from schemas.housekeeping import Note, OracleRequest, Undo

_JOURNAL_LENGTH = 4000


async def start(player: Player) -> Reply:
    if player.current is None:
        return await begin(player, player.interaction.options.get("prologue", "rolled"))
    user, guided = player.interaction.author.id, player.interaction.options.get("prologue") == "guided"
    again = Ticket("again", user, player.game.id, "0", "guided" if guided else "rolled")
    buttons = row(
        button("Yes, start a new game", again, DANGER), button("No, keep playing", again._replace(verb="stay"))
    )
    question = "You already have a game in this channel. Start a new one? The old one is kept."
    return message(question, private=True, components=[buttons])


async def begin(player: Player, prologue: str, afterword: str = "") -> Reply:
    founder = lifecycle.Founder(
        key=player.caller, external_id=player.place, idempotency_key=player.interaction.id or None
    )
    opening = NewSession.model_validate({"prologue": prologue}).opening()
    played = (await lifecycle.start(player.house, opening, founder)).played
    return player.show(played.game, played.entry.summary + afterword)


async def sheet(player: Player) -> Reply:
    game = player.game
    latest = await player.house.repository.read(lambda records: records.log.entry(game, game.last_play or 1))
    return player.show(game, latest.summary if latest else "")


async def move(player: Player) -> Reply:
    options = player.interaction.options
    slug = canonical(options.pop("move", ""))
    if slug not in SESSIONS.play_of:
        return explanation("Pick a move from the list.")
    body, action = SESSIONS.play_of[slug], player.actions.get(slug)
    if spare := [name for name in options if name not in body.model_fields]:
        return explanation(f"{body.title} takes no {listed(spare, 'or')}. Leave that out.")
    if action and any(each.required and each.name not in options for each in action.inputs):
        user, moment = player.interaction.author.id, moment_of(action, player.game.last_play)
        return form_for(action, Ticket("do", user, player.game.id, moment, action.id), options)
    return await player.play(body.model_validate(options).command())


async def ask(player: Player) -> Reply:
    return await player.play(AskTheDevil.model_validate(player.interaction.options).command())


async def oracle(player: Player) -> Reply:
    return await player.play(
        OracleRequest().command(str(canonical(player.interaction.options.get("oracle", "mystery"))))
    )


async def oracle_names(player: Player) -> Reply:
    def own(records: Records) -> list[str]:
        return list(records.tables.sizes(player.current.id)) if player.current else []

    typed = str(canonical(player.interaction.options.get("oracle", "")))
    return suggestions([slug for slug in [*ORACLES, *await player.house.repository.read(own)] if typed in slug])


async def note(player: Player) -> Reply:
    return await player.play(Note.model_validate(player.interaction.options).command())


async def undo(player: Player) -> Reply:
    return await player.play(Undo().command())


async def journal(player: Player) -> Reply:
    blocks = _for_discord(await journal_of(player.house, player.game)).split("\n\n")
    shown = [cut(blocks.pop(), _JOURNAL_LENGTH)]
    while blocks and (room := _JOURNAL_LENGTH - len("\n\n".join(shown).encode("utf-16-le")) // 2 - 2) > 200:
        shown.insert(0, cut(blocks.pop(), room))
    lead = "The latest pages of your journal. `/devils-dice token` opens all of it." if blocks else "Your journal."
    return message(lead, private=True, embeds=[{"description": "\n\n".join(shown), "color": DINER_RED}])


async def token(player: Player) -> Reply:
    wanted = str(player.interaction.options.get("game", "")).strip().removeprefix("/sessions/")
    game = player.current
    if wanted and not (game and game.id == wanted):
        game = await player.house.repository.read(
            lambda records: records.games.find(KEY_NAME, f"{player.place}:{wanted}")
        )
        if game is None:
            raise NotFound("not-found", "You have no earlier game with that id in this channel.")
    game = game or player.game
    _, secret = await tokens.issue(player.house, game.id, "owner", player.caller.label, ())
    text = (
        f"Keep this to yourself: it opens the game in any other client.\nGame: `/sessions/{game.id}`\nToken: `{secret}`"
    )
    return message(text, private=True)


def _for_discord(markdown: str) -> str:
    """Discord shows entities as typed, so they become its own escapes. It has no horizontal rule."""
    return markdown.replace("&lt;", "\\<").replace("&gt;", "\\>").replace("&amp;", "&").replace("\n\n---\n", "\n")


SUBCOMMANDS: dict[str, Callable[[Player], Awaitable[dict[str, Any]]]] = {
    each.__name__: each for each in (start, sheet, move, ask, oracle, note, undo, journal, token)
}
