"""Games, their entries, their tokens and their own tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _of_a_game() -> sa.Column[Any]:
    return sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False)


def _sparse_index(name: str, table: str, *columns: str, unique: bool = False) -> None:
    where = sa.text(f"{columns[-1]} IS NOT NULL")
    op.create_index(name, table, list(columns), unique=unique, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    op.create_table(
        "games",
        *_required(sa.String, "id", "kind", "seed"),
        *_required(sa.Integer, "format", "version", "token_changes", "draws", "size"),
        *_optional(sa.String, "title", "key_name", "external_id"),
        *_optional(sa.Integer, "last_play"),
        *_optional(sa.BigInteger, "hidden_since"),
        *_required(sa.String, "state"),
        sa.PrimaryKeyConstraint("id"),
    )
    _sparse_index("games_by_external_id", "games", "key_name", "external_id", unique=True)
    _sparse_index("hidden_games", "games", "hidden_since")
    op.create_index("games_by_key", "games", ["key_name", "kind", "id"])

    op.create_table(
        "entries",
        _of_a_game(),
        *_required(sa.Integer, "seq"),
        *_optional(sa.Integer, "withdrawn_by", "removes_note", "previous_play"),
        *_optional(sa.String, "retry_key", "fingerprint", "reverse_patch"),
        *_required(sa.String, "body"),
        sa.PrimaryKeyConstraint("game_id", "seq"),
    )
    _sparse_index("entries_by_retry_key", "entries", "game_id", "retry_key", unique=True)
    _sparse_index("removed_notes", "entries", "game_id", "removes_note")

    op.create_table(
        "tokens",
        _of_a_game(),
        *_required(sa.String, "digest", "id", "role", "characters"),
        *_optional(sa.String, "label"),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_index("tokens_by_game", "tokens", ["game_id", "id"], unique=True)

    op.create_table(
        "oracle_tables",
        _of_a_game(),
        *_required(sa.String, "slug"),
        *_required(sa.Integer, "size"),
        *_required(sa.String, "body"),
        sa.PrimaryKeyConstraint("game_id", "slug"),
    )
