"""What the short way takes."""

from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from domain.core import limits
from domain.ports import GameFilter
from domain.services.lifecycle import NewGame
from schemas.bodies import read
from schemas.dice import EnteredDice
from schemas.fields import About, Body, Flag, Name, Narration, Seq, Title, Typed, example
from schemas.game_types import GameType
from schemas.games import GAME_TYPES

GameName = Typed[Literal["devils-dice", "band-of-blades"]]
_BY_SLUG = {kind.slug: kind for kind in GAME_TYPES.values()}
_FORBIDDEN_WHEN_STRICT = ("entered_dice", "undo", "overrides")


class GameRequest(Body):
    """Starts a game. Keep the `token`: it is shown only once."""

    model_config = example(game="devils-dice", title="The Lantern Job")
    game: GameName
    """`devils-dice` is solo occult noir. `band-of-blades` is a legion in retreat, with a game master."""
    title: Title | None = None
    external_id: Name | None = None
    """Your own name for it. Needs an API key."""
    strict: Flag = True
    """Nobody may enter dice, undo, or override Kassandra's sheet."""

    @property
    def game_type(self) -> GameType[Any]:
        return _BY_SLUG[self.game]

    def new_game(self) -> NewGame[Any]:
        rules = self.game_type.rules
        known = vars(rules.house_rules(rules.state()))
        strict = {"house_rules": {key: "nobody" for key in _FORBIDDEN_WHEN_STRICT if key in known}}
        return read(self.game_type.new, {"title": self.title, **(strict if self.strict else {})})


class Act(Body):
    """Takes one action from `next` or `also`. The server rolls the dice and applies the rules."""

    model_config = example(note="I go out the window before the door comes in.")
    inputs: dict[str, Any] | None = None
    """Flat, by the names that `needs` and `explain` give. A choice takes its value or its label."""
    note: Narration | None = None
    """Narration for the journal, leading up to this action."""
    about: About | None = None
    """The ids of cards that it is about."""
    dice: EnteredDice | None = None
    version: Seq | None = None
    """Act only if the game is still at this version."""


class _Query(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class GameQuery(_Query):
    game: GameName | None = None
    external_id: Name | None = None
    external_id_prefix: Name | None = None
    """Taken literally."""
    updated_since: AwareDatetime | None = None
    """Such as `2026-01-01T00:00:00Z`."""
    seat: Name | None = None
    """Only games with a seat of this `external_id`."""
    after: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")] = ""
    """The last page's `next_cursor`."""
    limit: Annotated[int, Field(ge=1, le=1000)] = 100

    def filter(self) -> GameFilter:
        return GameFilter(
            kind=self.game and _BY_SLUG[self.game].noun,
            external_id=self.external_id,
            external_id_prefix=self.external_id_prefix,
            updated_since=self.updated_since,
            seat=self.seat,
        )


class SearchQuery(_Query):
    q: Annotated[str, Field(max_length=limits.SENTENCE)] | None = None
    """Words to find, in any order, letter case or accents."""
    card: Annotated[int, Field(ge=1, le=limits.LARGEST_ID)] | None = None
    """A card's id: that card whole, and what is filed under it or names it."""
