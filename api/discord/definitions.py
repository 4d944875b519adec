"""Builds the definitions of the slash commands, which `register` uploads to Discord."""

from api.discord.chat import Subcommand, load_chats
from api.discord.commands import any_dice
from api.discord.wire.replies import JsonObject
from schemas.game_types import GameTypes

_SLASH_COMMAND = 1
_SUBCOMMAND = 1
_ALL_CONTEXTS = (0, 1, 2)
"""A command can be used in a server, in a direct message with the bot, and in any other private channel."""
_ALL_INSTALLATIONS = (0, 1)
"""The app can be installed on a server or for one user."""


def define_commands(games: GameTypes, *, for_one_server: bool = False) -> list[JsonObject]:
    """Returns the definition of each game's command, and then that of /roll."""
    commands = []
    for chat in load_chats(games):
        subcommands = [_define_subcommand(subcommand) for subcommand in chat.subcommands]
        commands.append(_define_command(chat.command, chat.description, subcommands))
    commands.append(_define_command(any_dice.COMMAND, any_dice.DESCRIPTION, any_dice.OPTIONS))

    if not for_one_server:
        # Only a global command has these fields.
        for command in commands:
            command["contexts"] = list(_ALL_CONTEXTS)
            command["integration_types"] = list(_ALL_INSTALLATIONS)
    return commands


def _define_command(name: str, description: str, options: list[JsonObject]) -> JsonObject:
    return {"name": name, "description": description, "options": options, "type": _SLASH_COMMAND}


def _define_subcommand(subcommand: Subcommand) -> JsonObject:
    return {
        "type": _SUBCOMMAND,
        "name": subcommand.name,
        "description": subcommand.description,
        "options": list(subcommand.options),
    }
