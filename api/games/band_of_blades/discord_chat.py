"""The subcommands of /blades, and what the whole channel sees of a campaign."""

from typing import Annotated, Any

from pydantic import Field

from api.discord.any_dice import dice_of
from api.discord.controls import PLAIN, PRIMARY, Control, button, button_rows, label_of
from api.discord.forms import page_of_offers
from api.discord.options import USER, options_for, text_option
from api.discord.replies import Reply, escaped, message
from api.discord.seat import ChatGame, Seat, Subcommand
from api.discord.starting import start, token
from api.discord.story import STORY, WHISPER
from api.games.band_of_blades.discord_table import table_of
from domain.band_of_blades.legion.soldier import ACTIONS
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.characters import NewCharacter
from domain.band_of_blades.moves.settings import CampaignHouseRulesEdit, NewCampaign
from domain.band_of_blades.quick_rolls import QuickAction, QuickFortune, QuickResistance
from domain.core.access import Caller
from domain.core.game import Game
from domain.core.log import Entry
from domain.services.commands import command_of
from domain.services.seats import give_back, seating
from schemas.bodies import read
from schemas.fields import Body
from schemas.game_types import GameType
from schemas.jsontext import validated

_ANSWERS = ("judge", "roll", "resist", "use-armor", "suffer")
_ASIDES = ("offer-bargain", "join", "protect")
_MOST_BUTTONS = 14
_EVERYONE = Caller("table", "owner")
"""The game master may act for anyone, so their `next` holds everybody's."""


class _Person(Body):
    user: Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]


def _show(seat: Seat, game: Game[CampaignState], entry: Entry) -> Reply:
    narration = entry.note if entry.note and entry.kind != "note" else None
    embeds = [{"description": escaped(narration, 4096)}] if narration else []
    if entry.advice:
        embeds.append({"description": escaped(entry.advice, 1024)})
    return message(escaped(entry.summary), embeds=embeds, components=_what_waits(seat, game))


def _what_waits(seat: Seat, game: Game[CampaignState]) -> list[Control]:
    is_judged, offers = all(each.terms for each in game.state.attempts), game.offers(_EVERYONE)
    buttons = [
        button(label_of(each), seat.control("form", game, each), PRIMARY if name in _ANSWERS else PLAIN)
        for name in (*_ANSWERS, *_ASIDES)
        for each in offers
        if each.id.partition(":")[0] == name and (name != "judge" or (each.id == name and not is_judged))
    ]
    return button_rows([*buttons[:_MOST_BUTTONS], button("Act…", seat.control("page", game))])


def _quick(name: str, description: str, roll: type[QuickAction | QuickResistance | QuickFortune]) -> Subcommand:
    async def run(seat: Seat) -> Reply:
        asked: Any = read(roll, seat.interaction.options)
        return message(escaped(asked.told(dice_of(seat.interaction))))

    return Subcommand(name, description, run, options_for(roll), needs_a_game=False)


async def _join(seat: Seat) -> Reply:
    options, author = seat.interaction.options, seat.interaction.author
    sheet = {name: options[name] for name in ("name", "playbook") if name in options}
    adding = read(NewCharacter, sheet | {"actions": {name: options[name] for name in ACTIONS if name in options}})
    return await seat.send(seat.bot, seating(command_of(adding), author.id, author.label))


async def _seat(master: Seat) -> Reply:
    person = validated(_Person, master.interaction.options).user
    await give_back(master.services, master.game, master.caller, person)
    return message(f"<@{person}> has a player's seat, and may `/blades join`.")


async def _table(seat: Seat) -> Reply:
    return message("The table.", embeds=[table_of(seat.game)], components=_what_waits(seat, seat.game))


async def _act(seat: Seat) -> Reply:
    return page_of_offers(seat)


def build_chat(game_type: GameType[CampaignState]) -> ChatGame:
    """Builds /blades, which makes quick rolls and keeps a campaign for each channel."""
    return ChatGame(
        command="blades",
        description="Band of Blades: quick rolls, and a campaign in this channel",
        game_type=game_type,
        noun="campaign",
        is_solo=False,
        overview="act",
        subcommands=(
            _quick("roll", "An action roll, with its working", QuickAction),
            _quick("resist", "A resistance roll, and its cost in stress", QuickResistance),
            _quick("fortune", "A fortune roll", QuickFortune),
            Subcommand("start", "Begin a campaign in this channel, as its game master", start),
            Subcommand(
                "join",
                "Add your character to this channel's campaign",
                _join,
                options_for(
                    NewCharacter,
                    name="Their name",
                    playbook="Their playbook",
                    **{f"actions.{action}": f"Their rating in {action.title()}" for action in ACTIONS},
                ),
            ),
            Subcommand(
                "seat",
                "Give someone their seat back; the game master only",
                _seat,
                [text_option("user", "Who", type=USER, required=True)],
            ),
            Subcommand("table", "Show the soldiers, clocks, attempts and consequences", _table),
            Subcommand("act", "See what you can do now", _act, is_private=True),
            WHISPER,
            *STORY,
            Subcommand(
                "token",
                "Get a private token for your seat, to play in another client",
                token,
                [text_option("game", "An earlier campaign's id", 64)],
                is_private=True,
            ),
        ),
        new_game=lambda _: NewCampaign(house_rules=CampaignHouseRulesEdit(terms="owner")),
        show=_show,
        in_a_chat={
            "no-game": "This channel has no campaign yet. Begin one with /blades start.",
            "no-seat": "You have no seat in this campaign. Take one with /blades join.",
            "unseated": "The game master has taken your seat away. They can give it back: /blades seat.",
            "stale-action": "That is from an earlier moment, and the campaign has moved on. /blades act shows what "
            "you can do now.",
            "external-id-taken": "A campaign has just begun here. /blades table shows it.",
        },
    )
