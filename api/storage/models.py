"""What is stored. States, entries and tables are JSON text, so that they can be served without being parsed."""

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field, SQLModel

STATE_FORMAT = 4
_HAS_AN_ERASURE = text("erasure IS NOT NULL")


def _sparse(name: str, *columns: str, unique: bool = False) -> Index:
    """An index of only the rows whose last column is set."""
    where = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    __table_args__ = (
        _sparse("games_by_external_id", "key_name", "external_id", unique=True),
        Index("games_by_key", "key_name", "kind", "id"),
        Index("all_games_by_key", "key_name", "id"),
        _sparse("hidden_games", "hidden_since"),
        Index("games_being_erased", "id", sqlite_where=_HAS_AN_ERASURE, postgresql_where=_HAS_AN_ERASURE),
    )

    id: str = Field(primary_key=True)
    kind: str
    format: int
    version: int
    token_changes: int
    title: str | None
    key_name: str | None
    external_id: str | None
    seed: str
    draws: int
    last_play: int | None
    redo_seq: int | None
    last_card: int
    size: int
    hidden_since: int | None = Field(sa_type=BigInteger)
    created_at: int = Field(sa_type=BigInteger)
    updated_at: int = Field(sa_type=BigInteger)
    state: str
    erasure: str | None
    """The erasure that is under way, as JSON."""


class EntryRow(SQLModel, table=True):
    """A plain move sets none of the indexed columns. The long ones come last, where SQLite need not read past them."""

    __tablename__ = "entries"
    __table_args__ = (
        _sparse("entries_by_retry_key", "game_id", "retry_key", unique=True),
        _sparse("entries_by_parent", "game_id", "parent"),
        _sparse("entries_by_cards", "game_id", "passage", "cards"),
        _sparse("entries_by_seed", "game_id", "seq", "ends_seed"),
    )

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    seq: int = Field(primary_key=True)
    kind: str
    size: int
    passage: int | None
    parent: int | None
    """What it follows or amends."""
    cards: str | None
    """The ids of those that it is filed under, each between spaces."""
    ends_seed: str | None
    """`reveal`, `import` or `reseed`."""
    seats: str | None
    affects: str | None
    withdrawn_by: int | None
    flips: str | None
    """The seqs of its earlier undos and redos, so that the log can be read as it stood at any version."""
    amended_by: int | None
    retry_key: str | None
    fingerprint: str | None
    previous_play: int | None
    reverse_patch: str | None
    body: str


class ErasureStepRow(SQLModel, table=True):
    """One commit's worth of an erasure that is under way. It is deleted as it is done."""

    __tablename__ = "erasure_steps"

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    body: str


class TokenRow(SQLModel, table=True):
    __tablename__ = "tokens"
    __table_args__ = (
        Index("tokens_by_game", "game_id", "id", unique=True),
        _sparse("seats", "game_id", "external_id", unique=True),
        _sparse("seats_by_person", "external_id"),
    )

    digest: str = Field(primary_key=True)
    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE")
    id: str
    role: str
    label: str | None
    characters: str
    external_id: str | None


class RevocationRow(SQLModel, table=True):
    """A secret that opened the game once, and whose seat it was."""

    __tablename__ = "revocations"

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    digest: str = Field(primary_key=True)
    external_id: str | None


class TableRow(SQLModel, table=True):
    __tablename__ = "oracle_tables"

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    slug: str = Field(primary_key=True)
    put_at: int
    name: str
    size: int
    body: str


class CardRow(SQLModel, table=True):
    """A removed card keeps its row, with no body, since who sees its past depends on whether it was secret."""

    __tablename__ = "cards"

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    id: int = Field(primary_key=True)
    kind: str
    status: str
    secret_since: int
    """The seq of the entry that last made it secret, or 0 while it is public."""
    removed: int
    filed_by: str | None
    touched: int
    size: int
    body: str


class WebhookRow(SQLModel, table=True):
    __tablename__ = "webhooks"
    __table_args__ = (Index("webhooks_by_key", "key_name", "slot", unique=True),)

    id: str = Field(primary_key=True)
    key_name: str
    slot: int
    """One of the key's ten, so that the database holds the limit."""
    url: str
    kinds: str
    secret: str
    status: str
    last_error: str | None
    rests_until: int | None = Field(sa_type=BigInteger)
    """What its receiver asked for with `Retry-After`, in milliseconds."""


class BacklogRow(SQLModel, table=True):
    """The log is the outbox: this is only the span of it that a webhook has yet to hear. Times are in milliseconds."""

    __tablename__ = "backlogs"
    __table_args__ = (Index("backlogs_by_due", "webhook_id", "due"),)

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    webhook_id: str = Field(primary_key=True)
    """No foreign key, or removing a webhook could fail a command that was under way."""
    first_seq: int
    last_seq: int
    due: int = Field(sa_type=BigInteger)
    failing_since: int | None = Field(sa_type=BigInteger)
