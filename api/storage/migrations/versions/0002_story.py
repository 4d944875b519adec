"""The dossier, redo, and narration that can be rewritten."""

import json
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
