"""What the domain needs from outside. The adapters in `api` provide it."""

from collections.abc import Callable, Collection, Coroutine, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Protocol, TypeVar

from domain.core.access import Token
from domain.core.cards import CardMark, DossierCard
from domain.core.erasure import ErasureStep, PendingErasure
from domain.core.errors import Unavailable
from domain.core.game import Game, Rules
from domain.core.log import Entry
from domain.core.logged import Logged
from domain.core.patches import Step
from domain.core.tables import Table
from domain.core.turns import S
from domain.core.webhooks import Backlog, Webhook, WebhookStatus

T = TypeVar("T")


@dataclass(frozen=True)
class Reversal:
    """How to undo one entry. An undo has one too, which is how to redo."""

    patch: Sequence[Step]
    previous_play: int | None


@dataclass(frozen=True)
class Retry:
    """An idempotency key, scoped to its credential, and the request that it came with."""

    key: str
    fingerprint: str


class Retried(NamedTuple):
    seq: int
    fingerprint: str | None


@dataclass(frozen=True)
class StoredEntry:
    """All that is kept of one entry and can hold words."""

    entry: Entry
    patch: Sequence[Step] | None
    fingerprint: str | None
    size: int


class ImportedLine(NamedTuple):
    """A `Logged` that is ready to store. It is cheap to send from the process that read an export."""

    seq: int
    kind: str
    text: str
    seats: tuple[str, ...] | None = None
    parent: int | None = None
    passage: int | None = None
    cards: Collection[int] = ()
    withdrawn_by: int | None = None
    amended_by: int | None = None

    @classmethod
    def of(cls, logged: Logged, text: str) -> "ImportedLine":
        entry, parent = logged.entry, logged.parent.entry.seq if logged.parent else None
        return cls(entry.seq, entry.kind, text, logged.seats, parent, logged.passage, logged.cards)


class TokenGrant(NamedTuple):
    game_id: str
    kind: str
    token: Token


class Listed(NamedTuple):
    """A game in brief."""

    id: str
    kind: str
    title: str | None
    external_id: str | None
    version: int
    created_at: datetime
    updated_at: datetime


@dataclass(frozen=True, kw_only=True)
class GameFilter:
    kind: str | None = None
    external_id: str | None = None
    external_id_prefix: str | None = None
    updated_since: datetime | None = None
    seat: str | None = None


class Games(Protocol):
    def get(self, game_id: str, *, lock: bool = False) -> Game[Any] | None: ...

    def key_of(self, kind: str, game_id: str) -> str | None:
        """The name of the API key that owns it."""

    def owned_by(self, key_name: str, kind: str, after: str, limit: int) -> list[Game[Any]]: ...

    def listed(self, key_name: str, wanted: GameFilter, after: str, limit: int) -> list[Listed]: ...

    def find(self, key_name: str, external_id: str) -> Game[Any] | None: ...

    def add(self, game: Game[Any], hidden_since: datetime) -> None:
        """Adds it hidden. A hidden game, one that is half made or half erased, exists for nobody."""

    def save(self, game: Game[Any]) -> None:
        """Stores all but its title, its external id and its erasure."""

    def publish(self, game: Game[Any]) -> None:
        """Shows it under its title and its external id, and refuses an external id that is taken."""

    def hide(self, game_id: str, since: datetime) -> None: ...

    def hidden_before(self, moment: datetime) -> list[str]: ...

    def set_erasure(self, game_id: str, erasure: PendingErasure | None) -> None: ...

    def list_being_erased(self) -> list[str]: ...

    def shed(self, game_id: str) -> bool:
        """Removes a slice of a hidden game's entries, cards or tables. False once there are none."""

    def remove(self, game_id: str) -> None: ...

    def marks(self, game_ids: Collection[str]) -> Mapping[str, tuple[int, int]]:
        """For each game that exists, a mark that differs after any change to its log or its tokens."""

    def state_from(self, rules: Rules[S], plain: Any) -> S: ...


