"""Reading the people, places and leads of a game."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from domain.core.access import Caller
from domain.core.cards import CardKind, CardStatus, DossierCard
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.journal.search import Query
from domain.ports import Services, UnitOfWork

_CARDS_AT_ONCE = 10


async def card_for(services: Services, game_id: str, caller: Caller, number: int) -> DossierCard:
    def read(uow: UnitOfWork) -> DossierCard:
        return with_live_links(
            uow, game_id, stored_card(uow, game_id, caller, number), with_secrets=caller.role == "owner"
        )

    return await services.repository.read(read)


async def cards_for(
    services: Services,
    game: Game[Any],
    caller: Caller,
    kind: CardKind | None = None,
    status: CardStatus | None = None,
    q: str = "",
    *,
    newest_first: bool = False,
) -> AsyncIterator[list[DossierCard]]:
    """A few at a time, in id order."""
    marks, query = await services.repository.read(lambda uow: uow.cards.marks(game.id)), Query(q)
    seen = {n for n, mark in marks.items() if n <= game.last_card and (caller.role == "owner" or not mark.secret)}
    wanted = [n for n in sorted(seen) if kind in (None, marks[n].kind) and status in (None, marks[n].status)]

    def read(ids: Sequence[int], uow: UnitOfWork) -> list[DossierCard]:
        return [
            replace(card, links=tuple(link for link in card.links if link in seen))
            for card in sorted(uow.cards.get(game.id, ids), key=lambda card: card.id, reverse=newest_first)
            if (caller.role == "owner" or not card.secret) and query.finds(card.name, card.text)
        ]

    wanted.sort(reverse=newest_first)
    for first in range(0, len(wanted), _CARDS_AT_ONCE):
        yield await services.repository.read(partial(read, wanted[first : first + _CARDS_AT_ONCE]))


def stored_card(uow: UnitOfWork, game_id: str, caller: Caller, number: int) -> DossierCard:
    for card in uow.cards.get(game_id, [number]):
        if caller.role == "owner" or not card.secret:
            return card
    raise NotFound("not-found", f"There is no card {number}. The dossier lists them.")


def with_live_links(uow: UnitOfWork, game_id: str, card: DossierCard, *, with_secrets: bool = False) -> DossierCard:
    """Less its links to cards that are gone, or secret."""
    marks = uow.cards.marks(game_id, card.links) if card.links else {}
    return replace(card, links=tuple(n for n in card.links if n in marks and (with_secrets or not marks[n].secret)))
