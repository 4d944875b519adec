"""Declares /devils-dice and its subcommands, and builds the message that follows each play."""

from collections import defaultdict
from dataclasses import replace
from typing import cast

from api.discord.chat import ChatContext, ChatGame, Subcommand
from api.discord.commands.starting import ask_about_sequel, start_game
from api.discord.commands.story import COMMON_SUBCOMMANDS, NOTE
from api.discord.commands.tokens import build_token_subcommand
from api.discord.forms import NARRATION_INPUT, build_offer_form, build_offers_menu
from api.discord.wire.components import ButtonStyle, build_button, build_button_rows, format_offer_label
from api.discord.wire.control_ids import Verb
from api.discord.wire.interaction import InteractionType
from api.discord.wire.options import SECRET_OPTION, define_autocomplete_option, define_input_option, define_option
from api.discord.wire.replies import JsonObject, Reply, build_explanation, build_message, build_suggestions
from api.discord.wire.text import escape
from api.games.devils_dice.discord_sheet import EMBED_COLOUR, build_sheet_embed
from domain.core.access import ANYONE
from domain.core.game import Game
from domain.core.history.log import Entry
from domain.core.play.forms import get_form
from domain.core.play.inputs import get_input_fields
from domain.core.play.moves import Move
from domain.core.play.offers import Input, InputOption, Offer
from domain.core.text.wording import format_list, normalise_name
from domain.devils_dice.moves.ask_the_devil import AskTheDevil
from domain.devils_dice.moves.beginning import NewSession
from domain.devils_dice.rules import DEVILS_DICE
from domain.devils_dice.state import SessionState
from domain.oracles.catalogue import ORACLES
from domain.services.moves.oracles import OracleRequest
from domain.services.moves.tables import load_table_names
from domain.services.moves.undo import Redo
from domain.services.queries.games import load_entry
from schemas.devils_dice.session import SavedSession
from schemas.game_types import GameType
from schemas.requests.bodies import read

_MAX_OFFER_BUTTONS = 10
_DEFAULT_ORACLE = "mystery"
_REFUSAL_TEXTS = {
    "no-game": "You have no game in this channel yet. Begin one with /devils-dice start.",
    "stale-action": (
        "That button is from an earlier moment, and the game has moved on. /devils-dice sheet shows where it stands."
    ),
    "external-id-taken": "Your game has just begun. /devils-dice sheet shows it.",
    "unavailable": "The Devil has stepped out for a smoke. Your game is safe: try again in a moment.",
}


def _select_slash_moves() -> dict[str, type[Move[SessionState]]]:
    """Returns the moves that `/devils-dice move` can make, by id."""
    moves = {}
    for move_id, move_class in DEVILS_DICE.moves.items():
        if move_id in ("choice", "prologue"):
            # These answer an open question, whose options are shown as buttons.
            continue
        if move_class.spec.listed == "next" or move_id == "waive":
            moves[move_id] = move_class
    return moves


_SLASH_MOVES = _select_slash_moves()


def build_chat(game_type: GameType[SessionState]) -> ChatGame:
    """Builds /devils-dice, which keeps a session for each user in each channel."""
    return ChatGame(
        command="devils-dice",
        description="Kassandra King: Devil's Dice",
        game_type=game_type,
        noun="game",
        colour=EMBED_COLOUR,
        is_solo=True,
        overview_subcommand="sheet",
        subcommands=_list_subcommands(),
        build_start=_build_start,
        show_entry=_show_entry,
        refusal_texts=_REFUSAL_TEXTS,
    )


def _list_subcommands() -> list[Subcommand]:
    return [
        Subcommand(
            name="start",
            description="Sit down across from the Devil",
            run=_start_session,
            options=[define_input_option(NewSession, "prologue")],
        ),
        Subcommand(
            name="sequel",
            description="Take another case, with the same sheet and dossier",
            run=ask_about_sequel,
            is_private=True,
        ),
        Subcommand(name="sheet", description="Show your sheet and what you can do now", run=_show_sheet),
        Subcommand(name="move", description="Make a move", run=_make_move, options=_define_move_options()),
        Subcommand(
            name="ask",
            description="Ask the Devil for a yes or a no",
            run=_ask_the_devil,
            options=[define_input_option(AskTheDevil, "question"), define_input_option(AskTheDevil, "odds")],
        ),
        Subcommand(
            name="oracle",
            description="Roll on an oracle",
            run=_consult_oracle,
            options=[define_autocomplete_option("oracle", "Which one; a mystery by default"), SECRET_OPTION],
        ),
        NOTE,
        *COMMON_SUBCOMMANDS,
        Subcommand(name="redo", description="Put back what you undid, with the same dice", run=_redo),
        build_token_subcommand(
            description="Get a private token, to play this game in another client",
            game_description="An earlier game's id",
        ),
    ]


def _build_start(prologue: str) -> NewSession:
    if prologue == "guided":
        return NewSession(prologue="guided")
    return NewSession(prologue="rolled")


def _show_entry(context: ChatContext, game: Game[SessionState], entry: Entry) -> Reply:
    """Shows an entry above Kassandra's sheet, with controls for all that she may do next."""
    rows = _build_offer_rows(context, game)
    session = cast(SavedSession, context.chat.game_type.build_saved(game, context.caller))
    return build_message(escape(entry.summary), embeds=[build_sheet_embed(session, entry.advice)], components=rows)


