"""Declares the inputs that a move takes. Its body, its form in `next` and its Discord options are made from them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, field, fields, replace
from functools import cached_property
from types import NoneType
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, cast, dataclass_transform, get_args, get_origin

from domain.core import limits
from domain.core.limits import Limit, list_limits

IDS = range(1, limits.LARGEST_ID + 1)
SEQS = range(limits.LARGEST_ID + 1)
Faces = Mapping[int, Sequence[int]]
"""The faces of the dice that a player has rolled, by their number of sides."""

_USUAL_COUNT = limits.up_to(limits.OF_EACH)


class InPath(NamedTuple):
    """Marks an input that comes from the route's path, and not from the body."""

    name: str = "n"
    about: str = "This is the id of the item."
    example: int | str = 1


@dataclass(frozen=True, eq=False)
class Ask:
    """Describes an input: its label, its limits, and everything else that its type does not say.

    An input that sets a field of the state does not give a `span` or a `length`. It takes the field's own limit,
    through `Inputs.limits_from` or `limit`.
    """

    label: str | None = None
    """The label in a form. By default it is the input's name in words, followed by `about`."""
    span: range | None = None
    """The range of a number."""
    _: KW_ONLY
    limit: Limit | None = None
    """The limit of the field that it sets, such as `get_limit(Soldier, "threat")`, where `limits_from` cannot tell."""
    length: int | None = None
    """The most characters in a text."""
    typed: bool | None = None
    """Whether its text is someone's own words, which an erasure takes. Every text input must say. Dice expressions,
    options, ids and seeds are not."""
    blank: bool | None = None
    """Whether its text may be blank. By default it may be only if it sets a field that may be."""
    reads_as: Literal["slug", "seed", "lines"] | None = None
    """How its text is read, if it is not taken just as it comes."""
    count: range = _USUAL_COUNT
    """How many items a list or a mapping may have. If it is given, it overrides the count of the field's limit."""
    repeats: bool = False
    """Whether a list may hold a value twice."""
    about: str | None = None
    """The description in the OpenAPI document. A form shows it too, unless there is a `label`. To describe an input
    only in OpenAPI, write a docstring under it, which takes the place of this."""
    labels: Mapping[Any, str] | None = None
    """The label of each value in a form."""
    suggests: Any = None
    """The value that a form starts on, where that is not the default."""
    offered: bool = True
    """Whether forms show it."""
    clears: bool = False
    """Whether null takes the value away. Elsewhere null counts as not sent."""
    in_path: InPath | None = None
    read_only: bool = False
    """Whether it is taken only so that what was read can be sent back. See `domain.core.play.read_only`."""


