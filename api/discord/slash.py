"""The subcommands of /devils-dice."""

from collections.abc import Awaitable, Callable

from api.discord import story
from api.discord.access import open_session
from api.discord.controls import DANGER, Ticket, button, form_for, moment_of, row
from api.discord.player import Player
from api.discord.replies import Reply, explanation, message, suggestions
from domain.core.access import ANYONE, BOT_KEY
from domain.core.errors import NotFound
from domain.core.wording import listed
from domain.journal.excerpts import entry_for
from domain.oracles.catalogue import ORACLES
from domain.ports import UnitOfWork
from domain.services import lifecycle
from schemas.devils_dice.moves import AskTheDevil
from schemas.devils_dice.requests import NewSession
from schemas.devils_dice.session import SESSIONS
from schemas.fields import canonical
from schemas.housekeeping import OracleRequest, Redo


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
    creator = lifecycle.Creator(
        key=player.caller, external_id=player.place, idempotency_key=player.interaction.id or None
    )
    opening = NewSession.model_validate({"prologue": prologue}).opening()
    played = (await lifecycle.start(player.services, opening, creator)).played
    return player.show(played.game, played.entry.summary + afterword)


async def sheet(player: Player) -> Reply:
    game = player.game
    latest = await player.services.repository.read(lambda uow: entry_for(uow, game, ANYONE, game.last_play or 1))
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
    def own(uow: UnitOfWork) -> list[str]:
        return list(uow.tables.sizes(player.current.id)) if player.current else []

    typed = str(canonical(player.interaction.options.get("oracle", "")))
    return suggestions([slug for slug in [*ORACLES, *await player.services.repository.read(own)] if typed in slug])


async def redo(player: Player) -> Reply:
    return await player.play(Redo().command())


async def token(player: Player) -> Reply:
    wanted = str(player.interaction.options.get("game", "")).strip().removeprefix("/sessions/")
    game = player.current
    if wanted and not (game and game.id == wanted):
        game = await player.services.repository.read(lambda uow: uow.games.find(BOT_KEY, f"{player.place}:{wanted}"))
        if game is None:
            raise NotFound("not-found", "You have no earlier game with that id in this channel.")
    return await open_session(player.services, player.interaction, game or player.game)


SUBCOMMANDS: dict[str, Callable[[Player], Awaitable[Reply]]] = {
    each.__name__: each for each in (start, sheet, move, ask, oracle, redo, token, *story.SUBCOMMANDS)
}
