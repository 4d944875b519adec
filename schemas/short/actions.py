"""Explains one action of the short way, and builds its move from the flat inputs that a caller sends."""

from collections.abc import Collection, Sequence
from typing import Any

from domain.core.chance.odds import compute_odds
from domain.core.play.inputs import IDS, get_input_fields
from domain.core.play.moves import Move
from domain.core.play.offers import Input, Offer
from schemas.requests.bodies import read
from schemas.requests.faults import make_fault, make_invalid_error
from schemas.short.answers import Explained, ShortInput, ShortOption, build_sparse
from schemas.short.forms import FIELDS_BESIDE_INPUTS, build_body
from schemas.short.requests import Act


def explain_action(move: type[Move[Any]], offer: Offer) -> Explained:
    """Describes an action in full, with all of its inputs, its odds and its stakes."""
    odds = None
    if offer.pool is not None:
        odds = compute_odds(offer.pool)
    return build_sparse(
        Explained,
        id=offer.id,
        label=offer.label,
        description=move.get_description(),
        inputs=[_build_short_input(form_field) for form_field in offer.inputs],
        pool=offer.pool,
        odds=odds,
        stakes=offer.stakes,
        warning=offer.warning,
    )


def build_offered_move(move: type[Move[Any]], offer: Offer, act: Act) -> Move[Any]:
    """Builds the move that takes an offer, from the offer's settled body and what the caller sent."""
    beside_inputs = {name: value for name, value in act.get_sent_values().items() if name in FIELDS_BESIDE_INPUTS}
    for name in beside_inputs:
        _require_declared(name, get_input_fields(move), offer)

    body = build_body(offer.inputs, act.inputs or {}, offer.body, keeps_nulls=move.spec.method == "PATCH")
    target = None
    if move.get_path_input():
        # A form always begins with the input that the full API takes in its path.
        target = _pop_target(body, offer.inputs[0])
    body.update(beside_inputs)
    return read(move, body, target, _locate_in_inputs)


def _require_declared(name: str, declared_names: Collection[str], offer: Offer) -> None:
    """Refuses a field that was sent beside `inputs`, if the move does not take it."""
    if name in declared_names:
        return
    advice = "Leave it out"
    if name == "note" and "text" in declared_names:
        advice = "Send the words as “text” inside “inputs”"
    raise make_invalid_error([make_fault((name,), f"does not go with “{offer.id}”. {advice}")])


def _pop_target(body: dict[str, Any], form_field: Input) -> object:
    """Takes the path's value out of a body. It is checked here, since the body's model has no field for it."""
    target = body.pop(form_field.name, form_field.default)
    is_id = type(target) is int and target in IDS
    if form_field.type == "integer" and not is_id:
        raise make_invalid_error([make_fault(("inputs", form_field.name), "must be an id: a whole number from 1")])
    return target


def _locate_in_inputs(path: Sequence[str | int]) -> tuple[str, ...]:
    """Converts a path in the move's body to the flat input that the caller sent, such as `members.character`."""
    name = ".".join(step for step in path if isinstance(step, str))
    if name:
        return ("inputs", name)
    return ("inputs",)


def _build_short_input(form_field: Input) -> ShortInput:
    """Copies every field of a form's input that has a value."""
    values = dict(vars(form_field))
    if form_field.options:
        values["options"] = [
            build_sparse(ShortOption, value=option.value, label=option.label, warning=option.warning)
            for option in form_field.options
        ]
    return build_sparse(ShortInput, **values)
