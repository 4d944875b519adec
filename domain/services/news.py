"""What a stream has yet to hear of a game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.core.access import Caller, holder_of
from domain.core.game import Game
from domain.journal.excerpts import Excerpt, excerpt_of
from domain.journal.updates import affected_by
from domain.ports import Repository, UnitOfWork

_ENTRIES_AT_ONCE = 20


@dataclass(frozen=True)
class News:
    """A game as it is now, and its next few entries after a cursor."""

    game: Game[Any]
    token_holders: Mapping[str, Caller]
    excerpt: Excerpt
    affected: Sequence[Excerpt | None] | None
    """For each entry, if passages were asked for."""

    def as_now(self, caller: Caller) -> Caller | None:
        """A token may have been changed or revoked since its stream opened."""
        now = caller if caller.key_name else self.token_holders.get(caller.id)
        return now if now and now.role != "reader" else None


async def news_of(repository: Repository, game_id: str, cursor: int, with_passages: bool) -> News | None:
    """None once the game is gone."""
    return await repository.read(partial(_news, game_id, cursor, with_passages))


async def marks_of(repository: Repository, game_ids: Collection[str]) -> Mapping[str, tuple[int, int]]:
    return await repository.read(lambda uow: uow.games.marks(game_ids))


def _news(game_id: str, cursor: int, with_passages: bool, uow: UnitOfWork) -> News | None:
    game = uow.games.get(game_id)
    if game is None:
        return None
    holders = {token.id: holder_of(token) for token in uow.tokens.all(game_id)}
    logged = uow.log.slice(game, range(cursor + 1, game.version + 1)[:_ENTRIES_AT_ONCE])
    if not with_passages:
        return News(game, holders, excerpt_of(uow, game, logged), None)
    affected: list[Excerpt | None] = []
    for each in logged:
        passages = affected_by(uow, game, each)
        affected.append(passages)
        # Only the last may bring a crowd of passages or notes with it.
        if passages is None or len(passages.logged) > 1 or sum(map(len, passages.followers.values())) > 1:
            break
    return News(game, holders, excerpt_of(uow, game, logged[: len(affected)]), affected)
