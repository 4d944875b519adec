"""A game of any kind, and what the shared code needs from its rules.

A game's state is a frozen dataclass. Its `engine` field is private: exported, but in no view and no `changes`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, Literal

from domain.core import limits
from domain.core.access import Caller
from domain.core.dice import commitment_to
from domain.core.erasure import PendingErasure
from domain.core.errors import Fault, Forbidden
from domain.core.log import Entry, Telling
from domain.core.moves import CommandSpec, Move
from domain.core.offers import Offer
from domain.core.turns import S


@dataclass(frozen=True)
class JournalFrame:
    """The Markdown blocks that a journal opens and closes with."""

    opening: Sequence[str]
    closing: Sequence[str]
    credit: Sequence[str] = ()


@dataclass(frozen=True)
class Standing:
    """Where a game stands, as lines of plain text."""

    sheet: Sequence[str] = ()
    at_stake: Sequence[str] = ()
    """Open contracts or clocks."""
    pending: Sequence[str] = ()
    background: Sequence[str] = ()
    """What seldom changes, and so need not be said after every play."""
    portrait: Sequence[str] = ()
    """Who the story is about, in full, for whoever narrates it."""


Who = Literal["players", "owner", "nobody"]
_INSTEAD = {
    "entered_dice": " Let the server roll. To do so, leave `dice` out.",
    "terms": " Declare the action, and they will judge it.",
}


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    entered_dice: Who = "players"
    """Who may send `dice`. The guided prologue is exempt."""
    undo: Who = "players"
    """Who may undo and redo."""

    def allows(self, caller: Caller, key: str) -> bool:
        return getattr(self, key) in ("players", caller.role)

    def require(self, caller: Caller, key: str) -> None:
        if not self.allows(caller, key):
            who = "nobody may do this" if getattr(self, key) == "nobody" else "only the owner may do this"
            instead = _INSTEAD.get(key, "")
            raise Forbidden("house-rule", f"By this game's house rule on {key.replace('_', ' ')}, {who}.{instead}")


@dataclass(frozen=True, eq=False)
class Rules(Generic[S]):
    kind: str
    name: str
    state: type[S]
    entry: type[Entry]
    start: type[Move[S]]
    """The command that begins a game."""
    moves: Mapping[str, type[Move[S]]]
    now: Callable[[S, Caller], Any]
    """What its moves are handed, to make their offers."""
    most_pressing_first: Callable[[Any], Sequence[str]]
    """The order of `next`, by id. A move that it leaves out comes last."""
    faults: Callable[[S], Iterable[Fault]]
    """Each invariant that a state breaks."""
    frame: Callable[[S], JournalFrame]
    is_over: Callable[[S], bool]
    character_ids: Callable[[S], Collection[int]]
    players_share_undo: bool
    house_rules: Callable[[S], HouseRules] = lambda _: HouseRules()
    owner: str | None = None
    """What the table calls the owner, if it has a word."""
    story_frame: Callable[[S], JournalFrame] = lambda _: JournalFrame((), ())
    """Like `frame`, with no bookkeeping, and nothing in the opening that gives the story away."""
    standing: Callable[[S], Standing] = lambda _: Standing()
    beats: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The ways of saying each beat of a `Telling`. They may use `{who}`, and take in `{said}`."""
    sequels: Collection[str] = ()
    """The kinds of play that are told in one breath with the failure before them."""
    story_telling: Callable[[Any], Telling | None] = attrgetter("telling")
    """An entry's telling, in the voice of whoever tells the story."""
    undo_passes_over: Callable[[Entry], bool] = lambda _: False
    """Whether this entry changed nothing that is part of play, though its kind of move can be undone."""
    reconcile: Callable[[S, S], S] = lambda _, restored: restored
    """Takes the present state and the one that an undo or a redo restores, and settles any clash between the restored
    one and what undo has passed over."""

    @cached_property
    def plays(self) -> dict[str, type[Move[S]]]:
        """The moves that `next` may list."""
        return {slug: move for slug, move in self.moves.items() if move.spec.listed == "next"}


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    id: str
    rules: Rules[S]
    state: S
    seed: str = field(repr=False)
    version: int = 0
    title: str | None = None
    key_name: str | None = None
    external_id: str | None = None
    draws: int = 0
    last_play: int | None = None
    """The seq that undo would withdraw."""
    size: int = 0
    """Bytes of log, tables and cards, as exported."""
    state_size: int = 0
    redo_seq: int | None = None
    """The seq that redo would put back."""
    last_card: int = 0
    updated_at: datetime | None = None
    erasure: PendingErasure | None = None
    """While one is under way, the game takes no other command."""

    @property
    def house_rules(self) -> HouseRules:
        return self.rules.house_rules(self.state)

    @property
    def commitment(self) -> str:
        return commitment_to(self.seed)

    def has_room_for(self, more: int = 0) -> bool:
        return self.size + self.state_size + more + limits.HEADROOM <= limits.GAME_BYTES

    def lets(self, caller: Caller, spec: CommandSpec) -> bool:
        """Whether their role and the house rules allow it."""
        if caller.role not in ("owner", spec.needs):
            return False
        return not spec.governed_by or all(self.house_rules.allows(caller, key) for key in spec.governed_by)

    def offers(self, caller: Caller) -> list[Offer]:
        if caller.role not in ("owner", "player") or not self.has_room_for():
            return []
        plays, now = self.rules.plays, self.rules.now(self.state, caller)
        in_order = {each: plays[each] for each in self.rules.most_pressing_first(now) if each in plays} | plays
        listed = [each for each in in_order.values() if self.lets(caller, each.spec)]
        return [offer for move in listed for offer in move.offers(now)]
