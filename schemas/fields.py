"""The types that requests are made of, read as people type them."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from domain.core import limits
from domain.core.tables import SLUG, SLUG_LENGTH
from domain.core.wording import canonical, clip, listed

T = TypeVar("T")


def _whole(number: Any) -> Any:
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("must not hold a NUL character")
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return _storable(text)


def _short_seed(seed: str) -> str:
    if len(seed.encode()) > limits.SEED_BYTES:
        raise ValueError(f"must be at most {limits.SEED_BYTES} bytes as UTF-8")
    return _storable(seed)


def _distinct(items: tuple[T, ...]) -> tuple[T, ...]:
    if len(set(items)) < len(items):
        raise ValueError("must not name anything twice")
    return items


def between(low: int, high: int) -> Any:
    return Field(ge=low, le=high, strict=True)


def among(span: range) -> Any:
    return between(span[0], span[-1])


WHOLE = BeforeValidator(_whole)
DISTINCT = AfterValidator(_distinct)
NOT_BLANK = AfterValidator(_not_blank)
AS_TYPED = BeforeValidator(canonical)
Typed = Annotated[T, AS_TYPED]
Distinct = Annotated[tuple[T, ...], Field(max_length=limits.ROSTER, fail_fast=True), DISTINCT]
Flag = Annotated[bool, Field(strict=True)]
Id = Annotated[int, between(1, limits.LARGEST_ID), WHOLE]
Seq = Annotated[int, between(0, limits.LARGEST_ID), WHOLE]
About = Annotated[tuple[Id, ...], Field(max_length=limits.ABOUT, fail_fast=True), DISTINCT]
Title = Annotated[str, Field(max_length=limits.NAME)]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME), NOT_BLANK]
Sentence = Annotated[str, Field(min_length=1, max_length=limits.SENTENCE), NOT_BLANK]
Narration = Annotated[str, Field(max_length=limits.NARRATION)]
Slug = Typed[Annotated[str, Field(pattern=SLUG, max_length=SLUG_LENGTH)]]
Seed = Annotated[str, Field(min_length=1, max_length=limits.SEED_BYTES), AfterValidator(_short_seed)]


def reject(path: str | tuple[str | int, ...], detail: str) -> NoReturn:
    """Fails a validator, pointing at one field."""
    where = (path,) if isinstance(path, str) else path
    error = InitErrorDetails(type=PydanticCustomError("rejected", "{why}", {"why": detail}), loc=where, input=None)
    raise ValidationError.from_exception_data("request", [error])


def unknown_field(name: str, known: Collection[str]) -> str:
    if not known:
        return "is not a field: this request takes none"
    nearest = get_close_matches(name[:100].lower(), known, n=1, cutoff=0.7)
    hint = f"The nearest is “{nearest[0]}”; the" if nearest else "The"
    return f"is not a field. {hint} fields are {clip(listed(known), 400)}"


@cache
def _names_of(model: Any) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _only_known_fields(cls, sent: Any) -> Any:
        for name in sent if isinstance(sent, dict) else ():
            if name not in (known := _names_of(cls)):
                reject(name, unknown_field(name, known))
        return sent

    def given(self, *, but: Collection[str] = ()) -> dict[str, Any]:
        """The fields that were sent. Null counts as not sent."""
        return {name: value for name, value in vars(self).items() if value is not None and name not in but}


def example(**body: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [body]})