class WrongInput(Exception):
    """Raised by `Inputs.check`. The path leads from the inputs that were checked, and is empty for all of them."""

    def __init__(self, *path: str | int, why: str) -> None:
        self.path = path
        self.why = why


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Inputs:
    """A group of inputs. Each subclass becomes a frozen dataclass, whose fields are annotated with an `Ask`."""

    example: ClassVar[Mapping[str, Any] | None] = None
    """A body to show in the OpenAPI document."""
    limits_from: ClassVar[type | None] = None
    """A dataclass of the state. Each input takes the limit of that dataclass's field of the same name."""
    form_order: ClassVar[tuple[str, ...]] = ()
    """The inputs that a form shows first. The others follow as they are declared."""
    advanced: ClassVar[Collection[str]] = ()
    """The inputs that are seldom needed. A nested one may be named whole, or by its parts."""
    conflicts: ClassVar[list[str]] = []
    """The codes of the `RuleConflict`s that it can meet, commonest first. They add to those of its base classes."""
    names_as_typed: ClassVar[bool] = False
    """Whether the names of the inputs are read in any letter case, as their values are."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        docstring = cls.__doc__
        # Without a docstring, `dataclass` would make one up, and OpenAPI would show it.
        cls.__doc__ = " "
        dataclass(frozen=True, kw_only=True)(cls)
        cls.__doc__ = docstring

    @classmethod
    def list_conflicts(cls) -> list[str]:
        """Lists the codes of every `RuleConflict` that these inputs can meet, which OpenAPI publishes."""
        codes: list[str] = []
        for ancestor in cls.__mro__:
            codes.extend(ancestor.__dict__.get("conflicts", ()))
        return list(dict.fromkeys(codes))

    def check(self) -> None:
        """Raises `WrongInput` where inputs that are each valid do not go together."""

    def get_given(self, *, without: Collection[str] = ()) -> dict[str, Any]:
        """Returns the inputs that have a value, by name. It leaves out the read-only ones, and those in `without`."""
        values = {}
        for name, input_field in get_input_fields(type(self)).items():
            value = getattr(self, name)
            if value is not None and name not in without and not input_field.ask.read_only:
                values[name] = value
        return values


@dataclass(frozen=True)
class InputField:
    """Describes one input, as it is read from its annotation."""

    name: str
    ask: Ask
    """Its description, with any limit that it takes from the state filled in."""
    shape: Any
    """The type of one value: `int`, `str`, `bool`, a `Literal`, a `Mapping` or more `Inputs`."""
    default: Any
    is_list: bool
    takes_null: bool

    @property
    def is_required(self) -> bool:
        return self.default is MISSING

    @cached_property
    def is_nested(self) -> bool:
        """Says whether its value is another group of inputs."""
        return get_origin(self.shape) is None and issubclass(self.shape, Inputs)


_FIELDS: dict[type[Inputs], dict[str, InputField]] = {}


def get_input_fields(inputs: type[Inputs]) -> Mapping[str, InputField]:
    """Returns the inputs that a class declares, by name. They are read once, and then cached."""
    if inputs not in _FIELDS:
        _FIELDS[inputs] = _read_fields(inputs)
    return _FIELDS[inputs]


def to_plain_data(value: Any) -> Any:
    """Converts inputs to the values that JSON would hold, leaving out those that are null."""
    if isinstance(value, Inputs):
        return {name: to_plain_data(part) for name, part in value.get_given().items()}
    if isinstance(value, tuple):
        return [to_plain_data(item) for item in value]
    return value


def _read_fields(inputs: type[Inputs]) -> dict[str, InputField]:
    state_limits = {}
    if inputs.limits_from is not None:
        state_limits = list_limits(inputs.limits_from)
    input_fields = {}
    for dataclass_field in fields(cast(Any, inputs)):
        if get_origin(dataclass_field.type) is not Annotated:
            continue
        name = dataclass_field.name
        shape, ask = get_args(dataclass_field.type)
        limit = ask.limit
        if limit is None:
            limit = state_limits.get(name)
        where = f"{inputs.__name__}.{name}"
        if limit is not None:
            ask = _apply_limit(where, ask, limit)
        input_fields[name] = _read_field(where, name, dataclass_field.default, shape, ask)
    return input_fields


def _apply_limit(where: str, ask: Ask, limit: Limit) -> Ask:
    """Returns an input's description, filled in from the limit of the field that it sets."""
    if ask.span is not None or ask.length is not None or ask.blank:
        raise TypeError(f"{where} takes its limit from the state: remove `span`, `length` and `blank` from its `Ask`.")
    ask = replace(ask, span=limit.span, length=limit.length, repeats=not limit.distinct)
    if ask.blank is None:
        ask = replace(ask, blank=limit.blank)
    if ask.count is _USUAL_COUNT and limit.count is not None:
        ask = replace(ask, count=limit.count)
    return ask


def _read_field(where: str, name: str, default: Any, shape: Any, ask: Ask) -> InputField:
    takes_null = NoneType in get_args(shape)
    if takes_null:
        shape = get_args(shape)[0]
    is_list = get_origin(shape) is tuple
    if is_list:
        shape = get_args(shape)[0]
    is_text = shape is str or str in get_args(shape)
    if is_text and ask.typed is None:
        raise TypeError(f"{where} must say whether its text is someone's own words: add `typed=` to its `Ask`.")
    return InputField(name=name, ask=ask, shape=shape, default=default, is_list=is_list, takes_null=takes_null)
