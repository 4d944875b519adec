"""Defines the bodies and the queries that the short way takes."""

import re
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, create_model

from domain.core import limits
from domain.core.cards import CardKind, CardStatus
from domain.core.errors import make_field_error
from domain.core.game import Game
from domain.core.play.starting import NewGame, Sequel
from domain.core.text.wording import format_list
from domain.ports import GameFilter
from schemas.game_types import GameType, GameTypes
from schemas.requests.bodies import read
from schemas.requests.dice import EnteredDice
from schemas.requests.faults import make_fault, make_invalid_error
from schemas.requests.fields import SLUGIFY, Body, CardIds, Flag, Name, Narration, Seq, Title, Typed, show_example

_GAME_ID = re.compile("[0-9a-f]{24}")


class GameRequest(Body):
    """This starts a game. Keep the `token`: it is shown only once."""

    game: str | None = None
    """This is a game's slug. `build_game_request` makes the model that takes only those of a server's games."""
    title: Title | None = None
    """This names the game."""
    external_id: Name | None = None
    """With an API key, give it your own name."""
    strict: Flag = True
    """Nobody may enter dice, undo, or override a solo game's sheet."""
    continues: Annotated[str, Field(max_length=limits.NAME)] | None = None
    """Start a sequel of the solo game with this id."""

    def get_game_type(self, games: GameTypes) -> GameType[Any]:
        """Returns the kind of game to start, which only a sequel need not name."""
        if self.game is None:
            slugs = format_list(games.by_slug, "or")
            raise make_invalid_error([make_fault(("game",), f"is required. Send {slugs}")])
        return games.by_slug[self.game]

    def build_sequel(self, game_type: GameType[Any], first: Game[Any]) -> Sequel[Any]:
        """Builds the move that continues a game of this kind, or refuses what a sequel of it cannot be."""
        if game_type.rules.sequel is None:
            raise make_field_error("continues", f"{game_type.rules.name} has no sequels. Go on playing that game.")
        if self.game not in (None, game_type.slug):
            raise make_field_error("game", f"A sequel of that game must be {game_type.slug} too.")
        house_rules = vars(first.house_rules)
        was_strict = all(house_rules[name] == "nobody" for name in game_type.forbidden_when_strict)
        if "strict" in self.model_fields_set and self.strict != was_strict:
            raise make_field_error("strict", "A sequel keeps the house rules of the first game. Leave “strict” out.")
        return read(game_type.rules.sequel, {"title": self.title})

    def build_start(self, game_type: GameType[Any]) -> NewGame[Any]:
        """Builds the move that starts this kind of game."""
        start = game_type.rules.start
        inputs: dict[str, object] = {"title": self.title}
        if self.strict:
            inputs["house_rules"] = dict.fromkeys(game_type.forbidden_when_strict, "nobody")
        return read(start, inputs)


class Act(Body):
    """This takes one action from `next` or `also`."""

    model_config = show_example(note="I go out the window before the door comes in.")
    inputs: dict[str, Any] | None = None
    """Use the flat names from `needs` and `explain`. A choice takes its value or its label."""
    note: Narration | None = None
    """Narrate the lead-up to this action, for the journal."""
    about: CardIds | None = None
    """It is about cards with these ids."""
    dice: EnteredDice | None = None
    """The player rolled these. A strict game refuses them."""
    version: Seq | None = None
    """Act only if the game is still at this version."""


class _Query(BaseModel):
    """This is the base class of the queries. It makes each field's docstring the description of its parameter."""

    model_config = ConfigDict(use_attribute_docstrings=True)


def is_game_cursor(cursor: str) -> bool:
    """Says whether this can be the cursor of a list of games, which is a game's id, or empty for the first page."""
    return not cursor or _GAME_ID.fullmatch(cursor) is not None


def _require_cursor(cursor: str) -> str:
    if not is_game_cursor(cursor):
        raise ValueError("is not a cursor of this list. Send the last page's `next_cursor`, or leave it out")
    return cursor


class GameQuery(_Query):
    """Filters the list of an API key's games, and chooses a page of it."""

    game: str | None = None
    """List only this kind."""
    external_id: Name | None = None
    """Find the game with this id of yours."""
    external_id_prefix: Name | None = None
    """Its `external_id` must start with this."""
    updated_since: AwareDatetime | None = None
    """List games changed since a time such as `2026-01-01T00:00:00Z`."""
    seat: Name | None = None
    """A seat must have this `external_id`."""
    cursor: Annotated[str, AfterValidator(_require_cursor)] = ""
    """Send the last page's `next_cursor`."""
    after: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")] = ""
    """List games newer than this id."""
    limit: Annotated[int, Field(ge=1, le=1000)] = 100
    """A page holds this many."""

    @property
    def start_after(self) -> str:
        """Returns the id after which the page begins. Ids sort by age, and a cursor is the last id of a page."""
        return max(self.cursor, self.after)

    def build_filter(self, games: GameTypes) -> GameFilter:
        """Converts the query to the filter that the repository takes."""
        kind = None
        if self.game is not None:
            kind = games.by_slug[self.game].noun
        return GameFilter(
            kind=kind,
            external_id=self.external_id,
            external_id_prefix=self.external_id_prefix,
            updated_since=self.updated_since,
            seat=self.seat,
        )


class SearchQuery(_Query):
    """Says what to search a game for."""

    q: Annotated[str, Field(max_length=limits.SENTENCE)] | None = None
    """Find these words, or else list the cards."""
    card: Annotated[int, Field(ge=1, le=limits.LARGEST_ID)] | None = None
    """Get this card whole, and what is filed under it or names it."""
    kind: Typed[CardKind] | None = None
    """Keep cards of this kind."""
    status: Typed[CardStatus] | None = None
    """Keep open or closed cards."""
    cursor: Annotated[int, Field(ge=1, le=limits.LARGEST_ID)] | None = None
    """Send the last `next_cursor`."""


@cache
def build_game_request(games: GameTypes) -> type[GameRequest]:
    """Makes the body of `POST /games`, whose `game` must be one of these."""
    blurbs = [f"`{game_type.slug}` is {game_type.blurb}." for game_type in games if game_type.blurb]
    description = " ".join([*blurbs, "A sequel needs none."])
    sample = {"game": games.first.slug}
    start_example = games.first.rules.start.example
    if start_example and "title" in start_example:
        sample["title"] = start_example["title"]
    return create_model(
        "GameRequest",
        __base__=GameRequest,
        __doc__=GameRequest.__doc__,
        __cls_kwargs__=dict(show_example(**sample)),
        game=(_build_slug_type(games) | None, Field(default=None, description=description)),
    )


@cache
def build_game_query(games: GameTypes) -> type[GameQuery]:
    """Makes the query of `GET /games`, whose `game` must be one of these."""
    game_field = Field(default=None, description=GameQuery.model_fields["game"].description)
    return create_model("GameQuery", __base__=GameQuery, game=(_build_slug_type(games) | None, game_field))


def _build_slug_type(games: GameTypes) -> Any:
    """Returns a type that takes the slug of any of these games, as people type it."""
    return Annotated[Literal[tuple(games.by_slug)], SLUGIFY]
