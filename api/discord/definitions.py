"""The slash commands, as Discord is told of them."""

from api.discord import any_dice
from api.discord.options import SUBCOMMAND, Definition
from api.discord.seat import Subcommand, load_chats
from schemas.game_types import GameTypes

_EVERYWHERE = {"type": 1, "contexts": [0, 1, 2], "integration_types": [0, 1]}


def define_commands(games: GameTypes) -> list[Definition]:
    """Returns the definition of each game's command, and then that of /roll."""
    commands = []
    for chat in load_chats(games):
        subcommands = [_define_subcommand(subcommand) for subcommand in chat.subcommands]
        commands.append(_define_command(chat.command, chat.description, subcommands))
    commands.append(_define_command(any_dice.COMMAND, any_dice.DESCRIPTION, any_dice.OPTIONS))
    return commands


def _define_command(name: str, description: str, options: list[Definition]) -> Definition:
    return {"name": name, "description": description, "options": options, **_EVERYWHERE}


def _define_subcommand(subcommand: Subcommand) -> Definition:
    return {
        "type": SUBCOMMAND,
        "name": subcommand.name,
        "description": subcommand.description,
        "options": list(subcommand.options),
    }
