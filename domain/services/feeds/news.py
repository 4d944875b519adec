"""Loads the entries that a stream has yet to send."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from domain.core.access import Caller, make_token_caller
from domain.core.game import AnyGame
from domain.core.history.logged import LoggedEntry
from domain.journal.story.excerpts import Excerpt, load_excerpt
from domain.journal.story.updates import load_affected_passages
from domain.ports import Repository, UnitOfWork

_ENTRIES_AT_ONCE = 20


@dataclass(frozen=True)
class News:
    """Holds a game as it now stands, and its next few entries after a stream's cursor."""

    game: AnyGame
    token_holders: Mapping[str, Caller]
    """The caller that each of the game's tokens now stands for, by the token's id."""
    excerpt: Excerpt
    affected: Sequence[Excerpt | None] | None
    """The passages that each entry affects, with None where they are too many. It is None if none were asked for."""

    def refresh_caller(self, caller: Caller) -> Caller | None:
        """Returns a listener as they are now, since a token may have been changed or revoked after its stream opened.

        It returns None if they may not listen any more.
        """
        if caller.key_name:
            return caller
        current_caller = self.token_holders.get(caller.id)
        if current_caller is None or current_caller.role == "reader":
            return None
        return current_caller


async def load_news(repository: Repository, game_id: str, cursor: int, with_passages: bool) -> News | None:
    """Loads the next few entries after the seq `cursor`. Returns None once the game is gone."""
    return await repository.read(partial(_read_news, game_id, cursor, with_passages))


async def load_change_markers(repository: Repository, game_ids: Collection[str]) -> Mapping[str, tuple[int, int]]:
    """Returns, for each game that exists, a value that differs after any change to its log or its tokens."""
    return await repository.read(lambda uow: uow.games.load_change_markers(game_ids))


def _read_news(game_id: str, cursor: int, with_passages: bool, uow: UnitOfWork) -> News | None:
    game = uow.games.get(game_id)
    if game is None:
        return None
    token_holders = {token.id: make_token_caller(token) for token in uow.tokens.load_all(game_id)}
    unsent_seqs = range(cursor + 1, game.version + 1)
    logged_entries = uow.log.load_slice(game, unsent_seqs[:_ENTRIES_AT_ONCE])

    affected = None
    if with_passages:
        affected = _read_affected_passages(uow, game, logged_entries)
        logged_entries = logged_entries[: len(affected)]
    excerpt = load_excerpt(uow, game, logged_entries)
    return News(game=game, token_holders=token_holders, excerpt=excerpt, affected=affected)


def _read_affected_passages(
    uow: UnitOfWork, game: AnyGame, logged_entries: Sequence[LoggedEntry]
) -> list[Excerpt | None]:
    """Loads the passages that each entry affects. To keep a read small, it stops after an entry that affects many."""
    affected = []
    for logged in logged_entries:
        passages = load_affected_passages(uow, game, logged)
        affected.append(passages)
        if passages is None or _has_several_passages_or_notes(passages):
            break
    return affected


def _has_several_passages_or_notes(excerpt: Excerpt) -> bool:
    note_count = sum(len(notes) for notes in excerpt.followers.values())
    return len(excerpt.logged) > 1 or note_count > 1
