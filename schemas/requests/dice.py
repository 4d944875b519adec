"""Defines how a request carries the dice that a player has rolled for themselves."""

import re
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from domain.core import limits
from schemas.requests.fields import ALLOW_WHOLE_FLOAT, Body, limit_to_range, reject_field

_DIE_NAME = re.compile(r"d[1-9][0-9]{0,6}")
_COUNT_LIMIT = Field(max_length=2_000, fail_fast=True)
_AnyFace = Annotated[int, limit_to_range(1, limits.TABLE_DIE), ALLOW_WHOLE_FLOAT]
_D6Face = Annotated[int, limit_to_range(1, 6), ALLOW_WHOLE_FLOAT]
_D100Face = Annotated[int, limit_to_range(1, 100), ALLOW_WHOLE_FLOAT]


def _describe_other_dice(schema: dict[str, Any]) -> None:
    """Describes the other kinds of die by their names' pattern.

    As `additionalProperties` they would become a TypeScript index signature, which the optional `d6` does not fit.
    """
    schema["patternProperties"] = {f"^{_DIE_NAME.pattern}$": schema["additionalProperties"]}
    schema["additionalProperties"] = True


class EnteredDice(Body):
    """Dice that you rolled yourself are used in order. The server rolls any kind that is left out. Other dice go under
    `d8` and so on. Send an empty list to learn how many to throw."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_describe_other_dice)
    __pydantic_extra__: dict[str, Annotated[list[_AnyFace], _COUNT_LIMIT] | None] = Field(init=False)

    d6: Annotated[list[_D6Face], _COUNT_LIMIT] | None = None
    """List the six-sided dice's faces."""
    d100: Annotated[list[_D100Face], _COUNT_LIMIT] | None = None
    """Read each pair of d10s tens first. Send 00 as 100."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_fields(cls, sent: object) -> object:
        """Replaces the validator of `Body`, since any kind of die is a field here."""
        if isinstance(sent, list):
            raise ValueError('must be an object that names each kind of die, such as {"d6": [4, 2]}')
        if not isinstance(sent, dict):
            return sent
        for name in sent:
            if not _DIE_NAME.fullmatch(name):
                reject_field(name, detail="is not a kind of die. Write “d6”, “d100” and so on")
        return sent

    @model_validator(mode="after")
    def _refuse_impossible_faces(self) -> Self:
        for sides, faces in self.group_by_sides().items():
            for index, face in enumerate(faces):
                if face > sides:
                    reject_field(f"d{sides}", index, detail=f"must be from 1 to {sides}")
        return self

    def group_by_sides(self) -> dict[int, list[int]]:
        """Returns the faces that were entered, by the number of sides that their dice have."""
        faces_by_name = self.get_sent_values()
        return {int(name.removeprefix("d")): faces for name, faces in faces_by_name.items()}
