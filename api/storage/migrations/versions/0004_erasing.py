"""Format 4: an erasure is kept with its game until it is done, and a secret card says since when it has been one.

No entry changes its shape. The only ones rewritten are those of an erasure that a crash cut short under release 1.2.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_WORDS, _QUOTES, _LABEL = 1, 2, 4
_SLICE = 200
_CARD_KINDS = ("add-card", "edit-card", "remove-card")
_WORDY_FIELDS = ("brief", "advice", "oracle", "card", "envision", "telling", "tables", "price", "answer")


def upgrade() -> None:
    _finish_erasures()
    op.drop_table("scrubs")
    op.execute("UPDATE cards SET size = 0, body = '' WHERE removed = 1 AND size > 0")
    op.execute("ALTER TABLE cards RENAME COLUMN secret TO secret_since")
    op.execute("UPDATE games SET format = 4")
    # The check keeps a process of an older release from adding a game.
    op.execute("ALTER TABLE games ADD COLUMN erasure VARCHAR CHECK (format >= 4)")
    is_pending = sa.text("erasure IS NOT NULL")
    op.create_index("games_being_erased", "games", ["id"], sqlite_where=is_pending, postgresql_where=is_pending)
    op.create_table(
        "erasure_steps",
        sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "number", name="erasure_steps_key"),
    )


def _finish_erasures() -> None:
    """Release 1.2 listed in `scrubs` the entries that it had hidden, and had yet to blank on the disk."""
    connection = op.get_bind()
    waiting = sa.text(
        "SELECT game_id, seq, erasing, size, fingerprint, reverse_patch, body "
        f"FROM scrubs JOIN entries USING (game_id, seq) LIMIT {_SLICE}"
    )
    this_entry = "WHERE game_id = :game_id AND seq = :seq"
    statements = (
        "UPDATE entries SET size = :size, fingerprint = :fingerprint, reverse_patch = :reverse_patch, body = :body "
        + this_entry,
        "UPDATE games SET size = size - :freed WHERE id = :game_id",
        "DELETE FROM scrubs " + this_entry,
    )
    while True:
        rows = [_blank_row(row) for row in connection.execute(waiting).mappings()]
        if not rows:
            return
        for statement in statements:
            connection.execute(sa.text(statement), rows)


def _blank_row(row: sa.RowMapping) -> dict[str, Any]:
    entry = json.loads(row["body"])
    erasing = row["erasing"]
    if erasing & _LABEL:
        entry["actor"]["label"] = None
    if erasing & _WORDS:
        _blank_words(entry)
    elif erasing & _QUOTES:
        _blank_quotations(entry)
    body = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
    size = len(body.encode()) + 1
    patch_holds_them = erasing & (_QUOTES if entry["undoes"] else _WORDS)
    return {
        "game_id": row["game_id"],
        "seq": row["seq"],
        "size": size,
        "freed": row["size"] - size,
        "fingerprint": None if entry["erased"] else row["fingerprint"],
        "reverse_patch": None if patch_holds_them else row["reverse_patch"],
        "body": body,
    }


def _blank_words(entry: dict[str, Any]) -> None:
    names_a_card = entry["kind"] in _CARD_KINDS and entry["card"]
    entry["request"] = {"card": entry["card"]["id"]} if names_a_card else {}
    entry |= {name: None for name in _WORDY_FIELDS if name in entry}
    # Bookkeeping has a passage only as long as it has a note.
    entry["note"] = None if entry["note"] is None or entry["kind"].endswith("note") else ""
    entry["summary"] = "Its words have been erased."
    entry["erased"] = True
    _keep_only_numbers(entry)


def _blank_quotations(entry: dict[str, Any]) -> None:
    entry |= {"summary": "What it quoted has been erased.", "brief": None, "telling": None, "oracle": None}
    if entry["card"]:
        entry["card"] |= {"name": f"Card {entry['card']['id']}", "text": ""}
    _keep_only_numbers(entry)


def _keep_only_numbers(entry: dict[str, Any]) -> None:
    for change in entry["changes"]:
        for side in ("before", "after"):
            if not isinstance(change[side], int):
                change[side] = None