def _build_offer_rows(context: ChatContext, game: Game[SessionState]) -> list[JsonObject]:
    """Builds buttons for the most pressing offers, a menu of the others, and a menu that opens any offer's form."""
    offers = game.list_offers(context.caller)
    buttons: list[JsonObject] = []
    other_offers = []
    for position, offer in enumerate(offers):
        is_first = position == 0
        deserves_button = is_first or not _is_seldom_used(offer)
        if deserves_button and len(buttons) < _MAX_OFFER_BUTTONS:
            control = context.build_offer_control(Verb.PLAY, game, offer)
            style = _choose_button_style(offer, is_first=is_first)
            buttons.append(build_button(format_offer_label(offer), control, style))
        else:
            other_offers.append(offer)

    rows = build_button_rows(buttons)
    rows += build_offers_menu(context, game, Verb.PLAY, "Something else…", other_offers)
    rows += build_offers_menu(context, game, Verb.FORM, "Add details or narration first…", offers)
    return rows


def _is_seldom_used(offer: Offer) -> bool:
    """Says whether an offer is the ending, or one of the methods of a move that has several."""
    return "method" in offer.body or offer.id == "ending"


def _choose_button_style(offer: Offer, *, is_first: bool) -> ButtonStyle:
    if offer.id == "devils-bargain":
        return ButtonStyle.DANGER
    if is_first:
        return ButtonStyle.PRIMARY
    return ButtonStyle.PLAIN


async def _start_session(context: ChatContext) -> Reply:
    options = context.interaction.read_options()
    if options.get("prologue") == "guided":
        return await start_game(context, variant="guided")
    return await start_game(context, variant="rolled")


async def _show_sheet(context: ChatContext) -> Reply:
    """Shows the latest play again, or the game's first entry if there has been none, without its advice."""
    game = context.game
    seq = 1
    if game.last_play:
        seq = game.last_play
    entry = await load_entry(context.services, game.id, ANYONE, seq)
    return _show_entry(context, game, replace(entry, advice=None))


async def _make_move(context: ChatContext) -> Reply:
    """Makes the move that the user picked, or opens its form if they left out an input that it requires."""
    options = context.interaction.read_options()
    move_id = normalise_name(options.pop("move", ""))
    if move_id not in _SLASH_MOVES:
        return build_explanation("Pick a move from the list.")
    move_class = _SLASH_MOVES[move_id]
    offer = context.find_offer(move_id)

    extra_names = [name for name in options if name not in get_input_fields(move_class)]
    if extra_names:
        return build_explanation(f"{move_class.spec.title} takes no {format_list(extra_names, 'or')}. Leave that out.")
    if offer is not None and any(field.required and field.name not in options for field in offer.inputs):
        return build_offer_form(context, offer, details={}, typed_values=options)
    return await context.play_move(read(move_class, options))


def _define_move_options() -> list[JsonObject]:
    """Defines the options of `/devils-dice move`: the move, its narration, and every input of every move."""
    move_choices = []
    inputs_by_name: dict[str, dict[str, Input]] = defaultdict(dict)
    for move_id, move_class in _SLASH_MOVES.items():
        title = move_class.spec.title
        move_choices.append(InputOption(value=move_id, label=title))
        for name, field in get_form(move_class).items():
            inputs_by_name[name][title] = field

    move_input = Input(name="move", label="Which move", type="choice", required=True, options=tuple(move_choices))
    options = [define_option(move_input), define_option(NARRATION_INPUT)]
    for inputs_by_title in inputs_by_name.values():
        options.append(_define_merged_option(inputs_by_title))
    return options


def _define_merged_option(inputs_by_title: dict[str, Input]) -> JsonObject:
    """Defines one option for the inputs that have the same name in several moves, given by each move's title.

    Discord has one list of options for the whole subcommand, so the description says which moves take this one.
    """
    inputs = list(inputs_by_title.values())
    choices: list[InputOption] = []
    for field in inputs:
        if field.options:
            choices.extend(field.options)
    distinct_choices = tuple(dict.fromkeys(choices))

    merged_input = replace(inputs[0], required=False, options=distinct_choices)
    move_titles = format_list(inputs_by_title, "or")
    return define_option(merged_input, f"{move_titles}: {merged_input.label}")


async def _ask_the_devil(context: ChatContext) -> Reply:
    return await context.play_move(read(AskTheDevil, context.interaction.read_options()))


async def _consult_oracle(context: ChatContext) -> Reply:
    """Rolls on an oracle, or suggests oracles if the user is still typing its name."""
    options = context.interaction.read_options()
    typed_name = options.get("oracle")
    if context.interaction.type == InteractionType.AUTOCOMPLETE:
        return await _suggest_oracles(context, typed_name)

    slug = _DEFAULT_ORACLE
    if typed_name:
        slug = str(normalise_name(typed_name))
    if options.get("secret"):
        return await context.play_move(OracleRequest(oracle=slug, secret=True))
    return await context.play_move(OracleRequest(oracle=slug))


async def _suggest_oracles(context: ChatContext, typed_name: object) -> Reply:
    """Suggests the built-in oracles and the game's own tables whose slugs contain what has been typed."""
    slugs = list(ORACLES)
    if context.has_game:
        slugs.extend(await load_table_names(context.services, context.game.id))
    if typed_name:
        fragment = str(normalise_name(typed_name))
        slugs = [slug for slug in slugs if fragment in slug]
    return build_suggestions(slugs)


async def _redo(context: ChatContext) -> Reply:
    return await context.play_move(Redo())