class Log(Protocol):
    """Whether an entry is withdrawn or rewritten is read as it stood at the game's version."""

    def append(self, game: Game[Any], logged: Logged, reversal: Reversal | None, retry: Retry | None) -> int:
        """Returns the entry's size in bytes."""

    def restore(self, game_id: str, lines: Sequence[ImportedLine]) -> None: ...

    def get(self, game: Game[Any], seqs: Sequence[int]) -> list[Logged]:
        """Those that exist, in this order."""

    def get_if_light(self, game: Game[Any], seqs: Sequence[int]) -> list[Logged] | None:
        """None if they, with what follows them, are too much to hold at once."""

    def slice(self, game: Game[Any], seqs: range) -> list[Logged]:
        """The first of these entries, in the range's order: at least one, and no more than are light to hold."""

    def slice_among(self, game: Game[Any], seqs: Sequence[int]) -> list[Logged]:
        """Like `slice`, of any seqs in rising order."""

    def untouched(self, game: Game[Any], seqs: range) -> list[str | None]:
        """The JSON of each of the first few, or None where it is long, secret, or touched by a later entry."""

    def passages(self, game: Game[Any], seqs: range, most: int, but: Sequence[str] = ()) -> list[Logged]:
        """Like `slice`, of those in force that make a passage, leaving out some kinds."""

    def slice_of_revised(self, game: Game[Any], seqs: range, kinds: Sequence[str]) -> list[Logged]:
        """Like `slice`, of those that were ever undone or rewritten, and of all of these kinds. It may be empty."""

    def list_amendments(self, game: Game[Any], seq: int) -> list[int]:
        """The seqs of the entries that rewrote or removed this one's narration, in order."""

    def list_card_edits(self, game_id: str, card: int) -> list[int]:
        """The seqs of the entries that added or edited this card, or another card with a note about it, in order."""

    def followers(self, game: Game[Any], heads: Sequence[Logged]) -> list[Logged]: ...

    def passages_about(self, game_id: str, card: int, most: int) -> list[int]:
        """The seqs of those that hold anything filed under this card."""

    def revealed_among(self, game_id: str, seqs: Collection[int]) -> set[int]:
        """Those that were made under a seed that has been revealed."""

    def retried(self, game_id: str, key: str) -> Retried | None: ...

    def withdraw(self, game_id: str, seq: int, by: int) -> Reversal: ...

    def put_back(self, game_id: str, seq: int, by: int) -> Reversal:
        """Returns the reversal of the undo that withdrew it."""

    def is_reversible(self, game_id: str, seq: int) -> bool:
        """Whether the patch is there that would undo this entry or, if it is withdrawn, redo it."""

    def list_revised(self, game_id: str, seqs: range) -> list[int]:
        """Those of these seqs that are withdrawn or rewritten, or that follow or amend another entry."""

    def patches(self, game_id: str, seqs: Sequence[int]) -> list[Sequence[Step]]:
        """The reverse patches of the first of these entries: at least one, and no more than are light to hold."""

    def get_stored(self, game: Game[Any], seqs: Collection[int]) -> list[StoredEntry]: ...

    def overwrite(self, game_id: str, entries: Sequence[StoredEntry]) -> int:
        """Returns the bytes by which they have grown."""


class ErasureSteps(Protocol):
    def put(self, game_id: str, first: int, steps: Sequence[ErasureStep]) -> None:
        """Stores them under the numbers from `first` on, in place of any that are there."""

    def remove_from(self, game_id: str, first: int) -> None: ...

    def take_next(self, game_id: str) -> ErasureStep | None:
        """Returns the first step that is left, and removes it."""


class Tables(Protocol):
    def get(self, game_id: str, slug: str) -> Table | None: ...

    def all(self, game_id: str) -> list[Table]: ...

    def sizes(self, game_id: str) -> Mapping[str, int]:
        """The bytes of each table, by slug."""

    def names(self, game_id: str) -> Mapping[str, str]:
        """By slug."""

    def put_at(self, game_id: str) -> Mapping[str, int]:
        """The seq of the entry that put each table there, by slug."""

    def put(self, game_id: str, table: Table, seq: int) -> int:
        """Returns the table's size in bytes."""

    def remove(self, game_id: str, slug: str) -> None: ...


class Cards(Protocol):
    def marks(self, game_id: str, ids: Collection[int] | None = None) -> Mapping[int, CardMark]:
        """Of those cards that exist, or of all, in id order."""

    def get(self, game_id: str, ids: Collection[int]) -> list[DossierCard]:
        """In id order. Their links may name cards that have been removed."""

    def put(self, game_id: str, card: DossierCard, touched: int, filed_by: str | None, secret_since: int) -> int:
        """Returns the card's size in bytes."""

    def touch(self, game_id: str, ids: Collection[int], seq: int) -> None: ...

    def secret_among(self, game_id: str, ids: Collection[int]) -> Mapping[int, int]:
        """Those that are secret, or were when they were removed, each with the seq that made it so."""

    def filed_by(self, game_id: str, card_id: int) -> str | None:
        """Also of a card that has been removed."""

    def remove(self, game_id: str, card_id: int, filed_by: str | None, secret_since: int) -> None:
        """Only these two facts about it are kept."""


