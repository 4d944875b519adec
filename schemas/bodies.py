"""A request's body, made from the inputs that a move declares, and the move that a body asks for."""

from collections.abc import Callable, Mapping, Sequence
from types import GenericAlias
from typing import Annotated, Any, TypeVar, get_origin

from pydantic import BeforeValidator, Field, ValidationError, create_model, model_validator

from domain.core.inputs import Ask, Faces, InputField, Inputs, WrongInput, fields_of
from domain.core.moves import Move
from domain.core.wording import canonical
from schemas.dice import EnteredDice
from schemas.fields import AS_TYPED, DISTINCT, NOT_BLANK, WHOLE, Body, Flag, Name, Seed, among, example
from schemas.jsontext import fault_at, faults_of, invalid

I = TypeVar("I", bound=Inputs)  # noqa: E741
Locate = Callable[[Sequence[str | int]], Sequence[str | int]]
_BODIES: dict[type[Inputs], type[Body]] = {}


def body_of(inputs: type[Inputs]) -> Any:
    """Its pydantic model, under the same name."""
    inputs = (issubclass(inputs, Move) and inputs.spec.body_of) or inputs
    if inputs not in _BODIES:
        declared: dict[str, Any] = {
            name: (_annotation(each), _describe(each))
            for name, each in fields_of(inputs).items()
            if not each.ask.in_path
        }
        examples = {} if inputs.example is None else example(**inputs.example)
        _BODIES[inputs] = create_model(
            inputs.__name__,
            __doc__=" ".join((inputs.__doc__ or "").split()),
            __base__=_NamedAsTyped if inputs.names_as_typed else Body,
            __cls_kwargs__={"use_attribute_docstrings": False, **examples},
            **declared,
        )
    return _BODIES[inputs]


def build_move(inputs: type[I], body: Body, target: Any = None, locate: Locate = tuple) -> I:
    """Builds a move, or any other `Inputs`, from a body that has been validated.

    `target` is the value that the route's path gives, and `locate` says where the caller put a field.
    """
    more: dict[str, Any] = {}
    if issubclass(inputs, Move):
        more["sent"] = body.model_dump(mode="json", exclude_unset=True)
        path_input = inputs.path_input()
        if path_input:
            more[path_input.name] = target
    try:
        return _build_inputs(inputs, body, more)
    except WrongInput as wrong:
        raise invalid([fault_at(locate(wrong.path), wrong.why)]) from None


def read(inputs: type[I], fields: Mapping[str, Any], target: Any = None, locate: Locate = tuple) -> I:
    """From fields that have not been checked yet."""
    try:
        body = body_of(inputs).model_validate(fields)
    except ValidationError as error:
        raise invalid(faults_of({**each, "loc": locate(each["loc"])} for each in error.errors())) from None
    return build_move(inputs, body, target, locate)


def _build_inputs(inputs: type[I], body: Body, more: Mapping[str, Any]) -> I:
    declared = fields_of(inputs)
    made = inputs(**{name: value and _value(declared[name], value) for name, value in vars(body).items()}, **more)
    made.check()
    return made


def _value(declared: InputField, sent: Any) -> Any:
    if isinstance(sent, EnteredDice):
        return sent.by_sides()
    if not declared.is_nested:
        return sent
    if declared.is_list:
        return tuple(_part(declared.shape, each, declared.name, place) for place, each in enumerate(sent))
    return _part(declared.shape, sent, declared.name)


def _part(inputs: type[I], body: Body, *path: str | int) -> I:
    try:
        return _build_inputs(inputs, body, {})
    except WrongInput as wrong:
        raise WrongInput(*path, *wrong.path, why=wrong.why) from None


def _describe(declared: InputField) -> Any:
    default = ... if declared.is_required else declared.default
    if declared.ask.read_only:
        return Field(default, description=declared.ask.about, json_schema_extra={"readOnly": True})
    return Field(default, description=declared.ask.about)


def _annotation(declared: InputField) -> Any:
    shape, ask = _item(declared), declared.ask
    if declared.is_list:
        counted = Field(min_length=ask.count[0] or None, max_length=ask.count[-1], fail_fast=True)
        shape = Annotated[GenericAlias(tuple, (shape, ...)), counted]
        shape = shape if declared.is_nested or ask.repeats else Annotated[shape, DISTINCT]
    if ask.reads_as == "lines":
        shape = Annotated[shape, BeforeValidator(_lines, json_schema_input_type=shape | str)]
    return shape | None if declared.takes_null else shape


def _item(declared: InputField) -> Any:
    shape, ask = declared.shape, declared.ask
    whole: Any = Annotated[int, among(ask.span), WHOLE] if ask.span else None
    if declared.is_nested:
        return body_of(shape)
    if shape == Faces:
        return EnteredDice
    if get_origin(shape) is Mapping:
        values = GenericAlias(dict, (Name, whole | None if whole else _text(ask)))
        return Annotated[values, Field(max_length=ask.count[-1], examples=ask.suggests and [ask.suggests])]
    if shape is str:
        return _text(ask)
    return Flag if shape is bool else whole or Annotated[shape, AS_TYPED]


def _text(ask: Ask) -> Any:
    if ask.reads_as == "seed":
        return Seed
    if ask.blank:
        return Annotated[str, Field(max_length=ask.length)]
    written: Any = Annotated[str, Field(min_length=1, max_length=ask.length), NOT_BLANK]
    return Annotated[written, AS_TYPED] if ask.reads_as == "slug" else written


def _lines(names: Any) -> Any:
    return [line.strip() for line in names.splitlines() if line.strip()] if isinstance(names, str) else names


class _NamedAsTyped(Body):
    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, sent: Any) -> Any:
        if not isinstance(sent, dict):
            return sent
        return {canonical(name) if canonical(name) in cls.model_fields else name: each for name, each in sent.items()}
