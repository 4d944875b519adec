"""Finding the action that makes an undone play again, with the values that it was sent with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.core.erasure import is_stand_in
from domain.core.game import Game
from domain.core.log import Entry
from domain.core.offers import Input, Offer


@dataclass(frozen=True)
class Again:
    """An action that makes the same play again, and what to fill its form with."""

    action: str
    """The id of an action in your `next`, or else `oracle` or `dice`."""
    values: dict[str, Any]
    """By the name of each input. Null means that an input which now has a default was left empty."""


def find_again(entry: Entry, game: Game[Any], offers: Sequence[Offer]) -> Again | None:
    """Takes an entry as its own author sees it, and the actions that are open to them."""
    move = game.rules.plays.get(entry.move_id)
    if move is None or (move.repeats_only_in_place and game.redo_seq != entry.seq):
        return None
    request = move.recall(entry.request, game.state)
    if request is None:
        return None
    same_move = [offer for offer in offers if offer.id.partition(":")[0] == entry.move_id]
    # An action with a qualifier is made for one case, so it is tried before the general one.
    for offer in sorted(same_move, key=lambda each: ":" not in each.id):
        values = _fill_in(offer, request) if _settles_the_same(offer, request) else None
        if values is not None:
            return Again(offer.id, values)
    return None


def _settles_the_same(offer: Offer, request: Mapping[str, Any]) -> bool:
    """Says whether what the action's body settles, such as its method or its attempt, is what was sent."""
    open_names = {"for_seq", *(field.name.partition(".")[0] for field in offer.inputs)}
    return all(request.get(name) == value for name, value in offer.body.items() if name not in open_names)


def _fill_in(offer: Offer, request: Mapping[str, Any]) -> dict[str, Any] | None:
    """Returns None if a required choice, such as the soldier who rolled, is no longer on offer."""
    values: dict[str, Any] = {}
    for field in offer.inputs:
        sent = _look_up(request, field.name)
        if sent is None:
            if field.default:
                values[field.name] = None
            continue
        items = sent if isinstance(sent, list) else [sent]
        kept = [item for item in items if _may_be_sent_again(field, item)]
        if field.required and field.options and kept != items:
            return None
        if field.multiple:
            values[field.name] = kept
        elif kept and isinstance(sent, list):
            values[field.name] = "\n".join(map(str, kept))
        elif kept:
            values[field.name] = sent
    return values


def _look_up(request: Mapping[str, Any], name: str) -> Any:
    """A dotted name leads into a part of the request, or into each item of a list."""
    outer, _, inner = name.partition(".")
    value = request.get(outer)
    if not inner:
        return value
    if isinstance(value, list):
        return [_look_up(item, inner) for item in value if isinstance(item, dict)]
    return _look_up(value, inner) if isinstance(value, dict) else None


def _may_be_sent_again(field: Input, value: Any) -> bool:
    if field.options:
        return any(option.value == value for option in field.options)
    return not (isinstance(value, str) and is_stand_in(value))
