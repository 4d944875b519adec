"""From an action's id to what it is, and to its command."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from domain.core.access import Caller, require_role
from domain.core.errors import Refused, game_full
from domain.core.game import Game
from domain.core.odds import odds_of
from domain.core.offers import Input, Offer
from domain.core.wording import clip, listed, sentences
from domain.ports import UnitOfWork
from domain.services.play import Command
from schemas.catalogue import Listing
from schemas.commands import MaybeSecret
from schemas.fields import canonical
from schemas.jsontext import fault_at, faults_of, invalid
from schemas.short.also import ACTIONS, also_for, offer_of
from schemas.short.answers import Explained, sparse
from schemas.short.forms import body_from, inputs_of
from schemas.short.requests import Act


def explained(uow: UnitOfWork, game: Game[Any], caller: Caller, action: str) -> Explained:
    listing, offer = _looked_up(uow, game, caller, action)
    answer: Explained = sparse(
        {
            "id": offer.id,
            "label": offer.label,
            "description": " ".join(listing.explanation.split()),
            "inputs": [_input_shown(each) for each in offer.inputs],
            "pool": offer.pool,
            "odds": None if offer.pool is None else odds_of(offer.pool),
            "warning": offer.warning,
        }
    )
    return answer


def command_for(uow: UnitOfWork, game: Game[Any], caller: Caller, action: str, act: Act) -> Command[Any]:
    listing, offer = _looked_up(uow, game, caller, action)
    if act.dice and act.dice.by_sides():
        game.house_rules.require(caller, "entered_dice")
    beside = act.given(but=("inputs", "version"))
    for name in beside.keys() - getattr(listing.body, "model_fields", {}).keys():
        instead = "Its words go in “inputs”, as “text”" if name == "note" and listing.body else "Leave it out"
        raise invalid([fault_at((name,), f"does not go with “{offer.id}”. {instead}")])
    fields = body_from(offer.inputs, act.inputs or {}, offer.body, keeps_nulls=listing.method == "PATCH")
    if listing.name == "narrate":
        fields["follows"] = fields.pop("seq", offer.inputs[0].default)
    try:
        return listing.read(fields | beside) if not listing.target else _aimed(listing, offer, fields | beside)
    except ValidationError as error:
        raise invalid(faults_of({**each, "loc": _in_inputs(each["loc"])} for each in error.errors())) from None


def _aimed(listing: Listing, offer: Offer, fields: dict[str, Any]) -> Command[Any]:
    named = offer.inputs[0]
    target = fields.pop(named.name, named.default)
    if named.type == "integer" and not (type(target) is int and (named.min or 0) <= target <= (named.max or 0)):
        raise invalid([fault_at(("inputs", named.name), "must be an id: a whole number from 1")])
    return listing.read(fields, target)


def _in_inputs(location: tuple[str | int, ...]) -> tuple[str | int, ...]:
    name = ".".join(step for step in location if isinstance(step, str))
    return ("inputs", name) if name else ("inputs",)


def _looked_up(uow: UnitOfWork, game: Game[Any], caller: Caller, action: str) -> tuple[Listing, Offer]:
    wanted, offers = canonical(action), game.offers(caller)
    listing = ACTIONS[game.rules.kind].get(wanted.partition(":")[0])
    if listing and (offer := next((each for each in offers if each.id == wanted), None)):
        secrecy = inputs_of(MaybeSecret) if listing.body and issubclass(listing.body, MaybeSecret) else ()
        return listing, replace(offer, inputs=offer.inputs + secrecy) if secrecy else offer
    also = also_for(game, caller)
    if listing and listing.name == wanted and listing in also:
        return listing, offer_of(listing, uow, game, caller)
    if listing and caller.role != "spectator":
        require_role(caller, listing.role, game.rules.owner)
        for key in listing.governed_by:
            game.house_rules.require(caller, key)
    if not game.has_room_for():
        raise game_full("it has reached 32 MiB. It can still be read; play on in a new one")
    ids = listed([*(each.id for each in offers), *(each.name for each in also)]) or "none"
    first = next(iter(game.rules.standing(game.state).pending), None)
    raise Refused("not-listed", sentences(f"“{clip(wanted, 60)}” is not open now.", first, f"Open to you: {ids}."))


def _input_shown(field: Input) -> Any:
    return sparse(vars(field) | {"options": [sparse(vars(option)) for option in field.options or ()]})
