"""The slash commands, as Discord is told of them."""

from api.discord import any_dice
from api.discord.bot import CHATS
from api.discord.options import SUBCOMMAND, Definition

_EVERYWHERE = {"type": 1, "contexts": [0, 1, 2], "integration_types": [0, 1]}

COMMANDS: list[Definition] = [
    {
        "name": chat.command,
        "description": chat.description,
        "options": [
            {"type": SUBCOMMAND, "name": each.name, "description": each.description, "options": list(each.options)}
            for each in chat.subcommands
        ],
        **_EVERYWHERE,
    }
    for chat in CHATS
]
COMMANDS.append(
    {"name": any_dice.COMMAND, "description": any_dice.DESCRIPTION, "options": any_dice.OPTIONS, **_EVERYWHERE}
)
