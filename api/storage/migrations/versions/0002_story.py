"""The dossier, redo, narration that can be rewritten, and when each game was made and played."""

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
