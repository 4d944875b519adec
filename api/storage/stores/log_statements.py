"""The statements that `log.py` runs. `EntryRow` in `models.py` says what the columns mean."""

from functools import cache

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Integer,
    Text,
    and_,
    bindparam,
    case,
    func,
    insert,
    literal,
    or_,
    select,
    update,
)

from api.storage.models import EntryRow
from api.storage.sql import ListQuery, Query, bind_columns, get_table
from domain.core.history.log import NOTE

_entries = get_table(EntryRow)
_other = _entries.alias("other")
"""The same table, for subqueries that look at another entry."""

COLUMN_NAMES = _entries.c.keys()


def _in_span(table: FromClause) -> ColumnElement[bool]:
    return and_(table.c.seq >= bindparam("first"), table.c.seq <= bindparam("last"))


def _is_filed_under_card(table: FromClause) -> ColumnElement[bool]:
    return and_(table.c.cards.is_not(None), table.c.cards.like(bindparam("card_pattern")))


def _order_by_seq(table: FromClause, *, ascending: bool) -> ColumnElement[int]:
    return table.c.seq if ascending else table.c.seq.desc()


_IN_GAME = _entries.c.game_id == bindparam("game")
_OTHER_IN_GAME = _other.c.game_id == bindparam("game")
_IS_THIS_ENTRY = and_(_IN_GAME, _entries.c.seq == bindparam("entry"))
_IN_SPAN = _in_span(_entries)
_OTHER_IN_SAME_GAME = _other.c.game_id == _entries.c.game_id
# A condition on one of these is a plain filter, for which the planner cannot choose a worse index than we meant.
_PLAIN_KIND = _entries.c.kind.concat("")
_PLAIN_SEQ = _entries.c.seq + 0
_PLAIN_PASSAGE = _entries.c.passage + 0
_LIMIT = bindparam("limit", type_=Integer)


# Writing entries.

INSERT_ENTRY = insert(_entries).values(bind_columns(*COLUMN_NAMES))
UPDATE_AMENDED_BY = update(_entries).where(_IS_THIS_ENTRY).values(bind_columns("amended_by"))


# Reading entries.

SELECT_ENTRIES = ListQuery(
    select(
        _entries.c.seq,
        _entries.c.parent,
        _entries.c.amended_by,
        _entries.c.seats,
        _entries.c.affects,
        _entries.c.withdrawn_by,
        _entries.c.flips,
        _entries.c.body,
    ).where(_IN_GAME),
    _entries.c.seq,
)

_IS_UNTOUCHED = and_(
    _entries.c.size < bindparam("max_bytes", type_=Integer),
    _entries.c.parent.is_(None),
    _entries.c.amended_by.is_(None),
    _entries.c.seats.is_(None),
    _entries.c.cards.is_(None),
    _entries.c.withdrawn_by.is_(None),
    _entries.c.flips.is_(None),
)
SELECT_UNTOUCHED_BODIES = (
    select(case((_IS_UNTOUCHED, _entries.c.body)).label("untouched_body"))
    .where(_IN_GAME, _IN_SPAN)
    .order_by(_entries.c.seq)
)

SELECT_BY_RETRY_KEY = select(_entries.c.seq, _entries.c.fingerprint).where(
    _IN_GAME, _entries.c.retry_key == bindparam("key")
)

_NEXT_SEED_ENDING = (
    select(_other.c.ends_seed)
    .where(_OTHER_IN_SAME_GAME, _other.c.seq > _entries.c.seq, _other.c.ends_seed.is_not(None))
    .order_by(_other.c.seq)
    .limit(1)
    .scalar_subquery()
)
SELECT_REVEALED = ListQuery(select(_entries.c.seq).where(_IN_GAME, _NEXT_SEED_ENDING == "reveal"), _entries.c.seq)


# Weighing entries, to choose a slice before it is read. An entry's weight is the bytes that reading it may take. That
# counts its parent and its children too, since the parent and some of the children are read along with it.

_PARENT_SIZE = select(_other.c.size).where(_OTHER_IN_SAME_GAME, _other.c.seq == _entries.c.parent).scalar_subquery()
_CHILDREN_SIZE = (
    select(func.sum(_other.c.size)).where(_OTHER_IN_SAME_GAME, _other.c.parent == _entries.c.seq).scalar_subquery()
)
_WEIGHT = _entries.c.size + func.coalesce(_PARENT_SIZE, 0) + func.coalesce(_CHILDREN_SIZE, 0)
_SELECT_ALL_WEIGHTS = select(_entries.c.seq, _WEIGHT.label("weight")).where(_IN_GAME)
SELECT_WEIGHTS = ListQuery(_SELECT_ALL_WEIGHTS, _entries.c.seq)


@cache
def select_span_weights(*, ascending: bool) -> Query:
    """Returns the query for the weights of the first entries of a span, starting from either end."""
    return _SELECT_ALL_WEIGHTS.where(_IN_SPAN).order_by(_order_by_seq(_entries, ascending=ascending)).limit(_LIMIT)


_OTHER_IS_FILED_UNDER_CARD = and_(_OTHER_IN_GAME, _is_filed_under_card(_other))


def _select_weights_where(condition: ColumnElement[bool], *, ascending: bool) -> Query:
    """Narrows `select_span_weights` by a condition on `_other`, in a subquery that can read an index alone."""
    order = _order_by_seq(_other, ascending=ascending)
    seqs = select(_other.c.seq).where(condition, _in_span(_other)).order_by(order).limit(_LIMIT)
    return _SELECT_ALL_WEIGHTS.where(_entries.c.seq.in_(seqs)).order_by(_order_by_seq(_entries, ascending=ascending))


