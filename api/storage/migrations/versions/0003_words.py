"""Format 3: every entry in today's shape, with the columns that say whose passage it is in and who sees it.

The three tables with long rows are made anew, so that their short columns come first. Their new required columns also
keep a process of an older release, which does not set them, from writing.
"""

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_SLICE = 200
_CARD_KINDS = ("add-card", "edit-card", "remove-card")
_BOOKKEEPING = ("start", "import", "undo", "redo", "reveal", "settings", "table", "tables", "remove-table")
_CARRIED = ("withdrawn_by", "flips", "amended_by", "retry_key", "fingerprint", "previous_play", "reverse_patch")
_NEW_FIELDS: dict[str, Any] = {
    **dict.fromkeys(("redoes", "card", "envision", "telling", "tables", "follows", "secret", "expression")),
    **dict.fromkeys(("chapter", "face_down", "erased"), False),
    "about": [],
}


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        _overwrite_free_pages()
    op.drop_index("entries_by_retry_key", "entries")
    entries, cards, tables = _new_tables()
    for game_id, last_card in op.get_bind().execute(sa.text("SELECT id, last_card FROM games")).all():
        past = _Past()
        for rows in _slices_of(game_id):
            op.get_bind().execute(entries.insert(), [past.upgraded(row) for row in rows])
        _copy_cards(cards, game_id, last_card, past)
        _copy_tables(tables, game_id, past)
    for name in ("entries", "cards", "oracle_tables"):
        op.drop_table(name)
        op.rename_table(f"new_{name}", name)
    _sparse_index("entries_by_retry_key", "game_id", "retry_key", unique=True)
    _sparse_index("entries_by_parent", "game_id", "parent")
    _sparse_index("entries_by_cards", "game_id", "passage", "cards")
    _sparse_index("entries_by_seed", "game_id", "seq", "ends_seed")
    op.create_table("scrubs", _of_a_game(), *_required(sa.Integer, "seq", "erasing"), _key("scrubs", "seq"))
    op.execute("UPDATE games SET format = 3")
    op.drop_column("tokens", "changed_at")
    op.create_table(
        "revocations",
        _of_a_game(),
        *_required(sa.String, "digest"),
        *_optional(sa.String, "external_id"),
        _key("revocations", "digest"),
    )
    seated = sa.text("external_id IS NOT NULL")
    op.create_index("seats_by_person", "tokens", ["external_id"], sqlite_where=seated, postgresql_where=seated)
    _number_webhooks()
    op.add_column("webhooks", sa.Column("rests_until", sa.BigInteger))


def _overwrite_free_pages() -> None:
    """Older releases left erased games in them. What is freed from now on is overwritten as it goes."""
    op.execute("CREATE TABLE filler (zeros BLOB)")
    while op.get_bind().exec_driver_sql("PRAGMA freelist_count").scalar():
        op.execute("INSERT INTO filler VALUES (zeroblob(262144))")
    op.drop_table("filler")


def _number_webhooks() -> None:
    op.add_column("webhooks", sa.Column("slot", sa.Integer))
    op.execute(
        "UPDATE webhooks SET slot = "
        "(SELECT count(*) FROM webhooks AS older WHERE older.key_name = webhooks.key_name AND older.id < webhooks.id)"
    )
    op.drop_index("webhooks_by_key", "webhooks")
    with op.batch_alter_table("webhooks") as webhooks:
        webhooks.alter_column("slot", nullable=False)
    op.create_index("webhooks_by_key", "webhooks", ["key_name", "slot"], unique=True)


def _new_tables() -> tuple[sa.Table, sa.Table, sa.Table]:
    entries = op.create_table(
        "new_entries",
        _of_a_game(),
        *_required(sa.Integer, "seq", "size"),
        *_required(sa.String, "kind"),
        *_optional(sa.Integer, "passage", "parent", "withdrawn_by", "amended_by", "previous_play"),
        *_optional(sa.String, "cards", "ends_seed", "seats", "affects", "flips", "retry_key", "fingerprint"),
        *_optional(sa.String, "reverse_patch"),
        *_required(sa.String, "body"),
        _key("entries", "seq"),
    )
    cards = op.create_table(
        "new_cards",
        _of_a_game(),
        *_required(sa.Integer, "id", "secret", "removed", "touched", "size"),
        *_optional(sa.String, "filed_by"),
        *_required(sa.String, "kind", "status", "body"),
        _key("cards", "id"),
    )
    tables = op.create_table(
        "new_oracle_tables",
        _of_a_game(),
        *_required(sa.String, "slug"),
        *_required(sa.Integer, "put_at", "size"),
        *_required(sa.String, "name", "body"),
        _key("oracle_tables", "slug"),
    )
    return entries, cards, tables


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _of_a_game() -> sa.Column[Any]:
    return sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False)


