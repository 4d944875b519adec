"""Finds the action that makes an undone play again, along with the values that the play was sent with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.core.game import Game
from domain.core.history.erasure import is_stand_in
from domain.core.history.log import Entry
from domain.core.play.offers import Input, Offer


@dataclass(frozen=True)
class Again:
    """This names an action that makes the same play again, and gives the values to fill its form with."""

    action: str
    """Take the action with this id from your `next`. It is `oracle` for an oracle, and `dice` for a dice expression."""
    values: dict[str, Any]
    """Fill in the action's inputs with these values, by name. Null means that an input which now has a default was left
    empty."""


def find_again(entry: Entry, game: Game[Any], offers: Sequence[Offer]) -> Again | None:
    """Finds the action that repeats an undone play, or None if none does.

    `entry` is the play as its own author sees it, and `offers` are the actions that are open to them.
    """
    move = game.rules.plays.get(entry.move_id)
    if move is None:
        return None
    if move.repeats_only_in_place and game.redo_seq != entry.seq:
        return None
    request = move.adapt_for_replay(entry.request, game.state)
    if request is None:
        return None

    for offer in _list_offers_of_move(offers, entry.move_id):
        if not _matches_fixed_values(offer, request):
            continue
        values = _fill_in_form(offer, request)
        if values is not None:
            return Again(action=offer.id, values=values)
    return None


def _list_offers_of_move(offers: Sequence[Offer], move_id: str) -> list[Offer]:
    """Lists one move's offers. An offer with a qualifier is made for one case, so it comes before the general one."""
    qualified = [offer for offer in offers if offer.id.startswith(f"{move_id}:")]
    general = [offer for offer in offers if offer.id == move_id]
    return qualified + general


def _matches_fixed_values(offer: Offer, request: Mapping[str, object]) -> bool:
    """Says whether the request has the values that an offer's body fixes, such as its method or its attempt."""
    changeable_names = {"for_seq"}
    for field in offer.inputs:
        outer_name, _, _ = field.name.partition(".")
        changeable_names.add(outer_name)
    return all(request.get(name) == value for name, value in offer.body.items() if name not in changeable_names)


def _fill_in_form(offer: Offer, request: Mapping[str, object]) -> dict[str, object] | None:
    """Fills in an offer's inputs from a request.

    Returns None if a required choice, such as the soldier who rolled, is no longer on offer.
    """
    values: dict[str, object] = {}
    for field in offer.inputs:
        sent_value = _look_up(request, field.name)
        if sent_value is None:
            if field.default:
                values[field.name] = None
            continue

        sent_items = sent_value if isinstance(sent_value, list) else [sent_value]
        usable_items = [item for item in sent_items if _may_be_sent_again(field, item)]
        if field.required and field.options and usable_items != sent_items:
            return None

        if field.multiple:
            values[field.name] = usable_items
        elif usable_items and isinstance(sent_value, list):
            # A form takes a list of texts as the lines of one field.
            values[field.name] = "\n".join(str(item) for item in usable_items)
        elif usable_items:
            values[field.name] = sent_value
    return values


def _look_up(request: Mapping[str, object], name: str) -> object:
    """Returns what was sent for an input. A dotted name leads into a nested object, or into each item of a list."""
    outer_name, _, inner_name = name.partition(".")
    value = request.get(outer_name)
    if not inner_name:
        return value
    if isinstance(value, list):
        return [_look_up(item, inner_name) for item in value if isinstance(item, dict)]
    if isinstance(value, dict):
        return _look_up(value, inner_name)
    return None


def _may_be_sent_again(field: Input, value: object) -> bool:
    """Says whether a value is still one of an input's options or, if it has none, whether the value is not erased."""
    if field.options:
        return any(option.value == value for option in field.options)
    if isinstance(value, str):
        return not is_stand_in(value)
    return True