class Tokens(Protocol):
    def find(self, digest: str) -> TokenGrant | None: ...

    def find_all(self, digests: Collection[str]) -> Mapping[str, TokenGrant]: ...

    def all(self, game_id: str) -> list[Token]: ...

    def seat(self, game_id: str, external_id: str) -> Token | None: ...

    def was_revoked(self, game_id: str, *, digest: str | None = None, external_id: str | None = None) -> bool:
        """Whether this secret, or a token of this person's, has ever been removed."""

    def add(self, game_id: str, token: Token, digest: str) -> None: ...

    def change(self, game_id: str, token: Token) -> None: ...

    def remove(self, game_id: str, token_id: str) -> None: ...


class Webhooks(Protocol):
    """Appending an entry makes it due to each webhook of the game's key."""

    def all(self, key_name: str) -> list[Webhook]: ...

    def add(self, key_name: str, webhook: Webhook, secret: str) -> bool:
        """False if the key has as many as it may."""

    def change(self, webhook: Webhook) -> None: ...

    def remove(self, webhook_id: str) -> None: ...

    def hurry(self, webhook_id: str) -> None:
        """Makes all that is waiting for a retry due, with a fresh three days."""

    def rest(self, webhook_id: str, until: float) -> None:
        """Nothing of any game is due to it before then."""

    def any_on(self) -> bool: ...

    def with_work(self, key_names: Collection[str], now: float) -> list[Webhook]: ...

    def claim(self, webhook_id: str, now: float, until: float) -> Backlog | None:
        """One game's backlog, which nobody else is given before `until`."""

    def release(self, backlog: Backlog, due: float) -> bool:
        """Stores how far it has got. False if the claim had lapsed."""

    def mark(self, webhook_id: str, status: WebhookStatus, last_error: str | None) -> None:
        """A disabled one stays so, and no `last_error` keeps the one before."""


@dataclass(frozen=True)
class UnitOfWork:
    """Everything stored, inside one transaction."""

    games: Games
    log: Log
    tables: Tables
    tokens: Tokens
    cards: Cards
    webhooks: Webhooks
    erasure_steps: ErasureSteps


class Repository(Protocol):
    """`read` and `write` raise `Unavailable` while the database is down, full or locked."""

    async def read(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs `work` on one consistent snapshot."""

    async def look_up(self, work: Callable[[UnitOfWork], T]) -> T:
        """A read that needs no snapshot."""

    async def write(self, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        """Runs `work` all or nothing, and returns only once it is on disk.

        With `uses_reserve`, it may take the room that is kept back for erasing.
        """

    def queue(self, game_id: str) -> AbstractAsyncContextManager[object]:
        """Where one game's writes wait for each other, so that they take up nothing that other games need."""

    async def make_room(self) -> None:
        """Frees what is kept back so that a full database can still erase."""

    async def forget(self) -> None:
        """Drops the copies that the database keeps of what has been overwritten, as far as it can."""


class System(Protocol):
    def now(self) -> datetime: ...

    def new_id(self) -> str:
        """Unique, and sorting after older ones."""

    def new_seed(self) -> str: ...

    def new_secret(self) -> str: ...

    def new_signing_secret(self) -> str:
        """For a webhook."""

    async def give_way(self) -> None:
        """Lets other requests be served, if long work has kept them waiting. It is cheap to call often."""

    async def share_work(self, name: str, work: Callable[[], Coroutine[Any, Any, None]], seconds: float | None) -> bool:
        """Starts the work, unless work of this name is running in this process, and waits for it to end.

        Returns False if it has not ended after `seconds`. It goes on even if nobody is waiting any more.
        """


@dataclass(frozen=True)
class Services:
    """All that a use case is handed."""

    repository: Repository
    system: System
    changed: Callable[[str], None]
    """Told the id of a game after each commit that changes it."""

    async def change(self, game_id: str, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        async with self.repository.queue(game_id):
            result = await self.repository.write(work, uses_reserve=uses_reserve)
        self.changed(game_id)
        return result

    async def change_to_free_room(self, game_id: str, work: Callable[[UnitOfWork], T]) -> T:
        """Makes a change that erases something, and so must work on a full disk."""
        try:
            return await self.change(game_id, work)
        except Unavailable:
            await self.repository.make_room()
            return await self.change(game_id, work, uses_reserve=True)
