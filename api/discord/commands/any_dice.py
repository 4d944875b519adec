"""The /roll command, which rolls any dice, inside a game if the user is playing one in the channel."""

from collections.abc import Sequence

from api.discord.chat import ChatContext
from api.discord.forms import NARRATION_INPUT
from api.discord.wire.interaction import Interaction
from api.discord.wire.options import SECRET_OPTION, define_input_option, define_option
from api.discord.wire.replies import Reply, build_message
from api.discord.wire.text import escape
from domain.core.access import compute_digest
from domain.core.chance.dice import Dice
from domain.core.text.wording import join_sentences
from domain.services.moves.rolls import DiceRequest
from schemas.requests.bodies import read

COMMAND = "roll"
DESCRIPTION = "Roll any dice, such as 2d6+1 or 4d6kh3"
OPTIONS = [
    define_input_option(DiceRequest, "expression", "Such as 2d6+1, 4d6kh3, 3d6!, 4dF or d66. A comment goes after #"),
    define_option(NARRATION_INPUT),
    SECRET_OPTION,
]


async def roll_any_dice(interaction: Interaction, contexts: Sequence[ChatContext]) -> Reply:
    """Rolls in the first of these contexts in which the user can, or else outside any game."""
    request = read(DiceRequest, interaction.read_options())
    for context in contexts:
        earlier_reply = context.repeat_earlier_reply()
        if earlier_reply is not None:
            return earlier_reply
        if _can_roll_in_game(context):
            return await context.play_move(request)

    report = request.report(derive_dice(interaction))
    text = join_sentences(request.get_narration(), report.summary)
    return build_message(escape(text), private=bool(request.secret))


def _can_roll_in_game(context: ChatContext) -> bool:
    return context.has_game and context.caller.role in ("owner", "player") and DiceRequest.is_open(context.game)


def derive_dice(interaction: Interaction) -> Dice:
    """Returns the dice for a roll outside any game.

    They are seeded with the interaction's token, which only Discord knows. A second delivery repeats the token, and so
    gets the same dice without anything being stored.
    """
    return Dice(compute_digest(f"{interaction.id}:{interaction.token}"))
