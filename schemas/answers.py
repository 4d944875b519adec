"""Makes the models that describe a game's commands' answers and its stream's events in OpenAPI.

They are never instantiated, since answers are written straight from dataclasses. They are pydantic models because
dozens of routes name each one, and FastAPI reuses a model's schema, where it would build a dataclass's every time.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, create_model

from domain.journal.story.passages import Passage
from schemas.game_types import GameType
from schemas.resources.tables import Skipped

OPTIONAL = "x-optional"
"""Marks a field that an answer may leave out. The OpenAPI document calls every other field of an answer required."""


@dataclass(frozen=True, kw_only=True)
class AnswerModels:
    """Holds one game's models. For the noun `bout` they are `BoutAnswer`, `CreatedBout` and `BoutEvent`."""

    command: type[BaseModel]
    created: type[BaseModel]
    event: type[BaseModel]


@cache
def get_answer_models(game_type: GameType[Any]) -> AnswerModels:
    """Returns a game's three models, each of which holds an entry and the game. They are made once."""
    noun = game_type.noun
    shapes = game_type.shapes
    shared_fields: dict[str, Any] = {
        "entry": (
            shapes.entry,
            Field(description="This is the new entry of the log. Its `summary` says what happened."),
        ),
        noun: (shapes.view, Field(description=f"This is the {noun} as it is now, with what you may do `next`.")),
    }
    command = create_model(
        f"{noun.title()}Answer",
        __doc__=f"The answer holds the new entry and the {noun}.",
        **shared_fields,
        skipped=(list[Skipped], _declare_optional("Only an upload of tables has this. It lists what was not loaded.")),
    )
    token_description = "The owner's token is shown only this once. Send it as `Authorization: Bearer …` from now on."
    created = create_model(
        f"Created{noun.title()}",
        __doc__=f"The answer holds the new {noun}, its first entry and its owner's token.",
        token=(str, Field(description=token_description)),
        **shared_fields,
    )
    passages_description = (
        "With `passages=true`, this lists the passages that the entry added or changed. "
        "Null means that you should read them all again."
    )
    event = create_model(
        f"{noun.title()}Event",
        __doc__=f"The `data` of each event holds one entry, and the {noun} as it is now.",
        **shared_fields,
        passages=(list[Passage] | None, _declare_optional(passages_description)),
        dropped=(list[int], _declare_optional("With `passages=true`, the passages with these seqs leave the story.")),
    )
    return AnswerModels(command=command, created=created, event=event)


def _declare_optional(description: str) -> Any:
    return Field(description=description, json_schema_extra={OPTIONAL: True})
