"""Declares /blades and its subcommands, and builds the messages that the whole channel sees of a campaign."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from api.discord.chat import ChatContext, ChatGame, Subcommand
from api.discord.commands.any_dice import derive_dice
from api.discord.commands.starting import start_game
from api.discord.commands.story import COMMON_SUBCOMMANDS, NOTE_WITH_WHISPER
from api.discord.commands.tokens import build_token_subcommand
from api.discord.forms import build_offers_page
from api.discord.wire.components import ButtonStyle, build_button, build_button_rows, format_offer_label
from api.discord.wire.control_ids import Verb
from api.discord.wire.interaction import USER_ID_PATTERN
from api.discord.wire.options import define_all_options, define_input_option, define_user_option
from api.discord.wire.replies import JsonObject, Reply, build_message
from api.discord.wire.text import escape
from api.games.band_of_blades.discord_table import EMBED_COLOUR, build_table_embed, describe_waiting
from domain.band_of_blades.legion.soldier import ACTIONS
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.characters import NewCharacter
from domain.band_of_blades.moves.settings import CampaignHouseRulesEdit, NewCampaign
from domain.band_of_blades.quick_rolls import QuickAction, QuickFortune, QuickResistance
from domain.core.access import Caller
from domain.core.game import Game
from domain.core.history.log import Entry
from domain.core.play.offers import Offer
from domain.core.text.wording import join_sentences
from domain.services.commands import build_command
from domain.services.seating.seats import add_seating, give_back
from domain.services.seating.tokens import list_tokens
from schemas.game_types import GameType
from schemas.requests.bodies import read
from schemas.requests.fields import Body
from schemas.requests.json_parsing import validate_as

_QuickRoll = QuickAction | QuickResistance | QuickFortune

_BUTTON_STYLES = {
    # Play is waiting for one of these moves.
    "judge": ButtonStyle.PRIMARY,
    "roll": ButtonStyle.PRIMARY,
    "resist": ButtonStyle.PRIMARY,
    "use-armor": ButtonStyle.PRIMARY,
    "suffer": ButtonStyle.PRIMARY,
    # Others may step in with these meanwhile.
    "offer-bargain": ButtonStyle.PLAIN,
    "join": ButtonStyle.PLAIN,
    "protect": ButtonStyle.PLAIN,
}
"""The moves that have buttons on a public message, in the order of their buttons."""
_MAX_OFFER_BUTTONS = 14
_MAX_NARRATION_LENGTH = 4096
_MAX_ADVICE_LENGTH = 1024
_GAME_MASTER = Caller(id="table", role="owner")
"""The game master may act for anyone, so their offers include everybody's."""

_REFUSAL_TEXTS = {
    "no-game": "This channel has no campaign yet. Begin one with /blades start.",
    "no-seat": "You have no seat in this campaign. Take one with /blades join.",
    "unseated": "The game master has taken your seat away. They can give it back: /blades seat.",
    "stale-action": (
        "That is from an earlier moment, and the campaign has moved on. /blades act shows what you can do now."
    ),
    "external-id-taken": "A campaign has just begun here. /blades table shows it.",
    "unavailable": "The Devil has stepped out for a smoke. Your game is safe: try again in a moment.",
}


class _SeatOptions(Body):
    """The options of `/blades seat`."""

    user: Annotated[str, Field(pattern=USER_ID_PATTERN)]


def build_chat(game_type: GameType[CampaignState]) -> ChatGame:
    """Builds /blades, which makes quick rolls and keeps a campaign for each channel."""
    return ChatGame(
        command="blades",
        description="Band of Blades: quick rolls, and a campaign in this channel",
        game_type=game_type,
        noun="campaign",
        colour=EMBED_COLOUR,
        is_solo=False,
        overview_subcommand="act",
        subcommands=_list_subcommands(),
        build_start=_build_start,
        show_entry=_show_entry,
        refusal_texts=_REFUSAL_TEXTS,
    )


def _list_subcommands() -> list[Subcommand]:
    return [
        _build_quick_roll_subcommand("roll", "An action roll, with its working", QuickAction),
        _build_quick_roll_subcommand("resist", "A resistance roll, and its cost in stress", QuickResistance),
        _build_quick_roll_subcommand("fortune", "A fortune roll", QuickFortune),
        Subcommand(name="start", description="Begin a campaign in this channel, as its game master", run=start_game),
        Subcommand(
            name="join",
            description="Add your character to this channel's campaign",
            run=_join_campaign,
            options=_define_join_options(),
        ),
        Subcommand(
            name="seat",
            description="Give someone their seat back; the game master only",
            run=_restore_seat,
            options=[define_user_option("user", "Who", required=True)],
        ),
        Subcommand(name="table", description="Show the soldiers, clocks, attempts and consequences", run=_show_table),
        Subcommand(name="act", description="See what you can do now", run=_show_offers, is_private=True),
        NOTE_WITH_WHISPER,
        *COMMON_SUBCOMMANDS,
        build_token_subcommand(
            description="Get a private token for your seat, to play in another client",
            game_description="An earlier campaign's id",
        ),
    ]


