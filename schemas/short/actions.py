"""An action, explained, and filled in from flat inputs."""

from collections.abc import Sequence
from typing import Any

from domain.core.inputs import IDS, fields_of
from domain.core.moves import Move
from domain.core.odds import odds_of
from domain.core.offers import Input, Offer
from schemas.bodies import read
from schemas.jsontext import fault_at, invalid
from schemas.short.answers import Explained, sparse
from schemas.short.forms import body_from
from schemas.short.requests import Act


def explained(move: type[Move[Any]], offer: Offer) -> Explained:
    answer: Explained = sparse(
        {
            "id": offer.id,
            "label": offer.label,
            "description": move.description(),
            "inputs": [_input_shown(each) for each in offer.inputs],
            "pool": offer.pool,
            "odds": None if offer.pool is None else odds_of(offer.pool),
            "warning": offer.warning,
        }
    )
    return answer


def move_for(move: type[Move[Any]], offer: Offer, act: Act) -> Move[Any]:
    beside, declared = act.given(but=("inputs", "version")), fields_of(move)
    for name in beside.keys() - declared.keys():
        instead = "Its words go in “inputs”, as “text”" if name == "note" and "text" in declared else "Leave it out"
        raise invalid([fault_at((name,), f"does not go with “{offer.id}”. {instead}")])
    fields = body_from(offer.inputs, act.inputs or {}, offer.body, keeps_nulls=move.spec.method == "PATCH")
    target = _target(offer.inputs[0], fields) if move.path_input() else None
    return read(move, fields | beside, target, _in_inputs)


def _target(named: Input, fields: dict[str, Any]) -> Any:
    target = fields.pop(named.name, named.default)
    if named.type == "integer" and not (type(target) is int and target in IDS):
        raise invalid([fault_at(("inputs", named.name), "must be an id: a whole number from 1")])
    return target


def _in_inputs(location: Sequence[str | int]) -> tuple[str | int, ...]:
    name = ".".join(step for step in location if isinstance(step, str))
    return ("inputs", name) if name else ("inputs",)


def _input_shown(field: Input) -> Any:
    return sparse(vars(field) | {"options": [sparse(vars(option)) for option in field.options or ()]})
