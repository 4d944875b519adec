"""Dice that a player has rolled, on the wire."""

import re
from typing import Annotated, Any

from pydantic import ConfigDict, Field, model_validator

from domain.core import limits
from schemas.fields import WHOLE, Body, between, reject

_MOST_DICE = 2_000
_THROWN = Field(max_length=_MOST_DICE, fail_fast=True)
Face = Annotated[int, between(1, limits.TABLE_DIE), WHOLE]


class EnteredDice(Body):
    """Physical or VTT dice, used in order. The server rolls any kind that is left out. A game's own tables take
    `d8` and so on. Send an empty list to be told how many to throw."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[list[Face], _THROWN]] = Field(init=False)

    d6: Annotated[list[Annotated[int, between(1, 6), WHOLE]], _THROWN] | None = None
    d100: Annotated[list[Annotated[int, between(1, 100), WHOLE]], _THROWN] | None = None
    """The Devil's two d10, tens first. 00 is 100."""

    @model_validator(mode="before")
    @classmethod
    def _only_known_fields(cls, sent: Any) -> Any:
        for name in sent if isinstance(sent, dict) else ():
            if not re.fullmatch(r"d[1-9][0-9]{0,6}", name):
                reject(name, "is not a kind of die. Write “d6”, “d100” and so on")
        return sent

    @model_validator(mode="after")
    def _faces_fit(self) -> "EnteredDice":
        for sides, faces in self.by_sides().items():
            for place, face in enumerate(faces):
                if face > sides:
                    reject((f"d{sides}", place), f"must be from 1 to {sides}")
        return self

    def by_sides(self) -> dict[int, list[int]]:
        kinds = {"d6": self.d6, "d100": self.d100, **(self.model_extra or {})}
        return {int(name[1:]): faces for name, faces in kinds.items() if faces is not None}
