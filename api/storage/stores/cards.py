"""Stores the cards in each game's dossier.

Cards are rows, and not part of the state, so that a command costs the same however many cards there are.
"""

from collections.abc import Collection

from sqlalchemy import Integer, Text, and_, bindparam, case, delete, func, insert, or_, select, update

from api.storage.models import CardRow
from api.storage.sql import ListQuery, ResultRow, Sql, bind_columns, get_table
from api.storage.stores.sizes import measure_in_export
from domain.core.cards import CardKind, CardMetadata, CardStatus, DossierCard
from schemas.codec import decode, encode

_cards = get_table(CardRow)

_IN_GAME = _cards.c.game_id == bindparam("game")
_IS_THIS_CARD = and_(_IN_GAME, _cards.c.id == bindparam("card"))
_IS_IN_DOSSIER = and_(_IN_GAME, _cards.c.removed == 0)

_SELECT_ALL_MARKS = (
    select(
        _cards.c.id,
        _cards.c.kind,
        _cards.c.status,
        _cards.c.pinned,
        _cards.c.secret_since,
        _cards.c.touched,
        _cards.c.size,
        _cards.c.filed_by,
    )
    .where(_IS_IN_DOSSIER)
    .order_by(_cards.c.id)
)
_SELECT_MARKS = ListQuery(_SELECT_ALL_MARKS, _cards.c.id)
_SELECT_CARDS = ListQuery(select(_cards.c.body).where(_IS_IN_DOSSIER).order_by(_cards.c.id), _cards.c.id)
_SELECT_SECRET_CARDS = ListQuery(
    select(_cards.c.id, _cards.c.secret_since).where(_IN_GAME, _cards.c.secret_since > 0), _cards.c.id
)
_SELECT_FILED_BY = select(_cards.c.filed_by).where(_IS_THIS_CARD)

# These three read nothing but the index `cards_by_kind`.
_IS_SHOWN = and_(_IS_IN_DOSSIER, or_(_cards.c.secret_since == 0, bindparam("with_secrets", type_=Integer) == 1))
_RANK = case((_cards.c.pinned == 1, 1), (_cards.c.kind == "thread", 2), else_=3)
_SELECT_RANKED = (
    select(_cards.c.id)
    .where(_IS_SHOWN, or_(_cards.c.pinned == 1, _cards.c.status == "open"))
    .order_by(_RANK, _cards.c.touched.desc(), _cards.c.id.desc())
    .limit(bindparam("limit", type_=Integer))
)
_SELECT_IDS = select(_cards.c.id).where(
    _IS_SHOWN,
    _cards.c.kind == func.coalesce(bindparam("kind", type_=Text), _cards.c.kind),
    _cards.c.status == func.coalesce(bindparam("status", type_=Text), _cards.c.status),
    _cards.c.pinned == func.coalesce(bindparam("pinned", type_=Integer), _cards.c.pinned),
)
_COUNT_BY_KIND = select(_cards.c.kind, func.count().label("total")).where(_IS_SHOWN).group_by(_cards.c.kind)

_INSERT_CARD = insert(_cards).values(bind_columns(*_cards.c.keys()))
_UPDATE_TOUCHED = update(_cards).where(_IS_THIS_CARD).values(bind_columns("touched"))
_DELETE_CARD = delete(_cards).where(_IS_THIS_CARD)


class SqlCards:
    """Implements `domain.ports.CardStore`."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def load_metadata(self, game_id: str, ids: Collection[int] | None = None) -> dict[int, CardMetadata]:
        """Returns what is known of these cards, or of all the game's cards, without reading their text."""
        if ids is None:
            rows = self._sql.fetch_all(_SELECT_ALL_MARKS, game=game_id)
        else:
            rows = self._sql.fetch_among(_SELECT_MARKS, ids, game=game_id)
        return {row.id: _build_mark(row) for row in rows}

    def get(self, game_id: str, ids: Collection[int]) -> list[DossierCard]:
        rows = self._sql.fetch_among(_SELECT_CARDS, ids, game=game_id)
        return [decode(DossierCard, row.body) for row in rows]

    def list_ids(
        self,
        game_id: str,
        *,
        with_secrets: bool,
        kind: CardKind | None = None,
        status: CardStatus | None = None,
        pinned: bool | None = None,
    ) -> list[int]:
        """Returns, in order, the ids of the cards that match every filter that is given."""
        pinned_flag = None if pinned is None else int(pinned)
        rows = self._sql.fetch_all(
            _SELECT_IDS, game=game_id, with_secrets=int(with_secrets), kind=kind, status=status, pinned=pinned_flag
        )
        return sorted(row.id for row in rows)

    def rank(self, game_id: str, most: int, *, with_secrets: bool) -> list[int]:
        """Returns the ids of the pinned cards, then of the open threads, and then of the other open cards."""
        rows = self._sql.fetch_all(_SELECT_RANKED, game=game_id, with_secrets=int(with_secrets), limit=most)
        return [row.id for row in rows]

    def count_by_kind(self, game_id: str, *, with_secrets: bool) -> dict[CardKind, int]:
        rows = self._sql.fetch_all(_COUNT_BY_KIND, game=game_id, with_secrets=int(with_secrets))
        return {row.kind: row.total for row in rows}

    def put(self, game_id: str, card: DossierCard, touched: int, filed_by: str | None, secret_since: int) -> int:
        """Adds or replaces a card, and returns its size in bytes."""
        body = encode(card)
        size = measure_in_export(body)
        self._sql.execute(_DELETE_CARD, game=game_id, card=card.id)
        self._sql.execute(
            _INSERT_CARD,
            game_id=game_id,
            id=card.id,
            kind=card.kind,
            status=card.status,
            pinned=int(card.pinned),
            secret_since=secret_since,
            removed=0,
            filed_by=filed_by,
            touched=touched,
            size=size,
            body=body.decode(),
        )
        return size

    def touch(self, game_id: str, ids: Collection[int], seq: int) -> None:
        """Records `seq` as the last entry that was about each of these cards."""
        rows = [{"game": game_id, "card": card_id, "touched": seq} for card_id in set(ids)]
        self._sql.execute_many(_UPDATE_TOUCHED, rows)

    def find_secret_cards(self, game_id: str, ids: Collection[int]) -> dict[int, int]:
        """Returns the seq at which each secret card became secret. Cards that were removed while secret count too."""
        rows = self._sql.fetch_among(_SELECT_SECRET_CARDS, ids, game=game_id)
        return {row.id: row.secret_since for row in rows}

    def find_author(self, game_id: str, card_id: int) -> str | None:
        """Returns the id of whoever added the card, even if it has since been removed."""
        row = self._sql.fetch_optional(_SELECT_FILED_BY, game=game_id, card=card_id)
        if row is None:
            return None
        author_id: str | None = row.filed_by
        return author_id

    def remove(self, game_id: str, card_id: int, filed_by: str | None, secret_since: int) -> None:
        """Replaces the card with a blank row, which keeps only who filed it and whether it was secret."""
        self._sql.execute(_DELETE_CARD, game=game_id, card=card_id)
        self._sql.execute(
            _INSERT_CARD,
            game_id=game_id,
            id=card_id,
            kind="",
            status="",
            pinned=0,
            secret_since=secret_since,
            removed=1,
            filed_by=filed_by,
            touched=0,
            size=0,
            body="",
        )


def _build_mark(row: ResultRow) -> CardMetadata:
    return CardMetadata(
        kind=row.kind,
        status=row.status,
        pinned=bool(row.pinned),
        secret_since=row.secret_since,
        touched=row.touched,
        size=row.size,
        filed_by=row.filed_by,
    )
