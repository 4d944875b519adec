"""Erasing what one has written: a private menu, and then a question, since it is for good."""

from api.discord.control_ids import ControlId
from api.discord.controls import DANGER, MOST_OPTIONS, button, menu_row, option_for, row
from api.discord.replies import Reply, escaped, message
from api.discord.seat import Seat
from domain.services import erasing
from domain.services.erasing import Erasure
from domain.services.play import Preconditions
from domain.services.reading import latest_words_of
from schemas.bodies import read

_EVERYTHING = "all"
_FOR_GOOD = "It cannot be undone. The dice stay, and so do the messages that are already in this channel."


async def erase(seat: Seat) -> Reply:
    seat.require_taken()
    own = await latest_words_of(seat.services, seat.game, seat.caller, MOST_OPTIONS - 1)
    options = [option_for(" ".join(words.split()), f":{seq}", f"Entry {seq}") for seq, words in own]
    menu = menu_row(
        seat.control("erase", seat.game), "Pick…", [*options, option_for("Everything I wrote", f":{_EVERYTHING}")]
    )
    return message("What do you want erased?", private=True, components=menu)


def ask_if_sure(seat: Seat, control: ControlId) -> Reply:
    what = (
        "every word that you have written in this game"
        if control.action == _EVERYTHING
        else f"the words of entry {control.action}"
    )
    buttons = row(
        button("Yes, erase it", control._replace(verb="sure"), DANGER), button("No", seat.control("stay", seat.game))
    )
    return message(escaped(f"Erase {what}? {_FOR_GOOD}"), replacing=True, components=[buttons])


async def erase_for_good(seat: Seat, control: ControlId) -> Reply:
    seat.require_taken()
    wanted = {"entries": [int(control.action)]} if control.action.isdecimal() else {"actor": seat.caller.id}
    once = Preconditions(seat.interaction.id or None)
    played = await erasing.erase(seat.services, seat.game.id, seat.caller, read(Erasure, wanted), once)
    return message(escaped(played.entry.summary), replacing=True, components=[])
