"""What the domain needs from outside. The adapters in `api` provide it."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from domain.access import Token
from domain.cards import CardMark, DossierCard
from domain.game import Game, Rules, S
from domain.log import Entry, Narrated
from domain.oracles.tables import Table
from domain.patches import Step
from domain.webhooks import Backlog, Webhook, WebhookStatus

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


class Line(NamedTuple):
    """An entry as JSON text, for those who only pass it on."""

    seq: int
    text: str


class ImportedLine(NamedTuple):
    seq: int
    text: str
    withdrawn_by: int | None
    removes_note: int | None
    amended_by: int | None = None


class Grant(NamedTuple):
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
        """Stores all but its title and its external id."""

    def publish(self, game: Game[Any]) -> None:
        """Shows it under its title and its external id, and refuses an external id that is taken."""

    def hide(self, game_id: str, since: datetime) -> None: ...

    def hidden_before(self, moment: datetime) -> list[str]: ...

    def remove(self, game_id: str) -> None: ...

    def marks(self, game_ids: Collection[str]) -> Mapping[str, tuple[int, int]]:
        """For each game that exists, a mark that differs after any change to its log or its tokens."""

    def state_from(self, rules: Rules[S], plain: Any) -> S: ...


class Log(Protocol):
    def append(self, game: Game[Any], entry: Entry, reversal: Reversal | None, retry: Retry | None) -> int:
        """Returns the entry's size in bytes."""

    def restore(self, game_id: str, lines: Sequence[ImportedLine]) -> None: ...

    def entry(self, game: Game[Any], seq: int) -> Entry | None: ...

    def entries(self, game: Game[Any], after: int, limit: int) -> list[Entry]:
        """The log as it stood at the game's version, whatever has happened since."""

    def lines(self, game: Game[Any], after: int, limit: int) -> list[Line]:
        """The same as `entries`, unparsed, and so in the shape of the release that wrote them."""

    def slice(self, game: Game[Any], seqs: range) -> list[Narrated]:
        """The first of these entries, in the range's order: at least one, and no more than are light to hold."""

    def latest_told(self, game: Game[Any], count: int) -> list[Narrated]:
        """The last plays and notes that are part of the story, oldest first."""

    def replay(self, game: Game[Any], key: str) -> tuple[Entry, str] | None:
        """The entry stored with this key, and its request's fingerprint."""

    def withdraw(self, game_id: str, seq: int, by: int) -> Reversal: ...

    def put_back(self, game_id: str, seq: int, by: int) -> Reversal:
        """Returns the reversal of the undo that withdrew it."""

    def is_removed_note(self, game_id: str, seq: int) -> bool: ...

    def trim(self, game_id: str, keep: int) -> None:
        """Erases every entry after the first `keep`."""


class Tables(Protocol):
    def get(self, game_id: str, slug: str) -> Table | None: ...

    def all(self, game_id: str) -> list[Table]: ...

    def sizes(self, game_id: str) -> Mapping[str, int]:
        """The bytes of each table, by slug."""

    def put(self, game_id: str, table: Table) -> int:
        """Returns the table's size in bytes."""

    def remove(self, game_id: str, slug: str) -> None: ...


class Cards(Protocol):
    def marks(self, game_id: str, ids: Collection[int] | None = None) -> Mapping[int, CardMark]:
        """Of those cards that exist, or of all, in id order."""

    def get(self, game_id: str, ids: Collection[int]) -> list[DossierCard]:
        """In id order. Their links may name cards that have been removed."""

    def put(self, game_id: str, card: DossierCard, touched: int) -> int:
        """Returns the card's size in bytes."""

    def touch(self, game_id: str, ids: Collection[int], seq: int) -> None: ...

    def remove(self, game_id: str, card_id: int) -> None: ...


class Tokens(Protocol):
    def find(self, digest: str) -> Grant | None: ...

    def find_all(self, digests: Collection[str]) -> Mapping[str, Grant]: ...

    def all(self, game_id: str) -> list[Token]: ...

    def seat(self, game_id: str, external_id: str) -> Token | None: ...

    def changed_at(self, game_id: str, token_id: str) -> int:
        """The game's version when its role or characters last changed, or 0."""

    def add(self, game_id: str, token: Token, digest: str) -> None: ...

    def change(self, game_id: str, token: Token) -> None: ...

    def remove(self, game_id: str, token_id: str) -> None: ...


class Webhooks(Protocol):
    """Appending an entry makes it due to each webhook of the game's key."""

    def all(self, key_name: str) -> list[Webhook]: ...

    def add(self, key_name: str, webhook: Webhook, secret: str) -> None: ...

    def change(self, webhook: Webhook) -> None: ...

    def remove(self, webhook_id: str) -> None: ...

    def hurry(self, webhook_id: str) -> None:
        """Makes all that is waiting for a retry due, with a fresh three days."""

    def with_work(self, key_names: Collection[str], now: float) -> list[Webhook]: ...

    def claim(self, webhook_id: str, now: float, until: float) -> Backlog | None:
        """One game's backlog, which nobody else is given before `until`."""

    def release(self, backlog: Backlog, due: float) -> bool:
        """Stores how far it has got. False if the claim had lapsed."""

    def mark(self, webhook_id: str, status: WebhookStatus, last_error: str | None) -> None:
        """A disabled one stays so, and no `last_error` keeps the one before."""


@dataclass(frozen=True)
class Records:
    """Everything stored, inside one transaction."""

    games: Games
    log: Log
    tables: Tables
    tokens: Tokens
    cards: Cards = cast(Cards, None)  # noqa: RUF009
    """Only the dossier uses it, so a repository that keeps none may leave it out."""
    webhooks: Webhooks = cast(Webhooks, None)  # noqa: RUF009


class Repository(Protocol):
    """Both methods raise `Unavailable` while the database is down, full or locked."""

    async def read(self, work: Callable[[Records], T]) -> T:
        """Runs `work` on one consistent snapshot."""

    async def write(self, work: Callable[[Records], T]) -> T:
        """Runs `work` all or nothing, and returns only once it is on disk."""


class World(Protocol):
    def now(self) -> datetime: ...

    def new_id(self) -> str:
        """Unique, and sorting after older ones."""

    def new_seed(self) -> str: ...

    def new_secret(self) -> str: ...


async def _no_room_to_make() -> None:
    pass


@dataclass(frozen=True)
class House:
    """Where the games are played: all that a use case is handed."""

    repository: Repository
    world: World
    changed: Callable[[str], None]
    """Told the id of a game after each commit that changes it."""
    queue: Callable[[str], AbstractAsyncContextManager[object]] = nullcontext
    """Where one game's writes wait for each other, so that they take up nothing that other games need."""
    make_room: Callable[[], Awaitable[None]] = _no_room_to_make
    """Frees what is kept back so that a full database can still erase."""

    async def change(self, game_id: str, work: Callable[[Records], T]) -> T:
        async with self.queue(game_id):
            result = await self.repository.write(work)
        self.changed(game_id)
        return result