def _key(table: str, column: str) -> sa.PrimaryKeyConstraint:
    return sa.PrimaryKeyConstraint("game_id", column, name=f"{table}_key")


def _sparse_index(name: str, *columns: str, unique: bool = False) -> None:
    where = sa.text(f"{columns[-1]} IS NOT NULL")
    op.create_index(name, "entries", list(columns), unique=unique, sqlite_where=where, postgresql_where=where)


def _slices_of(game_id: str) -> Iterator[list[Any]]:
    query = sa.text(f"SELECT * FROM entries WHERE game_id = :game AND seq > :after ORDER BY seq LIMIT {_SLICE}")
    after = 0
    while rows := list(op.get_bind().execute(query, {"game": game_id, "after": after}).mappings()):
        yield rows
        after = rows[-1]["seq"]


class _Past:
    """What one game's log has said so far."""

    def __init__(self) -> None:
        self.filed_by: dict[int, str] = {}
        self.openly_removed: set[int] = set()
        self.put_at: dict[str, int] = {}

    def upgraded(self, row: Any) -> dict[str, Any]:
        entry = _in_todays_shape(json.loads(row["body"]))
        kind, seq, card = entry["kind"], row["seq"], entry["card"] and entry["card"]["id"]
        if kind == "add-card":
            self.filed_by[entry["created_id"]] = entry["actor"]["id"]
        if kind == "remove-card" and card:
            self.openly_removed.add(card)
        if kind in ("table", "tables"):
            self.put_at |= dict.fromkeys(entry["request"].get("slugs") or [entry["request"].get("slug")], seq)
        body = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        cards = sorted({*entry["about"], *([card] if card else [])})
        is_idle = kind in _BOOKKEEPING or (kind == "edit" and not entry["changes"])
        is_told = not entry["face_down"] and (entry["note"] is not None or not is_idle or row["amended_by"])
        return {name: row[name] for name in ("game_id", "seq", *_CARRIED)} | {
            "kind": kind,
            "size": len(body.encode()) + 1,
            "passage": entry["amends"] or (seq if is_told else None),
            "parent": entry["amends"],
            "cards": f" {' '.join(map(str, cards))} " if cards else None,
            "ends_seed": kind if kind in ("reveal", "import") else None,
            "body": body,
        }


def _in_todays_shape(entry: dict[str, Any]) -> dict[str, Any]:
    entry |= {name: value for name, value in _NEW_FIELDS.items() if name not in entry}
    # Format 2 logged nothing of a secret card.
    entry["face_down"] = entry["kind"] in _CARD_KINDS and entry["card"] is None
    entry["actor"]["external_id"] = None
    for change in entry["changes"]:
        change["item"] = None
    for result in entry["oracle"]["results"] if entry["oracle"] else ():
        result.setdefault("dice", None)
    return entry


def _copy_cards(cards: sa.Table, game_id: str, last_card: int, past: _Past) -> None:
    """A card that is gone, and whose removal names no card, was secret."""
    if not (last_card or past.filed_by):
        return
    rows = op.get_bind().execute(sa.text("SELECT * FROM cards WHERE game_id = :game"), {"game": game_id}).mappings()
    held = {row["id"]: {**row, "removed": 0} for row in rows}
    blank = {"game_id": game_id, "removed": 1, "touched": 0, "size": 0, "kind": "", "status": "", "body": ""}
    gone = {
        number: blank | {"id": number, "secret": int(number not in past.openly_removed)} for number in past.filed_by
    }
    if every := [row | {"filed_by": past.filed_by.get(number)} for number, row in (gone | held).items()]:
        op.get_bind().execute(cards.insert(), every)


def _copy_tables(tables: sa.Table, game_id: str, past: _Past) -> None:
    query = sa.text("SELECT * FROM oracle_tables WHERE game_id = :game")
    for row in op.get_bind().execute(query, {"game": game_id}).mappings().all():
        added = {"put_at": past.put_at.get(row["slug"], 0), "name": json.loads(row["body"])["name"]}
        op.get_bind().execute(tables.insert(), {**row, **added})
