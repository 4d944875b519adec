"""The dossier, redo, narration that can be rewritten, when each game was made and played, seats and webhooks."""

import json
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("games", sa.Column("redo_seq", sa.Integer))
    op.add_column("games", sa.Column("last_card", sa.Integer, nullable=False, server_default="0"))
    for name in ("created_at", "updated_at"):
        op.add_column("games", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.create_index("all_games_by_key", "games", ["key_name", "id"])
    _date_games()

    op.add_column("entries", sa.Column("flips", sa.String))
    op.add_column("entries", sa.Column("amended_by", sa.Integer))
    _mark_amended_notes()
    op.drop_index("removed_notes", "entries")

    op.create_table(
        "cards",
        sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        *_required(sa.Integer, "id", "secret", "touched", "size"),
        *_required(sa.String, "kind", "status", "body"),
        sa.PrimaryKeyConstraint("game_id", "id"),
    )
    _add_seats()
    _add_webhooks()


def _add_seats() -> None:
    op.add_column("tokens", sa.Column("external_id", sa.String))
    op.add_column("tokens", sa.Column("changed_at", sa.Integer, nullable=False, server_default="0"))
    seated = sa.text("external_id IS NOT NULL")
    op.create_index(
        "seats", "tokens", ["game_id", "external_id"], unique=True, sqlite_where=seated, postgresql_where=seated
    )
    # Format 1 knows that some token of a game changed, but not which or when.
    op.execute(
        "UPDATE tokens SET changed_at = (SELECT version FROM games WHERE games.id = tokens.game_id) "
        "WHERE game_id IN (SELECT id FROM games WHERE token_changes > 0)"
    )


def _add_webhooks() -> None:
    op.create_table(
        "webhooks",
        *_required(sa.String, "id", "key_name", "url", "kinds", "secret", "status"),
        sa.Column("last_error", sa.String),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("webhooks_by_key", "webhooks", ["key_name"])
    op.create_table(
        "backlogs",
        sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        *_required(sa.String, "webhook_id"),
        *_required(sa.Integer, "first_seq", "last_seq"),
        *_required(sa.BigInteger, "due"),
        sa.Column("failing_since", sa.BigInteger),
        sa.PrimaryKeyConstraint("game_id", "webhook_id"),
    )
    op.create_index("backlogs_by_due", "backlogs", ["webhook_id", "due"])


def _date_games() -> None:
    """An entry opens with its number and its time."""
    opening = "(SELECT substr(body, 1, 80) FROM entries WHERE game_id = games.id AND seq = {})"
    read = sa.text(f"SELECT id, {opening.format(1)}, {opening.format('games.version')} FROM games")
    dates = [
        {"game": game, "created": _seconds(first), "updated": _seconds(last)}
        for game, first, last in op.get_bind().execute(read)
        if first and last
    ]
    if dates:
        op.get_bind().execute(
            sa.text("UPDATE games SET created_at = :created, updated_at = :updated WHERE id = :game"), dates
        )


def _seconds(opening: str) -> int:
    return int(datetime.fromisoformat(opening.split('"at":"')[1].split('"')[0]).timestamp())


def _mark_amended_notes() -> None:
    connection = op.get_bind()
    # A quote inside a JSON string is escaped, so a player's text cannot match.
    amendments = sa.text("SELECT game_id, seq FROM entries WHERE body LIKE :edit OR body LIKE :removal ORDER BY seq")
    read = sa.text("SELECT body FROM entries WHERE game_id = :game AND seq = :seq")
    mark = sa.text("UPDATE entries SET amended_by = :seq WHERE game_id = :game AND seq = :note")
    patterns = {"edit": '%"kind":"edit-note"%', "removal": '%"kind":"remove-note"%'}
    for game, seq in connection.execute(amendments, patterns).all():
        note = json.loads(connection.execute(read, {"game": game, "seq": seq}).scalar_one())["amends"]
        connection.execute(mark, {"game": game, "seq": seq, "note": note})
