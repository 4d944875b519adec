"""What a caller may do that `next` never lists."""

from dataclasses import replace
from typing import Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.game import Game
from domain.core.offers import Input, Offer, choice_input, integer_input
from domain.journal.excerpts import latest_passages
from domain.oracles.catalogue import ORACLES
from domain.ports import UnitOfWork
from domain.services.notes import latest_play
from schemas.catalogue import COMMANDS, Listing
from schemas.presenting import type_of
from schemas.short.forms import inputs_of

_NAMES = (
    "note", "narrate", "rewrite", "oracle", "add-card", "edit-card", "draw-card", "edit-contract", "undo", "redo",
    "reveal", "waive", "edit-character", "remove-character", "edit-clock", "remove-clock", "edit-consequence",
    "edit-tracks",
)  # fmt: skip
_NARRATE = "Tells what came after a play, as a note of its own. It replaces nothing."
ACTIONS = {
    noun: each | {"narrate": replace(each["note"], name="narrate", title="Tell what came after", description=_NARRATE)}
    for noun, each in COMMANDS.items()
}
_LISTINGS = {noun: [each[name] for name in _NAMES if name in each] for noun, each in ACTIONS.items()}
_LEFT_OUT = {"narrate": ("chapter", "follows"), "rewrite": ("follows", "secret", "to")}
_WHEN_FULL = ("undo", "redo", "reveal", "remove-character", "remove-clock")
_IDS = range(1, limits.LARGEST_ID + 1)


def also_for(game: Game[Any], caller: Caller) -> list[Listing]:
    rules, takes, has_room = game.house_rules, type_of(game).takes, game.has_room_for()
    return [
        each
        for each in (_LISTINGS[game.rules.kind] if caller.role != "spectator" else ())
        if each.role in ("player", caller.role)
        and (has_room or each.name in _WHEN_FULL)
        and all(rules.allows(caller, key) for key in each.governed_by)
        and _has_something_to_work_on(game, each)
        and takes(game.state, each.name)
    ]


def offer_of(listing: Listing, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Offer:
    """Its first input is what its path would name, if it has one."""
    body: Any = listing.body
    fields = inputs_of(body) if body else ()
    is_a_players_card = listing.name.endswith("-card") and caller.role != "owner"
    left_out = ("for_seq", *_LEFT_OUT.get(listing.name, ()), *(["secret"] if is_a_players_card else []))
    shown = sorted(
        (each for each in fields if each.name not in left_out), key=lambda each: each.name in ("secret", "to")
    )
    if listing.name == "narrate":
        latest = latest_play(uow, game, caller)
        shown.insert(0, integer_input("seq", "The entry that it follows", _IDS, required=not latest, default=latest))
    elif listing.target:
        shown.insert(0, _target(listing, uow, game, caller))
    return Offer(listing.name, listing.title, inputs=tuple(shown))


def _has_something_to_work_on(game: Game[Any], listing: Listing) -> bool:
    match listing.name:
        case "undo":
            return game.last_play is not None
        case "redo":
            return game.redo_seq is not None
        case "narrate" | "rewrite":
            return game.version > 1
        case "oracle":
            return not game.rules.is_over(game.state)
        case "edit-card" | "draw-card":
            return game.last_card > 0
    return not listing.target or bool(_things(game, listing))


def _things(game: Game[Any], listing: Listing) -> Any:
    return getattr(game.state, f"{listing.name.partition('-')[2]}s")


def _target(listing: Listing, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Input:
    match listing.name:
        case "rewrite":
            passages = (each.passage for each in latest_passages(uow, game, caller))
            mine = (
                each for each in passages if not each.erased and (caller.role == "owner" or each.actor.id == caller.id)
            )
            latest = next((each.seq for each in mine), None)
            return integer_input("seq", "The note, or the play", _IDS, required=True, default=latest)
        case "oracle":
            own = dict.fromkeys(uow.tables.sizes(game.id), "This game's own table")
            built_in = {slug: f"{each.name} ({each.description})" for slug, each in ORACLES.items()}
            return choice_input("oracle", "Oracle", built_in | own, required=True)
        case "edit-card":
            return integer_input("card", "The card's id", _IDS, required=True)
    noun = listing.name.partition("-")[2]
    labels = {
        each.id: getattr(each, "name", None) or getattr(each, "task", f"No. {each.id}")
        for each in _things(game, listing)
    }
    return choice_input(noun, noun.title(), labels, required=True)
