"""Makes a pydantic model from the inputs that a move declares, and builds the move from a body of that model."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import GenericAlias
from typing import Annotated, Any, TypeVar, get_origin

from pydantic import BeforeValidator, Field, ValidationError, create_model, model_validator

from domain.core.play.inputs import Ask, Faces, InputField, Inputs, WrongInput, get_input_fields
from domain.core.play.moves import Move
from domain.core.text.wording import normalise_name
from schemas.descriptions import add_descriptions, replace_descriptions
from schemas.requests.dice import EnteredDice
from schemas.requests.faults import convert_errors, make_fault, make_invalid_error
from schemas.requests.fields import (
    ALLOW_WHOLE_FLOAT,
    DISTINCT,
    NOT_BLANK,
    SLUGIFY,
    Body,
    Flag,
    Name,
    Seed,
    limit_to_range,
)

InputsT = TypeVar("InputsT", bound=Inputs)
Locate = Callable[[Sequence[str | int]], Sequence[str | int]]
"""Takes the path of a field in a move's body, and returns the path at which the caller sent that field."""
Annotation = Any
"""A type that is put together at run time, which the type checker cannot follow."""

_MODELS: dict[type[Inputs], type[Body]] = {}


def get_body_model(inputs: type[Inputs]) -> Annotation:
    """Returns the model of the body that carries these inputs. It has the same name as their class."""
    if issubclass(inputs, Move) and inputs.spec.body_of:
        inputs = inputs.spec.body_of
    if inputs not in _MODELS:
        _MODELS[inputs] = _build_model(inputs)
    return _MODELS[inputs]


def build_move(inputs: type[InputsT], body: Body, target: object = None, locate: Locate = tuple) -> InputsT:
    """Builds a move, or any other `Inputs`, from a body that has been validated.

    `target` is the value that the route's path gives, and `locate` says where the caller put a field.
    """
    arguments: dict[str, object] = {}
    if issubclass(inputs, Move):
        arguments["sent"] = body.model_dump(mode="json", exclude_unset=True)
        path_input = inputs.get_path_input()
        if path_input:
            arguments[path_input.name] = target
    try:
        return _build_inputs(inputs, body, arguments)
    except WrongInput as error:
        raise make_invalid_error([make_fault(locate(error.path), error.why)]) from None


def read(inputs: type[InputsT], fields: Mapping[str, object], target: object = None, locate: Locate = tuple) -> InputsT:
    """Validates the fields of a body, and then builds the move as `build_move` does."""
    try:
        body = get_body_model(inputs).model_validate(fields)
    except ValidationError as error:
        raise make_invalid_error(
            convert_errors({**details, "loc": locate(details["loc"])} for details in error.errors())
        ) from None
    return build_move(inputs, body, target, locate)


def _build_inputs(inputs: type[InputsT], body: Body, other_arguments: Mapping[str, object]) -> InputsT:
    """Builds the inputs from a body, and checks that they go together."""
    input_fields = get_input_fields(inputs)
    arguments = {}
    # Every move comes through here, and `vars` is several times as quick as iterating over the model.
    for name, value in vars(body).items():
        if value:
            value = _convert_value(input_fields[name], value)
        arguments[name] = value
    instance = inputs(**arguments, **other_arguments)
    instance.check()
    return instance


def _convert_value(input_field: InputField, value: Any) -> object:
    """Converts any pydantic model in a field's value to what the domain takes in its place."""
    if isinstance(value, EnteredDice):
        return value.group_by_sides()
    if not input_field.is_nested:
        return value
    if not input_field.is_list:
        return _build_nested_inputs(input_field.shape, value, path=(input_field.name,))
    items = []
    for index, item in enumerate(value):
        items.append(_build_nested_inputs(input_field.shape, item, path=(input_field.name, index)))
    return tuple(items)


def _build_nested_inputs(inputs: type[InputsT], body: Body, path: tuple[str | int, ...]) -> InputsT:
    """Builds a group of inputs that is inside another, and puts its path in front of that of any error."""
    try:
        return _build_inputs(inputs, body, {})
    except WrongInput as error:
        raise WrongInput(*path, *error.path, why=error.why) from None


class _BodyWithLooseNames(Body):
    """Reads the names of its fields as people type them, in any letter case."""

    @model_validator(mode="before")
    @classmethod
    def _slugify_names(cls, sent: object) -> object:
        if not isinstance(sent, dict):
            return sent
        renamed = {}
        for name, value in sent.items():
            slug = normalise_name(name)
            if slug in cls.model_fields:
                renamed[slug] = value
            else:
                renamed[name] = value
        return renamed


