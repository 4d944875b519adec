"""The subcommands that write a game's story, and the list of those that every game has."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from api.discord.chat import ChatContext, Subcommand
from api.discord.commands.erasing import ERASE
from api.discord.commands.reading import JOURNAL, RECAP
from api.discord.wire.options import SECRET_OPTION, define_input_option, define_option, define_user_option
from api.discord.wire.replies import Reply
from domain.core import limits
from domain.core.errors import RuleConflict
from domain.core.play.forms import get_form
from domain.core.play.offers import Input
from domain.services.moves.cards import CardEdit, NewCard
from domain.services.moves.notes import Note
from domain.services.moves.undo import Undo
from domain.services.seating.seats import find_seat
from schemas.requests.bodies import read
from schemas.requests.fields import Body
from schemas.requests.json_parsing import validate_as


class _PinOptions(Body):
    """The options of the subcommand `pin`."""

    card: Annotated[int, Field(ge=1, le=limits.LARGEST_ID)]
    pinned: bool = True


async def _write_note(context: ChatContext) -> Reply:
    """Writes a note, which is a secret for one other seat if the option `to` names a user."""
    fields = context.interaction.read_options()
    recipient_id = fields.pop("to", None)
    if recipient_id:
        seat = await find_seat(context.services.repository, context.game.id, str(recipient_id))
        if seat is None:
            raise RuleConflict("unknown-seat", "They have no seat in this game, so nothing was written.")
        fields["secret"] = True
        fields["to"] = [seat.id]
    return await context.play_move(read(Note, fields))


async def _add_card(context: ChatContext) -> Reply:
    fields = {"kind": "person"}
    for name, value in context.interaction.read_options().items():
        # Saying no to `secret` or `pinned` means the same as leaving it out.
        if value is not False:
            fields[name] = value
    return await context.play_move(read(NewCard, fields))


async def _pin_card(context: ChatContext) -> Reply:
    options = validate_as(_PinOptions, context.interaction.read_options())
    return await context.play_move(CardEdit(card=options.card, pinned=options.pinned))


async def _undo(context: ChatContext) -> Reply:
    return await context.play_move(Undo())


NOTE = Subcommand(
    name="note",
    description="Write in the journal",
    run=_write_note,
    options=[
        define_input_option(Note, "text", "What to write"),
        SECRET_OPTION,
        define_input_option(Note, "chapter", "Make it the heading of a new chapter"),
    ],
)
NOTE_WITH_WHISPER = replace(
    NOTE, options=[*NOTE.options, define_user_option("to", "Whisper it to them. They read it in their recap")]
)
"""A game that has seats lists this instead of `NOTE`."""

_OPTIONAL_CARD_KIND = replace(get_form(NewCard)["kind"], required=False)
_CARD = Subcommand(
    name="card",
    description="Add a person, a place or a lead to the dossier",
    run=_add_card,
    options=[
        define_input_option(NewCard, "name", "Its name"),
        define_option(_OPTIONAL_CARD_KIND, "A person by default"),
        define_input_option(NewCard, "text", "What is known"),
        define_input_option(NewCard, "secret", "Keep it from the channel; the game's owner only"),
        define_input_option(NewCard, "pinned", "Keep it at the top of the recap"),
    ],
)
_PIN = Subcommand(
    name="pin",
    description="Keep a card at the top of the recap",
    run=_pin_card,
    options=[
        define_option(Input(name="card", label="Its number in the recap", type="integer", required=True, min=1)),
        define_input_option(CardEdit, "pinned", "False unpins it"),
    ],
)
_UNDO = Subcommand(name="undo", description="Take back your last play", run=_undo)

COMMON_SUBCOMMANDS = (_CARD, _PIN, _UNDO, RECAP, JOURNAL, ERASE)
