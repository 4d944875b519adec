"""Declaring what a move takes. Its body, its form in `next` and its Discord options are all made from this."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, field, fields
from functools import cached_property
from types import NoneType
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, cast, dataclass_transform, get_args, get_origin

from domain.core import limits

IDS = range(1, limits.LARGEST_ID + 1)
SEQS = range(limits.LARGEST_ID + 1)
Faces = Mapping[int, Sequence[int]]
"""Dice that a player has rolled, by their number of sides."""


class InPath(NamedTuple):
    """Marks an input that the route's path gives, and not the body."""

    name: str = "n"
    about: str = "Its id."
    example: int | str = 1


@dataclass(frozen=True, eq=False)
class Ask:
    """What an input's type does not say."""

    label: str | None = None
    """For a form. By default, its name in words and then `about`."""
    span: range | None = None
    _: KW_ONLY
    length: int | None = None
    typed: bool | None = None
    """Whether its text is someone's own words, which an erasure takes. Every text input must say. Dice expressions,
    options, ids and seeds are not."""
    blank: bool = False
    """Whether its text may be blank."""
    reads_as: Literal["slug", "seed", "lines"] | None = None
    count: range = range(limits.OF_EACH + 1)
    """How many items a list may have."""
    repeats: bool = False
    """Whether a list may hold a value twice."""
    about: str | None = None
    """For the OpenAPI document."""
    labels: Mapping[Any, str] | None = None
    suggests: Any = None
    """What a form starts on, where that is not the default."""
    offered: bool = True
    clears: bool = False
    """Whether null takes the value away. Elsewhere null counts as not sent."""
    in_path: InPath | None = None
    read_only: bool = False
    """Whether it is taken only so that what was read can be sent back. See `domain.core.read_only`."""


class WrongInput(Exception):
    """Raised by `check`. The path is from the inputs that were checked, and is empty for all of them."""

    def __init__(self, *path: str | int, why: str) -> None:
        self.path, self.why = path, why


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Inputs:
    """A subclass is a frozen dataclass, each of whose fields is annotated with an `Ask`."""

    example: ClassVar[Mapping[str, Any] | None] = None
    form_order: ClassVar[tuple[str, ...]] = ()
    """The inputs that a form shows first. The others follow as they are declared."""
    advanced: ClassVar[Collection[str]] = ()
    """The inputs that are seldom needed. A nested one may be named whole, or by its parts."""
    names_as_typed: ClassVar[bool] = False
    """Whether its names, too, are read in any letter case."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Without a docstring, `dataclass` would make one up, and OpenAPI would show it.
        docstring, cls.__doc__ = cls.__doc__, " "
        dataclass(frozen=True, kw_only=True)(cls)
        cls.__doc__ = docstring

    def check(self) -> None:
        """Raises `WrongInput` where inputs that are each sound do not go together."""

    def given(self, *, but: Collection[str] = ()) -> dict[str, Any]:
        """Returns the inputs that have a value, less the read-only ones."""
        values = vars(self)
        return {
            name: values[name]
            for name, declared in fields_of(type(self)).items()
            if values[name] is not None and name not in but and not declared.ask.read_only
        }


@dataclass(frozen=True)
class InputField:
    name: str
    ask: Ask
    shape: Any
    """Of one value: `int`, `str`, `bool`, a `Literal`, a `Mapping` or more `Inputs`."""
    default: Any
    is_list: bool
    takes_null: bool

    @property
    def is_required(self) -> bool:
        return self.default is MISSING

    @cached_property
    def is_nested(self) -> bool:
        return get_origin(self.shape) is None and issubclass(self.shape, Inputs)


_FIELDS: dict[type[Inputs], dict[str, InputField]] = {}


def fields_of(inputs: type[Inputs]) -> Mapping[str, InputField]:
    if inputs not in _FIELDS:
        declared = [each for each in fields(cast(Any, inputs)) if get_origin(each.type) is Annotated]
        _FIELDS[inputs] = {each.name: _read(each.name, each.default, *get_args(each.type)) for each in declared}
    return _FIELDS[inputs]


def plain(value: Any) -> Any:
    """Inputs as JSON would hold them, less those that are null."""
    if isinstance(value, Inputs):
        return {name: plain(each) for name, each in value.given().items()}
    return [plain(each) for each in value] if isinstance(value, tuple) else value


def _read(name: str, default: Any, shape: Any, ask: Ask) -> InputField:
    if takes_null := NoneType in get_args(shape):
        shape = get_args(shape)[0]
    is_list = get_origin(shape) is tuple
    if is_list:
        shape = get_args(shape)[0]
    if ask.typed is None and (shape is str or str in get_args(shape)):
        raise TypeError(f"The text input “{name}” must say whether it is typed words: add `typed=` to its `Ask`.")
    return InputField(name, ask, shape, default, is_list, takes_null)