def _build_model(inputs: type[Inputs]) -> type[Body]:
    """Makes a model with a field for each input that does not come from the route's path."""
    definitions: dict[str, Any] = {}
    for name, input_field in get_input_fields(inputs).items():
        if not input_field.ask.in_path:
            definitions[name] = (_build_field_type(input_field), _build_field_info(input_field))

    config = {"use_attribute_docstrings": False, "json_schema_extra": partial(_complete_schema, inputs)}
    base = Body
    if inputs.names_as_typed:
        base = _BodyWithLooseNames
    description = ""
    if inputs.__doc__:
        description = " ".join(inputs.__doc__.split())
    return create_model(
        inputs.__name__,
        __doc__=description,
        __base__=base,
        __module__=inputs.__module__,
        __cls_kwargs__=config,
        **definitions,
    )


def _complete_schema(inputs: type[Inputs], schema: dict[str, Any]) -> None:
    """Adds the example to a body's JSON schema, and describes its inputs.

    An input is described by its own docstring, or else by its `about`, or else by the field of the state that it sets.
    """
    if inputs.example is not None:
        schema["examples"] = [dict(inputs.example)]
    replace_descriptions(schema, inputs)
    if inputs.limits_from is not None:
        add_descriptions(schema, inputs.limits_from)


def _build_field_info(input_field: InputField) -> object:
    """Returns the `Field` that gives an input's default and its description."""
    default = input_field.default
    if input_field.is_required:
        default = ...
    if input_field.ask.read_only:
        return Field(default, description=input_field.ask.about, json_schema_extra={"readOnly": True})
    return Field(default, description=input_field.ask.about)


def _build_field_type(input_field: InputField) -> Annotation:
    """Returns the type of a whole field, which may be a list and may take null."""
    ask = input_field.ask
    field_type = _build_value_type(input_field)
    if input_field.is_list:
        field_type = Annotated[GenericAlias(tuple, (field_type, ...)), _build_count_limit(ask.count)]
        if not input_field.is_nested and not ask.repeats:
            field_type = Annotated[field_type, DISTINCT]
    if ask.reads_as == "lines":
        field_type = Annotated[field_type, BeforeValidator(_split_lines, json_schema_input_type=field_type | str)]
    if input_field.takes_null:
        return field_type | None
    return field_type


def _build_count_limit(count: range) -> object:
    """Returns the `Field` that limits the length of a list. A minimum of 0 is left out of OpenAPI."""
    if count[0] == 0:
        return Field(max_length=count[-1], fail_fast=True)
    return Field(min_length=count[0], max_length=count[-1], fail_fast=True)


def _build_value_type(input_field: InputField) -> Annotation:
    """Returns the type of one value of an input, or of one item if it is a list."""
    shape = input_field.shape
    ask = input_field.ask
    if input_field.is_nested:
        return get_body_model(shape)
    if shape == Faces:
        return EnteredDice
    if get_origin(shape) is Mapping:
        return _build_mapping_type(ask)
    if shape is str:
        return _build_text_type(ask)
    if shape is bool:
        return Flag
    if ask.span:
        return _build_integer_type(ask.span)
    return Annotated[shape, SLUGIFY]


def _build_mapping_type(ask: Ask) -> Annotation:
    """Returns the type of a mapping whose keys are names. With a span, each value is a number or null."""
    value_type = _build_integer_type(ask.span) | None if ask.span else _build_text_type(ask)
    examples = None
    if ask.suggests:
        examples = [ask.suggests]
    return Annotated[GenericAlias(dict, (Name, value_type)), Field(max_length=ask.count[-1], examples=examples)]


def _build_integer_type(span: range) -> Annotation:
    return Annotated[int, limit_to_range(span[0], span[-1]), ALLOW_WHOLE_FLOAT]


def _build_text_type(ask: Ask) -> Annotation:
    if ask.reads_as == "seed":
        return Seed
    if ask.blank:
        return Annotated[str, Field(max_length=ask.length)]
    length_limit = Field(min_length=1, max_length=ask.length)
    if ask.reads_as == "slug":
        return Annotated[str, length_limit, NOT_BLANK, SLUGIFY]
    return Annotated[str, length_limit, NOT_BLANK]


def _split_lines(sent: object) -> object:
    """Turns a text into a list of its lines that are not blank, so that a form can send a list in one box."""
    if not isinstance(sent, str):
        return sent
    return [line.strip() for line in sent.splitlines() if line.strip()]
