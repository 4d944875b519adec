"""The `erase` subcommand. The user picks from a private menu and then agrees to a preview, as it cannot be undone."""

from collections.abc import Sequence
from dataclasses import replace

from api.discord.chat import ChatContext, Subcommand
from api.discord.wire.components import ButtonStyle, build_button, build_button_rows, build_menu_rows
from api.discord.wire.control_ids import ControlId, Verb
from api.discord.wire.fields import MAX_MENU_OPTIONS, build_menu_option
from api.discord.wire.replies import Reply, build_message, build_update
from api.discord.wire.text import collapse_whitespace, escape
from domain.core.text.wording import format_count, format_list
from domain.journal.erasing.previewing import ErasurePreview
from domain.services.erasure import requesting
from domain.services.erasure.requesting import Erasure
from domain.services.queries.reading import list_latest_words
from schemas.requests.bodies import read

_EVERYTHING = "all"
"""The action that erases all of the user's words. Any other action is the seq of one entry."""
_MAX_LISTED = 8
_WARNING = "It cannot be undone. The dice stay, and so do the messages that are already in this channel."


async def _show_erasure_menu(context: ChatContext) -> Reply:
    """Offers the user's latest texts to erase, and then all of them at once."""
    context.require_seat()
    latest_texts = await list_latest_words(context.services, context.game, context.caller, MAX_MENU_OPTIONS - 1)
    # The value of an option is a moment, which is empty here, and an action.
    options = []
    for seq, text in latest_texts:
        options.append(build_menu_option(collapse_whitespace(text), f":{seq}", f"Entry {seq}"))
    options.append(build_menu_option("Everything I wrote", f":{_EVERYTHING}"))

    rows = build_menu_rows(context.build_control(Verb.PREVIEW_ERASURE, context.game), "Pick…", options)
    return build_message("What do you want erased?", private=True, components=rows)


async def preview_erasure(context: ChatContext, control: ControlId) -> Reply:
    """Replaces the menu with an account of what would be erased, and asks whether to go on."""
    context.require_seat()
    erasure = _build_erasure(context, control)
    preview = await requesting.preview(context.services, context.game.id, context.caller, erasure)
    if control.action == _EVERYTHING:
        question = "Erase every word that you have written in this game?"
    elif preview.texts:
        question = f"Erase the words of entry {control.action}?"
    else:
        explanation = f"Entry {control.action} has none of your words. The dice and what they did cannot be erased."
        return build_update(explanation, components=[])

    lines = [question, *_describe_preview(preview), _WARNING]
    content = "\n".join(escape(line) for line in lines)
    buttons = [
        build_button("Yes, erase it", replace(control, verb=Verb.CONFIRM_ERASURE), ButtonStyle.DANGER),
        build_button("No", context.build_control(Verb.CANCEL, context.game)),
    ]
    return build_update(content, components=build_button_rows(buttons))


async def confirm_erasure(context: ChatContext, control: ControlId) -> Reply:
    """Carries the erasure out, and replaces the question with what was done."""
    context.require_seat()
    erasure = _build_erasure(context, control)
    played = await requesting.erase(context.services, context.game.id, context.caller, erasure, context.preconditions)
    return build_update(escape(played.entry.summary), components=[])


def _build_erasure(context: ChatContext, control: ControlId) -> Erasure:
    if control.action.isdecimal():
        return read(Erasure, {"entries": [int(control.action)]})
    return read(Erasure, {"actor": context.caller.id})


def _describe_preview(preview: ErasurePreview) -> list[str]:
    """Returns lines that say what an erasure would take, and where the same words would stay."""
    lines = [f"• “{collapse_whitespace(text)}”" for text in preview.texts[:_MAX_LISTED]]
    if len(preview.texts) > _MAX_LISTED:
        lines.append(f"• and {len(preview.texts) - _MAX_LISTED} more")
    if preview.entries:
        changed_entries = format_count(len(preview.entries), "entry", "entries")
        lines.append(f"That changes {changed_entries}.")
    if preview.cards:
        removed_cards = _format_numbered("card", "cards", preview.cards)
        lines.append(f"It removes {removed_cards}.")

    other_places = []
    if preview.still_in.entries:
        other_places.append(_format_numbered("entry", "entries", preview.still_in.entries))
    if preview.still_in.cards:
        other_places.append(_format_numbered("card", "cards", preview.still_in.cards))
    if other_places:
        lines.append(f"The same words would still be in {format_list(other_places)}.")
    return lines


def _format_numbered(singular: str, plural: str, numbers: Sequence[int]) -> str:
    """Returns words such as "entry 3" or "entries 3 and 7"."""
    if len(numbers) == 1:
        return f"{singular} {numbers[0]}"
    items = [str(number) for number in numbers[:_MAX_LISTED]]
    if len(numbers) > _MAX_LISTED:
        items.append(f"{len(numbers) - _MAX_LISTED} more")
    return f"{plural} {format_list(items)}"


ERASE = Subcommand(
    name="erase", description="Erase something that you wrote, for good", run=_show_erasure_menu, is_private=True
)
