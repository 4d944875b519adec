"""Erasing what one has written: a private menu, and then a preview to agree to, since it is for good."""

from collections.abc import Sequence

from api.discord.control_ids import ControlId
from api.discord.controls import DANGER, MOST_OPTIONS, button, menu_row, option_for, row
from api.discord.replies import Reply, escaped, message
from api.discord.seat import Seat
from domain.core.wording import counted, listed
from domain.journal.erasing.previewing import ErasurePreview
from domain.services import erasing
from domain.services.erasing import Erasure
from domain.services.play import Preconditions
from domain.services.reading import latest_words_of
from schemas.bodies import read

_EVERYTHING = "all"
_MOST_SHOWN = 8
_FOR_GOOD = "It cannot be undone. The dice stay, and so do the messages that are already in this channel."


async def erase(seat: Seat) -> Reply:
    seat.require_taken()
    own = await latest_words_of(seat.services, seat.game, seat.caller, MOST_OPTIONS - 1)
    options = [option_for(" ".join(words.split()), f":{seq}", f"Entry {seq}") for seq, words in own]
    menu = menu_row(
        seat.control("erase", seat.game), "Pick…", [*options, option_for("Everything I wrote", f":{_EVERYTHING}")]
    )
    return message("What do you want erased?", private=True, components=menu)


async def ask_if_sure(seat: Seat, control: ControlId) -> Reply:
    seat.require_taken()
    preview = await erasing.preview(seat.services, seat.game.id, seat.caller, _read_erasure(seat, control))
    is_everything = control.action == _EVERYTHING
    if not (preview.texts or is_everything):
        nothing = f"Entry {control.action} has none of your words. The dice and what they did cannot be erased."
        return message(nothing, replacing=True, components=[])
    what = "every word that you have written in this game" if is_everything else f"the words of entry {control.action}"
    lines = [f"Erase {what}?", *_tell_preview(preview), _FOR_GOOD]
    buttons = row(
        button("Yes, erase it", control._replace(verb="sure"), DANGER), button("No", seat.control("stay", seat.game))
    )
    return message("\n".join(map(escaped, lines)), replacing=True, components=[buttons])


async def erase_for_good(seat: Seat, control: ControlId) -> Reply:
    seat.require_taken()
    once = Preconditions(seat.interaction.id or None)
    played = await erasing.erase(seat.services, seat.game.id, seat.caller, _read_erasure(seat, control), once)
    return message(escaped(played.entry.summary), replacing=True, components=[])


def _read_erasure(seat: Seat, control: ControlId) -> Erasure:
    if control.action.isdecimal():
        return read(Erasure, {"entries": [int(control.action)]})
    return read(Erasure, {"actor": seat.caller.id})


def _tell_preview(preview: ErasurePreview) -> list[str]:
    lines = [f"• “{' '.join(text.split())}”" for text in preview.texts[:_MOST_SHOWN]]
    if len(preview.texts) > _MOST_SHOWN:
        lines.append(f"• and {len(preview.texts) - _MOST_SHOWN} more")
    if preview.entries:
        lines.append(f"That changes {counted(len(preview.entries), 'entry', 'entries')}.")
    if preview.cards:
        lines.append(f"It removes {_name_some('card', 'cards', preview.cards)}.")
    still_in = [
        _name_some("entry", "entries", preview.still_in.entries),
        _name_some("card", "cards", preview.still_in.cards),
    ]
    if any(still_in):
        lines.append(f"The same words would still be in {listed(filter(None, still_in))}.")
    return lines


def _name_some(one: str, many: str, numbers: Sequence[int]) -> str:
    """Returns words such as `entries 3 and 7`, or nothing if there are no numbers."""
    if not numbers:
        return ""
    names = [str(number) for number in numbers[:_MOST_SHOWN]]
    if len(numbers) > _MOST_SHOWN:
        names.append(f"{len(numbers) - _MOST_SHOWN} more")
    return f"{one if len(numbers) == 1 else many} {listed(names)}"
