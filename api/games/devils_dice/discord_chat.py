"""The subcommands of /devils-dice, and how a session is shown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from api.discord import story
from api.discord.controls import DANGER, PLAIN, PRIMARY, button, button_rows, label_of
from api.discord.forms import NARRATION, form_for, offers_menu
from api.discord.interaction import Asked
from api.discord.options import IN_SECRET, Definition, option_of, options_for, text_option
from api.discord.replies import Reply, escaped, explanation, message, suggestions
from api.discord.seat import ChatGame, Seat, Subcommand
from api.discord.starting import start, token
from api.discord.story import STORY
from api.games.devils_dice.discord_sheet import sheet_of
from domain.core.access import ANYONE
from domain.core.forms import form_of
from domain.core.game import Game
from domain.core.inputs import fields_of
from domain.core.log import Entry
from domain.core.offers import Input, Offer
from domain.core.wording import canonical, listed
from domain.devils_dice.moves.beginning import NewSession
from domain.devils_dice.moves.devil import AskTheDevil
from domain.devils_dice.rules import DEVILS_DICE
from domain.devils_dice.state import SessionState
from domain.oracles.catalogue import ORACLES
from domain.services.games import entry_of
from domain.services.oracles import OracleRequest
from domain.services.tables import names_of
from domain.services.undo import Redo
from schemas.bodies import read
from schemas.devils_dice.session import SavedSession
from schemas.game_types import GameType

_MOST_BUTTONS = 10
_MOVES = {
    slug: move
    for slug, move in DEVILS_DICE.moves.items()
    if (move.spec.listed == "next" or slug == "waive") and slug not in ("choice", "prologue")
}


def _show(seat: Seat, game: Game[SessionState], entry: Entry) -> Reply:
    offers = game.offers(seat.caller)
    pressing = [each for place, each in enumerate(offers) if not place or not _is_an_aside(each)][:_MOST_BUTTONS]
    rows = [
        *button_rows(
            [button(label_of(each), seat.control("do", game, each), _style(each, offers)) for each in pressing]
        ),
        *offers_menu(seat, game, "do", "Something else…", [each for each in offers if each not in pressing]),
        *offers_menu(seat, game, "form", "Add details or narration first…", offers),
    ]
    session = cast(SavedSession, seat.chat.game_type.build_saved(game, seat.caller))
    return message(escaped(entry.summary), embeds=[sheet_of(session, entry.advice)], components=rows)


def _is_an_aside(offer: Offer) -> bool:
    return "method" in offer.body or offer.id == "ending"


def _style(offer: Offer, offers: Sequence[Offer]) -> int:
    return DANGER if offer.id == "devils-bargain" else PRIMARY if offer is offers[0] else PLAIN


async def _start(seat: Seat) -> Reply:
    return await start(seat, "guided" if seat.interaction.options.get("prologue") == "guided" else "rolled")


async def _sheet(seat: Seat) -> Reply:
    latest = await entry_of(seat.services, seat.game.id, ANYONE, seat.game.last_play or 1)
    return _show(seat, seat.game, replace(latest, advice=None))


async def _move(seat: Seat) -> Reply:
    options = seat.interaction.options
    slug = canonical(options.pop("move", ""))
    if slug not in _MOVES:
        return explanation("Pick a move from the list.")
    move, offer = _MOVES[slug], next((each for each in seat.offers if each.id == slug), None)
    if spare := [name for name in options if name not in fields_of(move)]:
        return explanation(f"{move.spec.title} takes no {listed(spare, 'or')}. Leave that out.")
    if offer and any(each.required and each.name not in options for each in offer.inputs):
        return form_for(seat, offer, {}, options)
    return await seat.play(read(move, options))


def _move_options() -> Iterator[Definition]:
    """Discord has one list for the subcommand, so each input says which moves take it."""
    choices = [{"name": move.spec.title, "value": slug} for slug, move in _MOVES.items()]
    yield text_option("move", "Which move", required=True, choices=choices)
    yield option_of(NARRATION)
    takers: dict[str, dict[str, Input]] = defaultdict(dict)
    for move in _MOVES.values():
        for name, field in form_of(move).items():
            takers[name][move.spec.title] = field
    for by_move in takers.values():
        field, *_ = by_move.values()
        values = tuple(dict.fromkeys(option for each in by_move.values() for option in each.options or ()))
        yield option_of(
            replace(field, required=False, options=values or None), f"{listed(by_move, 'or')}: {field.label}"
        )


async def _ask(seat: Seat) -> Reply:
    return await seat.play(read(AskTheDevil, seat.interaction.options))


async def _oracle(seat: Seat) -> Reply:
    typed = seat.interaction.options.get("oracle")
    if seat.interaction.type != Asked.AUTOCOMPLETE:
        return await seat.play(
            OracleRequest(
                oracle=str(canonical(typed or "mystery")), secret=bool(seat.interaction.options.get("secret")) or None
            )
        )
    own = await names_of(seat.services, seat.game.id) if seat.found.game else {}
    return suggestions([slug for slug in [*ORACLES, *own] if str(canonical(typed or "")) in slug])


async def _redo(seat: Seat) -> Reply:
    return await seat.play(Redo())


def build_chat(game_type: GameType[SessionState]) -> ChatGame:
    """Builds /devils-dice, which keeps a session for each user in each channel."""
    return ChatGame(
        command="devils-dice",
        description="Kassandra King: Devil's Dice",
        game_type=game_type,
        noun="game",
        is_solo=True,
        overview="sheet",
        subcommands=(
            Subcommand("start", "Sit down across from the Devil", _start, options_for(NewSession, prologue="")),
            Subcommand("sheet", "Show your sheet and what you can do now", _sheet),
            Subcommand("move", "Make a move", _move, list(_move_options())),
            Subcommand("ask", "Ask the Devil for a yes or a no", _ask, options_for(AskTheDevil, question="", odds="")),
            Subcommand(
                "oracle",
                "Roll on an oracle",
                _oracle,
                [text_option("oracle", "Which one; a mystery by default", autocomplete=True), IN_SECRET],
            ),
            story.NOTE,
            *STORY,
            Subcommand("redo", "Put back what you undid, with the same dice", _redo),
            Subcommand(
                "token",
                "Get a private token, to play this game in another client",
                token,
                [text_option("game", "An earlier game's id", 64)],
                is_private=True,
            ),
        ),
        new_game=lambda prologue: NewSession(prologue="guided" if prologue == "guided" else "rolled"),
        show=_show,
        in_a_chat={
            "no-game": "You have no game in this channel yet. Begin one with /devils-dice start.",
            "stale-action": "That button is from an earlier moment, and the game has moved on. /devils-dice sheet "
            "shows where it stands.",
            "external-id-taken": "Your game has just begun. /devils-dice sheet shows it.",
        },
    )
