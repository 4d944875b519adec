"""Stores each game's tokens. Only the digest of a token's secret is kept."""

from collections.abc import Collection

from sqlalchemy import and_, bindparam, delete, insert, or_, select, update

from api.storage.models import GameRow, RevocationRow, TokenRow
from api.storage.sql import ListQuery, ResultRow, Sql, Values, bind_columns, get_table
from domain.core.access import Token
from domain.ports import TokenGrant

_tokens = get_table(TokenRow)
_games = get_table(GameRow)
_revocations = get_table(RevocationRow)

_IN_GAME = _tokens.c.game_id == bindparam("game")
_IS_THIS_TOKEN = and_(_IN_GAME, _tokens.c.id == bindparam("token"))
_TOKEN_COLUMNS = (_tokens.c.id, _tokens.c.role, _tokens.c.label, _tokens.c.characters, _tokens.c.external_id)
_GAME_KIND = select(_games.c.kind).where(_games.c.id == _tokens.c.game_id).scalar_subquery()

_SELECT_GRANTS = ListQuery(
    select(_tokens.c.digest, _tokens.c.game_id, _GAME_KIND.label("game_kind"), *_TOKEN_COLUMNS), _tokens.c.digest
)
_SELECT_ALL_TOKENS = select(*_TOKEN_COLUMNS).where(_IN_GAME).order_by(_tokens.c.id)
_SELECT_SEAT = _SELECT_ALL_TOKENS.where(_tokens.c.external_id == bindparam("external_id"))
_SELECT_REVOCATION = (
    select(_revocations.c.digest)
    .where(
        _revocations.c.game_id == bindparam("game"),
        or_(_revocations.c.digest == bindparam("digest"), _revocations.c.external_id == bindparam("external_id")),
    )
    .limit(1)
)

_INSERT_TOKEN = insert(_tokens).values(bind_columns(*_tokens.c.keys()))
_UPDATE_TOKEN = update(_tokens).where(_IS_THIS_TOKEN).values(bind_columns("role", "label", "characters", "external_id"))
_DELETE_TOKEN = delete(_tokens).where(_IS_THIS_TOKEN)
_INSERT_REVOCATION = insert(_revocations).from_select(
    ["game_id", "digest", "external_id"],
    select(_tokens.c.game_id, _tokens.c.digest, _tokens.c.external_id).where(_IS_THIS_TOKEN),
)
_INCREMENT_TOKEN_CHANGES = (
    update(_games).where(_games.c.id == bindparam("game")).values(token_changes=_games.c.token_changes + 1)
)


class SqlTokens:
    """Implements `domain.ports.TokenStore`."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def find(self, digest: str) -> TokenGrant | None:
        return self.find_all([digest]).get(digest)

    def find_all(self, digests: Collection[str]) -> dict[str, TokenGrant]:
        """Returns the grant for each digest that belongs to a token, in any game."""
        rows = self._sql.fetch_among(_SELECT_GRANTS, digests)
        return {row.digest: _build_grant(row) for row in rows}

    def load_all(self, game_id: str) -> list[Token]:
        return [_build_token(row) for row in self._sql.fetch_all(_SELECT_ALL_TOKENS, game=game_id)]

    def find_seat(self, game_id: str, external_id: str) -> Token | None:
        """Returns the token of the person who has this id on an integrator's platform, if they have one."""
        row = self._sql.fetch_optional(_SELECT_SEAT, game=game_id, external_id=external_id)
        if row is None:
            return None
        return _build_token(row)

    def was_revoked(self, game_id: str, *, digest: str | None = None, external_id: str | None = None) -> bool:
        """Returns whether this secret, or any token of this person's, has ever been removed from the game."""
        row = self._sql.fetch_optional(_SELECT_REVOCATION, game=game_id, digest=digest, external_id=external_id)
        return row is not None

    def add(self, game_id: str, token: Token, digest: str) -> None:
        self._sql.execute(_INSERT_TOKEN, digest=digest, game_id=game_id, id=token.id, **_build_values(token))

    def change(self, game_id: str, token: Token) -> None:
        self._sql.execute(_UPDATE_TOKEN, game=game_id, token=token.id, **_build_values(token))
        self._sql.execute(_INCREMENT_TOKEN_CHANGES, game=game_id)

    def remove(self, game_id: str, token_id: str) -> None:
        """Deletes the token, and records that it was revoked."""
        self._sql.execute(_INSERT_REVOCATION, game=game_id, token=token_id)
        self._sql.execute(_DELETE_TOKEN, game=game_id, token=token_id)
        self._sql.execute(_INCREMENT_TOKEN_CHANGES, game=game_id)


def _build_values(token: Token) -> Values:
    """Returns the values of the columns that can change after a token has been issued."""
    return {
        "role": token.role,
        "label": token.label,
        "characters": ",".join(str(character_id) for character_id in token.characters),
        "external_id": token.external_id,
    }


def _build_token(row: ResultRow) -> Token:
    characters = tuple(int(character_id) for character_id in row.characters.split(",") if character_id)
    return Token(id=row.id, role=row.role, label=row.label, characters=characters, external_id=row.external_id)


def _build_grant(row: ResultRow) -> TokenGrant:
    return TokenGrant(game_id=row.game_id, kind=row.game_kind, token=_build_token(row))
