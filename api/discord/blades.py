"""/blades: quick Band of Blades rolls, without a campaign."""

from api.discord.interaction import Interaction
from api.discord.replies import Reply, escaped, message
from domain.band_of_blades.attempt import Attempt
from domain.band_of_blades.declared import EffectLevel, Position
from domain.band_of_blades.quick import quick_action, quick_resistance
from domain.band_of_blades.state import CampaignState
from domain.band_of_blades.support import roll_fortune
from domain.core.access import Caller, digest_of
from domain.core.dice import Dice
from domain.core.game import Turn
from schemas.band_of_blades.rolls import FortunePool, Scale, Threat
from schemas.fields import Body, Flag, Remark, Typed

QUICK_ROLLS = ("roll", "resist", "fortune")


class _Quick(Body):
    dice: FortunePool
    question: Remark | None = None
    position: Typed[Position] = "risky"
    effect: Typed[EffectLevel] = "standard"
    threat: Threat = 1
    their_threat: Threat | None = None
    scale: Scale | None = None
    their_scale: Scale | None = None
    potency: Flag = False


def quick_roll(interaction: Interaction) -> Reply:
    asked = _Quick.model_validate(interaction.options)
    # Only Discord knows an interaction's token, and a redelivery repeats it: the same dice, with nothing stored.
    dice = Dice(digest_of(f"{interaction.id}:{interaction.token}"))
    match interaction.subcommand:
        case "roll":
            attempt = Attempt(character=1, action="skirmish", **asked.given(but=("dice", "question", "threat")))
            return message(escaped(quick_action(dice, asked.dice, asked.threat, attempt)))
        case "resist":
            return message(escaped(quick_resistance(dice, asked.dice)))
        case _:
            turn = Turn(1, dice, Caller(interaction.author.id, "player"))
            return message(escaped(roll_fortune(CampaignState(), turn, asked.dice, asked.question).report.summary))