@cache
def select_weights_of_kind(*, ascending: bool) -> Query:
    """Narrows `select_span_weights` to the entries of one kind."""
    is_of_kind = and_(_OTHER_IN_GAME, _other.c.kind == bindparam("kind"))
    return _select_weights_where(is_of_kind, ascending=ascending)


@cache
def select_weights_about_card(*, ascending: bool) -> Query:
    """Narrows `select_span_weights` to the entries that are filed under a card, or ever were."""
    return _select_weights_where(_OTHER_IS_FILED_UNDER_CARD, ascending=ascending)


@cache
def select_passage_weights(*, ascending: bool, excluded_kinds: tuple[str, ...], is_about_card: bool) -> Query:
    """Narrows `select_span_weights` to the entries that start a passage and are not undone."""
    starts_a_passage = _entries.c.seq == _PLAIN_PASSAGE
    query = select_span_weights(ascending=ascending).where(starts_a_passage, _entries.c.withdrawn_by.is_(None))
    for kind in excluded_kinds:
        query = query.where(_entries.c.kind != literal(kind, Text))
    if is_about_card:
        query = query.where(_entries.c.seq.in_(select(_other.c.passage).where(_OTHER_IS_FILED_UNDER_CARD)))
    return query


@cache
def select_revised_weights(*, ascending: bool, included_kinds: tuple[str, ...]) -> Query:
    """Narrows `select_span_weights` to the entries that were ever undone or rewritten, or are of the given kinds."""
    was_revised = or_(
        _entries.c.withdrawn_by.is_not(None), _entries.c.flips.is_not(None), _entries.c.amended_by.is_not(None)
    )
    is_of_kind = [_entries.c.kind == literal(kind, Text) for kind in included_kinds]
    return select_span_weights(ascending=ascending).where(or_(was_revised, *is_of_kind))


# Finding related entries. An entry's child is either a note that follows it, or an amendment of its narration.

_AMENDS_THIS_ENTRY = and_(_IN_GAME, _entries.c.parent == bindparam("entry"), _entries.c.kind != NOTE)
SELECT_AMENDMENTS = select(_entries.c.seq).where(_AMENDS_THIS_ENTRY)
SELECT_LATEST_AMENDMENT = select(func.max(_PLAIN_SEQ).label("seq")).where(
    _AMENDS_THIS_ENTRY, bindparam("version") >= _PLAIN_SEQ
)
SELECT_FOLLOWERS = ListQuery(
    select(_entries.c.seq).where(_IN_GAME, _entries.c.parent.is_not(None), _PLAIN_KIND == NOTE), _entries.c.parent
)

_IS_FILED_UNDER_CARD = _is_filed_under_card(_entries)
SELECT_PASSAGES_ABOUT_CARD = (
    select(_entries.c.passage)
    .distinct()
    .where(_IN_GAME, _IS_FILED_UNDER_CARD, _entries.c.passage.is_not(None))
    .limit(_LIMIT)
)
SELECT_CARD_EDITS = select(_entries.c.seq).where(
    _IN_GAME, _IS_FILED_UNDER_CARD, or_(_PLAIN_KIND == "add-card", _PLAIN_KIND == "edit-card")
)

SELECT_PASSAGES_WITH_HEADINGS = (
    select(_entries.c.passage)
    .distinct()
    .where(_IN_GAME, _entries.c.heading.is_not(None), _entries.c.passage.is_not(None))
)


# Undoing and redoing.

SELECT_REVERSAL = select(_entries.c.reverse_patch, _entries.c.previous_play).where(_IS_THIS_ENTRY)
SELECT_FLIPS = select(_entries.c.withdrawn_by, _entries.c.flips).where(_IS_THIS_ENTRY)
WITHDRAW_ENTRY = update(_entries).where(_IS_THIS_ENTRY).values(bind_columns("withdrawn_by"))
PUT_BACK_ENTRY = update(_entries).where(_IS_THIS_ENTRY).values(bind_columns("withdrawn_by", "flips"))

# An entry is undone by its own reverse patch, and redone by the reverse patch of its undo.
_REDO_PATCH = (
    select(_other.c.reverse_patch).where(_OTHER_IN_SAME_GAME, _other.c.seq == _entries.c.withdrawn_by).scalar_subquery()
)
_NEXT_PATCH = case((_entries.c.withdrawn_by.is_(None), _entries.c.reverse_patch), else_=_REDO_PATCH)
SELECT_IF_REVERSIBLE = select(_entries.c.seq).where(_IS_THIS_ENTRY, _NEXT_PATCH.is_not(None))


# Erasing.

SELECT_REVISED = select(_entries.c.seq).where(
    _IN_GAME,
    _IN_SPAN,
    or_(_entries.c.parent.is_not(None), _entries.c.amended_by.is_not(None), _entries.c.withdrawn_by.is_not(None)),
)
SELECT_PATCH_WEIGHTS = ListQuery(
    select(_entries.c.seq, func.length(_entries.c.reverse_patch).label("weight")).where(_IN_GAME), _entries.c.seq
)
SELECT_PATCHES = ListQuery(select(_entries.c.reverse_patch).where(_IN_GAME).order_by(_entries.c.seq), _entries.c.seq)
SELECT_STORED_ENTRIES = ListQuery(
    select(_entries.c.body, _entries.c.reverse_patch, _entries.c.fingerprint, _entries.c.size).where(_IN_GAME),
    _entries.c.seq,
)
OVERWRITE_ENTRY = (
    update(_entries).where(_IS_THIS_ENTRY).values(bind_columns("body", "reverse_patch", "fingerprint", "size"))
)
