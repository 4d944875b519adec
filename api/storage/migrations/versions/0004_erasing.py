"""Migrates to format 4.

It keeps an erasure with its game until it is done, records when a card became secret and whether it is pinned, and
indexes entries by their kind, by their cards and by whether they head a chapter.

No entry changes its shape. The only entries that are rewritten are those of an erasure that a crash cut short under
release 1.2.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_Entry = dict[str, Any]

# These are the bits of `scrubs.erasing`, which say what must be erased from an entry.
_WORDS = 1
_QUOTES = 2
_LABEL = 4

_ENTRIES_AT_ONCE = 200
_CARD_KINDS = ("add-card", "edit-card", "remove-card")
_FIELDS_WITH_WORDS = ("brief", "advice", "oracle", "card", "envision", "telling", "tables", "price", "answer")


def upgrade() -> None:
    """Finishes release 1.2's erasures, and then changes the tables."""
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
    op.execute("ALTER TABLE cards ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0")
    op.create_index(
        "cards_by_kind", "cards", ["game_id", "removed", "kind", "status", "pinned", "secret_since", "touched", "id"]
    )
    op.create_index("entries_by_kind", "entries", ["game_id", "kind", "seq"])
    is_filed = sa.text("cards IS NOT NULL")
    op.create_index(
        "filed_entries", "entries", ["game_id", "seq", "cards"], sqlite_where=is_filed, postgresql_where=is_filed
    )
    _index_headings()


def _index_headings() -> None:
    """Marks the entries that may be the heading of a chapter. It does no harm to mark one too many."""
    op.execute("ALTER TABLE entries ADD COLUMN heading INTEGER")
    mark_headings = sa.text("UPDATE entries SET heading = 1 WHERE body LIKE :of_a_note OR body LIKE :of_a_play")
    op.execute(mark_headings.bindparams(of_a_note='%"chapter":true%', of_a_play='%"chapter":"%'))
    is_heading = sa.text("heading IS NOT NULL")
    op.create_index(
        "entries_by_heading",
        "entries",
        ["game_id", "passage", "heading"],
        sqlite_where=is_heading,
        postgresql_where=is_heading,
    )


def _finish_erasures() -> None:
    """Blanks the entries in `scrubs`, where release 1.2 listed those that it had hidden but not yet blanked on disk."""
    connection = op.get_bind()
    select_waiting = sa.text(
        "SELECT game_id, seq, erasing, size, fingerprint, reverse_patch, body "
        f"FROM scrubs JOIN entries USING (game_id, seq) LIMIT {_ENTRIES_AT_ONCE}"
    )
    this_entry = "WHERE game_id = :game_id AND seq = :seq"
    statements = (
        "UPDATE entries SET size = :size, fingerprint = :fingerprint, reverse_patch = :reverse_patch, body = :body "
        + this_entry,
        "UPDATE games SET size = size - :freed WHERE id = :game_id",
        "DELETE FROM scrubs " + this_entry,
    )
    while True:
        rows = [_blank_row(row) for row in connection.execute(select_waiting).mappings()]
        if not rows:
            return
        for statement in statements:
            connection.execute(sa.text(statement), rows)


def _blank_row(row: sa.RowMapping) -> dict[str, object]:
    """Blanks one entry, and returns the values for the statements that store it."""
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

    fingerprint = row["fingerprint"]
    if entry["erased"]:
        fingerprint = None

    # An undo's patch quotes the words of the entry that it undid. Any other entry's patch goes with its own words.
    bit_for_patch = _QUOTES if entry["undoes"] else _WORDS
    reverse_patch = row["reverse_patch"]
    if erasing & bit_for_patch:
        reverse_patch = None

    return {
        "game_id": row["game_id"],
        "seq": row["seq"],
        "size": size,
        "freed": row["size"] - size,
        "fingerprint": fingerprint,
        "reverse_patch": reverse_patch,
        "body": body,
    }


def _blank_words(entry: _Entry) -> None:
    """Removes the words that the entry's author typed."""
    entry["request"] = {}
    if entry["kind"] in _CARD_KINDS and entry["card"]:
        entry["request"]["card"] = entry["card"]["id"]
    for name in _FIELDS_WITH_WORDS:
        if name in entry:
            entry[name] = None
    if entry["kind"].endswith("note"):
        entry["note"] = None
    elif entry["note"] is not None:
        # A bookkeeping entry has a passage only as long as it has a note, so it keeps an empty one.
        entry["note"] = ""
    entry["summary"] = "Its words have been erased."
    entry["erased"] = True
    _keep_only_numbers(entry)


def _blank_quotations(entry: _Entry) -> None:
    """Removes the text in which the entry may quote erased words."""
    entry["summary"] = "What it quoted has been erased."
    entry["brief"] = None
    entry["telling"] = None
    entry["oracle"] = None
    card = entry["card"]
    if card:
        card["name"] = f"Card {card['id']}"
        card["text"] = ""
    _keep_only_numbers(entry)


def _keep_only_numbers(entry: _Entry) -> None:
    """Removes every value but the whole numbers from the entry's list of changes."""
    for change in entry["changes"]:
        for side in ("before", "after"):
            if not isinstance(change[side], int):
                change[side] = None
