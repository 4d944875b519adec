"""Writes the table of a game's kinds of entry, which OpenAPI publishes in the description of an entry's `kind`.

The table is made from the moves, so a new move needs no change here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.game import AnyRules
from domain.core.history.log import ERASE, RESEED, SEAT
from domain.services.actions import get_all_moves

_INTRODUCTION = (
    "Every entry has `seq`, `at`, `actor`, `request` and `summary`. Any kind may also fill `note`, `about`, `dice`, "
    "`changes`, `brief`, `telling` and `advice`, and may be marked by `withdrawn`, `face_down`, `secret` or `erased`. "
    "Each of the other fields is null or false, except in the kinds that can fill it. These are today's kinds:"
)


class _KindSource(NamedTuple):
    """Describes one way in which an entry of some kind is made."""

    kind: str
    title: str
    fills: tuple[str, ...] = ()


_MADE_BY_THE_SERVER = (
    _KindSource(kind="table", title="Add or replace one table"),
    _KindSource(kind="tables", title="Add the tables of a file", fills=("tables",)),
    _KindSource(kind=ERASE, title="Erase words"),
    _KindSource(kind=SEAT, title="Change a token's role or characters"),
    _KindSource(kind="import", title="Import the game", fills=("commitment",)),
    _KindSource(kind=RESEED, title="Change the seed, as the server's host", fills=("commitment",)),
)
"""The kinds of the `InternalMove`s. No game lists those moves, and some are declared where this module cannot see."""


def describe_kinds(rules: AnyRules) -> str:
    """Returns Markdown that lists each kind of entry that a game can log, with the fields that it can fill."""
    sources_by_kind: dict[str, list[_KindSource]] = {}
    for source in _list_sources(rules):
        sources_by_kind.setdefault(source.kind, []).append(source)

    lines = [_INTRODUCTION, "", "| Kind | Command | It can also fill |", "|---|---|---|"]
    for kind, sources in sorted(sources_by_kind.items()):
        titles = "; ".join(source.title for source in sources)
        names = dict.fromkeys(name for source in sources for name in source.fills)
        filled = ", ".join(f"`{name}`" for name in names)
        lines.append(f"| `{kind}` | {titles} | {filled} |")
    return "\n".join(lines)


def _list_sources(rules: AnyRules) -> Iterator[_KindSource]:
    for move in (rules.start, *get_all_moves(rules).values()):
        if move.has_own_kind:
            yield _KindSource(kind=move.spec.logged_as or move.spec.id, title=move.spec.title, fills=move.fills)
    yield from _MADE_BY_THE_SERVER
