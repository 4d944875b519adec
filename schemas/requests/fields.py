"""Defines the base class of every request's body, and the types of field that bodies are made of."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from domain.core import limits
from domain.core.chance.tables import SLUG, SLUG_LENGTH
from domain.core.text.wording import clip, format_list, normalise_name

T = TypeVar("T")


def _convert_whole_float(number: object) -> object:
    """Turns 3.0 into 3, since JSON does not tell them apart. Anything else is left for validation to judge."""
    if isinstance(number, float) and number.is_integer():
        return int(number)
    return number


def _require_no_nul(text: str) -> str:
    """Refuses a text that a database could not store."""
    if "\0" in text:
        raise ValueError("must not hold a NUL character")
    return text


def _require_not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return _require_no_nul(text)


def _require_short_seed(seed: str) -> str:
    if len(seed.encode()) > limits.SEED_BYTES:
        raise ValueError(f"must be at most {limits.SEED_BYTES} bytes as UTF-8")
    return _require_no_nul(seed)


def _require_distinct(items: tuple[T, ...]) -> tuple[T, ...]:
    if len(set(items)) < len(items):
        raise ValueError("must not name anything twice")
    return items


def limit_to_range(low: int, high: int) -> object:
    """Returns an annotation that allows the integers from `low` to `high`, and no text or boolean in place of one."""
    return Field(ge=low, le=high, strict=True)


# These go in `Annotated`, after the type and its limits.
ALLOW_WHOLE_FLOAT = BeforeValidator(_convert_whole_float)
DISTINCT = AfterValidator(_require_distinct)
NOT_BLANK = AfterValidator(_require_not_blank)
SLUGIFY = BeforeValidator(normalise_name)

Typed = Annotated[T, SLUGIFY]
"""Reads an option as people type it, so that "Almost Certain" means `almost-certain`."""
DistinctList = Annotated[tuple[T, ...], Field(max_length=limits.ROSTER, fail_fast=True), DISTINCT]
Flag = Annotated[bool, Field(strict=True)]
Id = Annotated[int, limit_to_range(1, limits.LARGEST_ID), ALLOW_WHOLE_FLOAT]
Seq = Annotated[int, limit_to_range(0, limits.LARGEST_ID), ALLOW_WHOLE_FLOAT]
CardIds = Annotated[tuple[Id, ...], Field(max_length=limits.ABOUT, fail_fast=True), DISTINCT]
Title = Annotated[str, Field(max_length=limits.NAME)]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME), NOT_BLANK]
Sentence = Annotated[str, Field(min_length=1, max_length=limits.SENTENCE), NOT_BLANK]
Narration = Annotated[str, Field(max_length=limits.NARRATION)]
Slug = Typed[Annotated[str, Field(pattern=SLUG, max_length=SLUG_LENGTH)]]
Seed = Annotated[str, Field(min_length=1, max_length=limits.SEED_BYTES), AfterValidator(_require_short_seed)]


class Body(BaseModel):
    """This is the base class of every request's body. It refuses an unknown field, and suggests the nearest one."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_fields(cls, sent: object) -> object:
        if not isinstance(sent, dict):
            return sent
        known_names = _list_wire_names(cls)
        for name in sent:
            if name not in known_names:
                reject_field(name, detail=_describe_unknown_field(name, known_names))
        return sent

    def get_sent_values(self, *, nullable: Collection[str] = ()) -> dict[str, Any]:
        """Returns the fields that have a value, by name. Null counts as not sent, except for those in `nullable`."""
        values = {name: value for name, value in self if value is not None}
        for name in nullable:
            if name in self.model_fields_set and name not in values:
                values[name] = None
        return values


def show_example(**body: Any) -> ConfigDict:
    """Returns a `model_config` that shows this body as the example in OpenAPI."""
    return ConfigDict(json_schema_extra={"examples": [body]})


def reject_field(*path: str | int, detail: str) -> NoReturn:
    """Makes a whole model's validator fail with an error that points at one field."""
    error_type = PydanticCustomError("rejected", "{detail}", {"detail": detail})
    error = InitErrorDetails(type=error_type, loc=path, input=None)
    raise ValidationError.from_exception_data("request", [error])


@cache
def _list_wire_names(model: type[BaseModel]) -> list[str]:
    """Lists a model's fields under the names that a caller sends."""
    return [field.alias or name for name, field in model.model_fields.items()]


def _describe_unknown_field(name: str, known_names: Collection[str]) -> str:
    """Returns the rest of a sentence that begins with the unknown field's name."""
    if not known_names:
        return "is not a field: this request takes none"
    outer_name, dot, inner_name = name.partition(".")
    if dot and outer_name in known_names:
        return f"is not a field. Put “{clip(inner_name, 100)}” in an object, and send that inside “{outer_name}”"
    all_names = clip(format_list(known_names), 400)
    nearest = get_close_matches(name[:100].lower(), known_names, n=1, cutoff=0.7)
    if nearest:
        return f"is not a field. The nearest is “{nearest[0]}”; the fields are {all_names}"
    return f"is not a field. The fields are {all_names}"
