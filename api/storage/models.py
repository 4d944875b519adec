"""Declares the database's tables. A change here needs a migration in `migrations/versions/`.

States, entries and oracle tables are stored as JSON text, so that they can be served without being parsed.
"""

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field, SQLModel

STATE_FORMAT = 4
"""The version of the stored JSON. A server refuses to load a game that was saved in a higher one."""
_HAS_AN_ERASURE = text("erasure IS NOT NULL")


def _build_partial_index(name: str, *columns: str, unique: bool = False) -> Index:
    """Returns an index that holds only the rows in which the last of these columns is not null."""
    where = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


class GameRow(SQLModel, table=True):
    """A game and its current state. Most columns hold the `Game` field of their name. Times are in Unix seconds."""

    __tablename__ = "games"
    __table_args__ = (
        _build_partial_index("games_by_external_id", "key_name", "external_id", unique=True),
        Index("games_by_key", "key_name", "kind", "id"),
        Index("all_games_by_key", "key_name", "id"),
        _build_partial_index("hidden_games", "hidden_since"),
        Index("games_being_erased", "id", sqlite_where=_HAS_AN_ERASURE, postgresql_where=_HAS_AN_ERASURE),
    )

    id: str = Field(primary_key=True)
    kind: str
    format: int
    version: int
    token_changes: int
    """Counts the changes and removals of tokens, so that open streams know when to check their callers again."""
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
    """This is set while the game is half made or half deleted. Nobody can find a hidden game."""
    created_at: int = Field(sa_type=BigInteger)
    updated_at: int = Field(sa_type=BigInteger)
    state: str
    erasure: str | None
    """The erasure that is under way, as JSON."""


class EntryRow(SQLModel, table=True):
    """Stores one entry in a game's log.

    An ordinary move leaves the last column of each partial index null, and so writes to none of them. The long columns
    come last, so that SQLite need not read past them to reach the others.
    """

    __tablename__ = "entries"
    __table_args__ = (
        Index("entries_by_kind", "game_id", "kind", "seq"),
        _build_partial_index("entries_by_retry_key", "game_id", "retry_key", unique=True),
        _build_partial_index("entries_by_parent", "game_id", "parent"),
        _build_partial_index("entries_by_cards", "game_id", "passage", "cards"),
        _build_partial_index("filed_entries", "game_id", "seq", "cards"),
        _build_partial_index("entries_by_seed", "game_id", "seq", "ends_seed"),
        _build_partial_index("entries_by_heading", "game_id", "passage", "heading"),
    )

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    seq: int = Field(primary_key=True)
    kind: str
    size: int
    passage: int | None
    """The seq of the passage that the entry's words are part of."""
    parent: int | None
    """The seq of the entry that this one follows or amends."""
    cards: str | None
    """The ids of the cards that the entry is filed under, with a space on both sides of each."""
    ends_seed: str | None
    """The entry's kind, if it is one that replaces the seed: `reveal`, `import` or `reseed`."""
    seats: str | None
    """If the entry was written in secret, the seats that it was sent to, as JSON."""
    affects: str | None
    """The earlier passages that the entry changed, as JSON. JSON's `null` means that they are too many to list."""
    withdrawn_by: int | None
    """While the entry is undone, the seq of the undo."""
    flips: str | None
    """The seqs of its earlier undos and redos, so that the log can be read as it stood at any version."""
    amended_by: int | None
    """The seq of the latest entry that rewrote or removed its narration."""
    retry_key: str | None
    """The idempotency key that the request came with."""
    fingerprint: str | None
    """Identifies that request, so that the key cannot be used again for a different one."""
    previous_play: int | None
    """The seq of the play that is next to be undone, once this entry has been."""
    reverse_patch: str | None
    """The steps that turn the state back into what it was before the entry, as JSON."""
    body: str
    heading: int | None
    """This is 1 if the entry was written as the heading of a chapter, whatever has become of it since."""


class ErasureStepRow(SQLModel, table=True):
    """The part of an unfinished erasure that one commit carries out. That commit also deletes the row."""

    __tablename__ = "erasure_steps"

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    body: str


class TokenRow(SQLModel, table=True):
    """A token that opens a game. Only the digest of its secret is stored."""

    __tablename__ = "tokens"
    __table_args__ = (
        Index("tokens_by_game", "game_id", "id", unique=True),
        _build_partial_index("seats", "game_id", "external_id", unique=True),
        _build_partial_index("seats_by_person", "external_id"),
    )

    digest: str = Field(primary_key=True)
    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE")
    id: str
    role: str
    label: str | None
    characters: str
    """The ids of the characters that the token acts for, separated by commas."""
    external_id: str | None


class RevocationRow(SQLModel, table=True):
    """A token that has been removed. The row keeps the digest of its secret, and the person whose seat it was."""

    __tablename__ = "revocations"

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    digest: str = Field(primary_key=True)
    external_id: str | None


class TableRow(SQLModel, table=True):
    """Stores one of a game's own oracle tables."""

    __tablename__ = "oracle_tables"

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    slug: str = Field(primary_key=True)
    put_at: int
    """The seq of the entry that added the table or last replaced it."""
    name: str
    size: int
    body: str


class CardRow(SQLModel, table=True):
    """A card in a game's dossier.

    A removed card keeps its row, with no body, since who may see its past entries depends on whether it was secret.
    """

    __tablename__ = "cards"
    __table_args__ = (
        Index("cards_by_kind", "game_id", "removed", "kind", "status", "pinned", "secret_since", "touched", "id"),
    )

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    id: int = Field(primary_key=True)
    kind: str
    status: str
    secret_since: int
    """The seq of the entry that last made it secret, or 0 while it is public."""
    removed: int
    """This is 1 once the card has been removed, and 0 until then."""
    filed_by: str | None
    """The id of whoever added the card."""
    touched: int
    """The seq of the last entry that changed the card or was about it. It is negative if that was in an earlier game,
    which this one is the sequel of."""
    size: int
    body: str
    pinned: int
    """This is 1 while the card is pinned, and otherwise 0."""


class WebhookRow(SQLModel, table=True):
    """A webhook that belongs to an API key."""

    __tablename__ = "webhooks"
    __table_args__ = (Index("webhooks_by_key", "key_name", "slot", unique=True),)

    id: str = Field(primary_key=True)
    key_name: str
    slot: int
    """Which of its key's ten places the webhook takes. The unique index on it makes the database enforce the limit."""
    url: str
    kinds: str
    """The kinds of entry that are sent to it, as JSON. JSON's `null` means all of them."""
    secret: str
    status: str
    last_error: str | None
    rests_until: int | None = Field(sa_type=BigInteger)
    """The end of the pause that its receiver asked for with `Retry-After`, in Unix milliseconds."""


class BacklogRow(SQLModel, table=True):
    """The span of one game's log that has yet to be sent to one webhook. Times are in Unix milliseconds.

    The log itself serves as the outbox, so no entry is copied here.
    """

    __tablename__ = "backlogs"
    __table_args__ = (Index("backlogs_by_due", "webhook_id", "due"),)

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    webhook_id: str = Field(primary_key=True)
    """This is not a foreign key, since removing a webhook could then fail a command that was under way."""
    first_seq: int
    last_seq: int
    due: int = Field(sa_type=BigInteger)
    """When a sender may next claim the backlog."""
    failing_since: int | None = Field(sa_type=BigInteger)
