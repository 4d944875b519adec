"""/roll: any dice, in the channel's game if the user has a place at one."""

from collections.abc import Sequence

from api.discord.forms import NARRATION
from api.discord.interaction import Interaction
from api.discord.options import IN_SECRET, option_of, options_for
from api.discord.replies import Reply, escaped, message
from api.discord.seat import Seat
from domain.core.access import digest_of
from domain.core.dice import Dice
from domain.core.wording import sentences
from domain.services.rolls import DiceRequest
from schemas.bodies import read

COMMAND = "roll"
DESCRIPTION = "Roll any dice, such as 2d6+1 or 4d6kh3"
OPTIONS = [
    *options_for(DiceRequest, expression="Such as 2d6+1, 4d6kh3, 3d6!, 4dF or d66. A comment goes after #"),
    option_of(NARRATION),
    IN_SECRET,
]


async def roll(seats: Sequence[Seat]) -> Reply:
    """`seats` are the user's in this channel, the likeliest first."""
    interaction = seats[0].interaction
    asked = read(DiceRequest, interaction.options)
    for seat in seats:
        if seat.found.already:
            return seat.post(seat.game, seat.found.already)
        if seat.found.game and seat.caller.role in ("owner", "player") and DiceRequest.is_open(seat.game):
            return await seat.play(asked)
    told = sentences(asked.narration(), asked.report(dice_of(interaction)).summary)
    return message(escaped(told), private=bool(asked.secret))


def dice_of(interaction: Interaction) -> Dice:
    """Only Discord knows an interaction's token, and a redelivery repeats it: the same dice, with nothing stored."""
    return Dice(digest_of(f"{interaction.id}:{interaction.token}"))
