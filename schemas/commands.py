"""How a request's body becomes a command."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Generic, Self

from pydantic import ConfigDict, Field, model_validator

from domain.core import limits
from domain.core.access import Role
from domain.core.game import Result, S, Turn
from domain.services.lifecycle import GameStart
from domain.services.play import Command, Decide, WhenFull, by_the_rules
from schemas.fields import WHOLE, About, Body, Distinct, Flag, Name, Narration, Seed, Title, between, reject

_MOST_DICE = 2_000
_UNLOGGED = {"note", "about", "dice", "seed", "external_id"}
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


class MaybeSecret(Body):
    secret: Flag | None = None
    """Keeps it from everyone but you, the owner and the seats in `to`. Undo passes over it."""
    to: Distinct[Name] | None = None
    """With `secret`, the ids of the seats that see it too."""

    @model_validator(mode="after")
    def _to_needs_secret(self) -> Self:
        if self.to and not self.secret:
            reject("to", "is for a secret. Send “secret”: true with it")
        return self

    def seats(self) -> tuple[str, ...] | None:
        return (self.to or ()) if self.secret else None


class CommandBody(Body):
    needs: ClassVar[Role] = "player"
    governed_by: ClassVar[tuple[str, ...]] = ()
    """The house rules that say who may send it."""
    note: Narration | None = None
    """Narration for the journal."""
    about: About | None = None
    """The ids of the dossier's cards that it is about."""

    def house_rules_needed(self) -> tuple[str, ...]:
        return (*self.governed_by, *(["entered_dice"] if self.entered() else []))

    def entered(self) -> dict[int, list[int]] | None:
        return None

    def seats(self) -> tuple[str, ...] | None:
        return None

    def edits(self) -> dict[str, Any]:
        """The fields that an edit sets."""
        return self.given(but=("note", "about"))

    def as_command(
        self, kind: str, decide: Decide[S], *, undoable: bool = True, when_full: WhenFull = "refused", **target: Any
    ) -> Command[S]:
        """`target` is what the path names."""
        return Command(
            kind=kind,
            decide=decide,
            request=self.model_dump(mode="json", exclude=_UNLOGGED, exclude_none=True) | target,
            sent=lambda: json.dumps([self.model_dump(mode="json", exclude_unset=True), target], sort_keys=True),
            note=self.note,
            dice=self.entered(),
            undoable=undoable,
            when_full=when_full,
            to=self.seats(),
            needs=self.needs,
            about=self.about or (),
            governed_by=self.house_rules_needed(),
        )

    def as_rule(self, kind: str, rule: Callable[[S, Turn], Result[S]], **target: Any) -> Command[S]:
        return self.as_command(kind, by_the_rules(rule), **target)


class Rolling(CommandBody):
    dice: EnteredDice | None = None

    def entered(self) -> dict[int, list[int]] | None:
        return self.dice.by_sides() if self.dice else None


class Play(CommandBody, Generic[S]):
    """A command with a route of its own, which needs nothing but its body. Each entry of `next` is one."""

    kind: ClassVar[str]
    path: ClassVar[str]
    operation: ClassVar[str]
    title: ClassVar[str]
    rolls: ClassVar[bool]

    def rule(self, state: S, turn: Turn) -> Result[S]:
        raise NotImplementedError

    def command(self) -> Command[S]:
        return self.as_rule(self.kind, self.rule)

    @classmethod
    def route(cls, kind: str, title: str, *, path: str | None = None, operation: str | None = None) -> None:
        first, *rest = kind.split("-")
        cls.kind, cls.title, cls.rolls = kind, title, issubclass(cls, Rolling)
        cls.path = path or f"/moves/{kind}"
        cls.operation = operation or first + "".join(word.title() for word in rest)


class NewGame(CommandBody, Generic[S]):
    title: Title | None = None
    external_id: Name | None = None
    """Your own name for this game, such as a channel's id. It needs an API key, and is unique under that key."""
    seed: Seed | None = None
    """Makes the dice repeatable: at most 64 bytes of UTF-8. By default the seed is random and secret."""

    def opening(self) -> GameStart[S]:
        raise NotImplementedError


def removal(
    kind: str, decide: Decide[S], *, undoable: bool = False, needs: Role = "player", **target: Any
) -> Command[S]:
    return replace(
        CommandBody().as_command(kind, decide, undoable=undoable, when_full="for-a-while", **target), needs=needs
    )
