"""Starts a game in a channel, and replaces the one that is already there."""

from dataclasses import replace
from typing import Any

from api.discord.chat import ChatContext
from api.discord.wire.components import ButtonStyle, build_button, build_button_rows
from api.discord.wire.control_ids import ControlId, Verb, make_stale_control_error
from api.discord.wire.replies import Reply, append_line, build_message
from domain.core.errors import Forbidden
from domain.core.play.starting import Sequel
from domain.services.commands import build_command
from domain.services.hosting import lifecycle, sequels
from domain.services.hosting.lifecycle import Creator
from domain.services.play import play
from domain.services.preconditions import Preconditions
from schemas.requests.bodies import read

_SEQUEL = "sequel"
"""With this variant, the new game continues the one that it replaces."""


async def start_game(context: ChatContext, variant: str = "") -> Reply:
    """Starts a game, or asks first if there is one here already. `variant` is passed to `ChatGame.build_start`."""
    if not context.has_game:
        return await _create_game(context, variant)
    _require_right_to_restart(context)

    game = context.game
    noun = context.chat.noun
    restart_control = replace(context.build_control(Verb.RESTART, game), details=game.id, action=variant)
    buttons = [
        build_button(f"Yes, start a new {noun}", restart_control, ButtonStyle.DANGER),
        build_button("No, keep playing", context.build_control(Verb.CANCEL, game)),
    ]
    if context.chat.is_solo:
        situation = f"You already have a {noun} in this channel."
    else:
        situation = f"This channel already has a {noun}."
    question = f"{situation} Start a new one? The old one is kept."
    if variant == _SEQUEL:
        question = f"Start a sequel, and play that here from now on? This {noun} is kept."
    return build_message(question, private=True, components=build_button_rows(buttons))


async def ask_about_sequel(context: ChatContext) -> Reply:
    """Asks whether to replace the game with its sequel, or refuses if it cannot have one."""
    _build_sequel(context)
    return await start_game(context, variant=_SEQUEL)


async def restart_game(context: ChatContext, control: ControlId) -> Reply:
    """Archives the present game by giving it another external id, and starts a new one in its place."""
    _require_right_to_restart(context)
    game = context.game
    if control.action == _SEQUEL:
        # A refusal must come while the game is still the channel's.
        _build_sequel(context)
    settings_class = context.chat.game_type.rules.moves["settings"]
    archiving = read(settings_class, {"external_id": build_archived_external_id(context, game.id)})
    preconditions = Preconditions(idempotency_key=f"shelve:{context.interaction.id}")
    await play(context.services, game.id, context.bot_caller, build_command(archiving), preconditions)

    reply = await _create_game(context, variant=control.action)
    mention_last_game(context, reply, control)
    return reply


def build_archived_external_id(context: ChatContext, game_id: str) -> str:
    """Returns the external id that a game has once another has replaced it."""
    return f"{context.external_id}:{game_id}"


def mention_last_game(context: ChatContext, reply: Reply, control: ControlId) -> None:
    """Adds a line to a reply, saying how to open the game that a restart replaced."""
    chat = context.chat
    whose = "Your" if chat.is_solo else "The"
    append_line(reply, f"{whose} last {chat.noun} is kept: /{chat.command} token game:{control.details}")


def _require_right_to_restart(context: ChatContext) -> None:
    if context.caller.role == "owner" or context.interaction.author_manages_channel:
        return
    raise Forbidden(
        "forbidden",
        f"This channel already has a {context.chat.noun}. "
        "Only its game master, or someone with Manage Channels, may replace it.",
    )


async def _create_game(context: ChatContext, variant: str) -> Reply:
    chat = context.chat
    creator = Creator(
        key=context.bot_caller,
        external_id=context.external_id,
        idempotency_key=context.interaction.idempotency_key,
        person=context.seat_external_id,
    )
    if variant == _SEQUEL:
        first = await sequels.load_first_game(context.services, context.game.id)
        created = await sequels.start_sequel(context.services, first, _build_sequel(context), creator)
    else:
        created = await lifecycle.start(context.services, chat.game_type.rules, chat.build_start(variant), creator)
    return context.show_entry(created.played.game, created.played.entry)


def _build_sequel(context: ChatContext) -> Sequel[Any]:
    """Builds the move that continues the channel's game, and tries it out so that any refusal is raised now."""
    game = context.game
    if game.rules.sequel is None:
        raise make_stale_control_error()
    move = game.rules.sequel()
    move.carry_over(game.state, game.id)
    return move
