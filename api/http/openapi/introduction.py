"""Writes the text at the top of the OpenAPI document."""

from domain.core.text.wording import format_list
from schemas.game_types import GameTypes

_INTRODUCTION = """\
This API referees {games}. It builds the pool of dice, explains it, applies the outcome and lists what may happen \
next, so a client needs no rules.

1. **Start a {noun}** with `POST {base}`. Copy the answer's `token` into **Authorize**, and keep `{noun}.id`, which is \
the `id` in every path. Each game has its own token.
2. Read `entry.summary`, which says what happened. Then pick an action from `{noun}.next`.
3. Send the action's `body` to its `path`, with a value for each of its required `inputs`. An input named `a.b` \
goes in the body as `{{"a": {{"b": …}}}}`. The answer has a new `entry` and a new `next`, so go back to step 2.

Every game here is played in those three steps, under its own path.

**If you are refused**, nothing has changed. Match on the answer's `code`, and read `detail`, which says what would \
work. **To retry a move safely**, send an `Idempotency-Key`. **For a light answer** that leaves the game out, send \
`Prefer: return=minimal`. **To page a list**, send its `next_cursor` as `cursor`. Options \
are read as people type them, so `Almost Certain` means `almost-certain`.

A script or a language model may prefer the six operations of **The short way**. They have a \
[document of their own](openapi/short.json) and a [guide](llms.txt).

The examples are recorded from real games, with long lists cut short. {credits}
"""


def write_introduction(games: GameTypes) -> str:
    """Returns the introduction, whose example is the first game."""
    names = [f"*{game_type.rules.name}* (`{game_type.base}`)" for game_type in games]
    credits = [game_type.credit for game_type in games if game_type.credit]
    return _INTRODUCTION.format(
        games=format_list(names), noun=games.first.noun, base=games.first.base, credits=" ".join(credits)
    )