def _build_start(_variant: str) -> NewCampaign:
    """Builds the move that starts a campaign in which only the game master judges attempts."""
    return NewCampaign(house_rules=CampaignHouseRulesEdit(terms="owner"))


def _show_entry(context: ChatContext, game: Game[CampaignState], entry: Entry) -> Reply:
    """Shows an entry with its narration and advice, and with buttons for whatever play is waiting on."""
    embeds = []
    # The summary of a note already holds its text.
    if entry.note and entry.kind != "note":
        embeds.append({"description": escape(entry.note, _MAX_NARRATION_LENGTH)})
    if entry.advice:
        embeds.append({"description": escape(entry.advice, _MAX_ADVICE_LENGTH)})
    return build_message(escape(entry.summary), embeds=embeds, components=_build_public_buttons(context, game))


def _build_public_buttons(context: ChatContext, game: Game[CampaignState]) -> list[JsonObject]:
    """Builds rows of buttons for the moves that anybody may be waiting to make, and one button for all the rest."""
    offers = game.list_offers(_GAME_MASTER)
    buttons = []
    for move_id, style in _BUTTON_STYLES.items():
        for offer in _select_offers(move_id, offers, game.state):
            control = context.build_offer_control(Verb.FORM, game, offer)
            buttons.append(build_button(format_offer_label(offer), control, style))

    buttons = buttons[:_MAX_OFFER_BUTTONS]
    buttons.append(build_button("Act…", context.build_control(Verb.TURN_PAGE, game)))
    return build_button_rows(buttons)


def _select_offers(move_id: str, offers: Sequence[Offer], legion: CampaignState) -> list[Offer]:
    """Returns the offers of one move that get a button."""
    if move_id != "judge":
        return [offer for offer in offers if offer.id.partition(":")[0] == move_id]
    # Judging gets a single button, and only while an attempt has no terms.
    if all(attempt.terms for attempt in legion.attempts):
        return []
    return [offer for offer in offers if offer.id == "judge"]


def _build_quick_roll_subcommand(name: str, description: str, roll_class: type[_QuickRoll]) -> Subcommand:
    """Builds a subcommand that makes a roll outside any campaign."""

    async def roll(context: ChatContext) -> Reply:
        quick_roll = read(roll_class, context.interaction.read_options())
        text = quick_roll.roll_and_describe(derive_dice(context.interaction))
        return build_message(escape(text))

    options = define_all_options(roll_class)
    return Subcommand(name=name, description=description, run=roll, options=options, needs_a_game=False)


def _define_join_options() -> list[JsonObject]:
    options = [
        define_input_option(NewCharacter, "name", "Their name"),
        define_input_option(NewCharacter, "playbook", "Their playbook"),
    ]
    for action in ACTIONS:
        options.append(define_input_option(NewCharacter, f"actions.{action}", f"Their rating in {action.title()}"))
    return options


async def _join_campaign(context: ChatContext) -> Reply:
    """Adds a character, and gives the user a seat that plays it."""
    options = context.interaction.read_options()
    fields: dict[str, object] = {name: options[name] for name in ("name", "playbook") if name in options}
    fields["actions"] = {action: options[action] for action in ACTIONS if action in options}
    new_character = read(NewCharacter, fields)

    author = context.interaction.author
    command = add_seating(build_command(new_character), author.id, author.label)
    return await context.send_command(context.bot_caller, command)


async def _restore_seat(context: ChatContext) -> Reply:
    user_id = validate_as(_SeatOptions, context.interaction.read_options()).user
    await give_back(context.services, context.game, context.caller, user_id)
    return build_message(f"<@{user_id}> has a player's seat, and may `/blades join`.")


async def _show_table(context: ChatContext) -> Reply:
    game = context.game
    embed = build_table_embed(game)
    seats = await list_tokens(context.services, game.id)
    text = join_sentences("The table.", describe_waiting(game.state, seats))
    return build_message(text, embeds=[embed], components=_build_public_buttons(context, game))


async def _show_offers(context: ChatContext) -> Reply:
    return build_offers_page(context)
