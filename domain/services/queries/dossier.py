"""Reads the cards of a game's dossier: its people, places and leads."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from domain.core.access import Caller
from domain.core.cards import CardKind, CardMetadata, CardStatus, DossierCard
from domain.core.errors import NotFound
from domain.core.game import AnyGame
from domain.journal.finding.search import Query
from domain.ports import Services, UnitOfWork

_CARDS_AT_ONCE = 10


@dataclass(frozen=True, kw_only=True)
class CardFilter:
    """Narrows a list of cards. A card must match every field that is set."""

    kind: CardKind | None = None
    status: CardStatus | None = None
    pinned: bool | None = None
    q: str = ""
    """The words that its name and its text must hold between them."""
    before: int | None = None
    """Its id must be lower than this."""


_EVERY_CARD = CardFilter()


async def load_card(services: Services, game_id: str, caller: Caller, card_id: int) -> DossierCard:
    """Loads one card as the caller sees it, or raises `NotFound`."""

    def read(uow: UnitOfWork) -> DossierCard:
        card = get_card(uow, game_id, caller, card_id)
        return prune_links(uow, game_id, card, keep_secret=caller.role == "owner")

    return await services.repository.read(read)


async def read_cards(
    services: Services,
    game: AnyGame,
    caller: Caller,
    wanted: CardFilter = _EVERY_CARD,
    *,
    newest_first: bool = False,
) -> AsyncIterator[list[DossierCard]]:
    """Yields the cards that the caller sees and that match the filters, a few at a time, in the order of their ids."""
    query = Query(wanted.q)
    with_secrets = caller.role == "owner"

    def list_ids(uow: UnitOfWork) -> list[int]:
        return uow.cards.list_ids(
            game.id, with_secrets=with_secrets, kind=wanted.kind, status=wanted.status, pinned=wanted.pinned
        )

    # A card that was added after the game was loaded is left out.
    before = min(wanted.before or game.last_card + 1, game.last_card + 1)
    wanted_ids = [card_id for card_id in await services.repository.read(list_ids) if card_id < before]
    wanted_ids.sort(reverse=newest_first)

    def read(card_ids: Sequence[int], uow: UnitOfWork) -> list[DossierCard]:
        cards = uow.cards.get(game.id, card_ids)
        linked = uow.cards.load_metadata(game.id, {link for card in cards for link in card.links})
        matching_cards = []
        for card in cards:
            # A card may have become a secret since the ids were listed.
            if may_see_card(caller, card) and query.finds(card.name, card.text):
                matching_cards.append(_keep_links(card, linked, keep_secret=with_secrets))
        return sorted(matching_cards, key=lambda card: card.id, reverse=newest_first)

    for first in range(0, len(wanted_ids), _CARDS_AT_ONCE):
        batch = wanted_ids[first : first + _CARDS_AT_ONCE]
        yield await services.repository.read(partial(read, batch))


async def load_card_names(services: Services, game_id: str, caller: Caller, card_ids: Sequence[int]) -> dict[int, str]:
    """Returns the name of each of these cards. It is empty if the caller sees no such card."""

    def read(batch: Sequence[int], uow: UnitOfWork) -> dict[int, str]:
        return {card.id: card.name for card in uow.cards.get(game_id, batch) if may_see_card(caller, card)}

    names = dict.fromkeys(card_ids, "")
    for first in range(0, len(card_ids), _CARDS_AT_ONCE):
        names |= await services.repository.read(partial(read, card_ids[first : first + _CARDS_AT_ONCE]))
    return names


def may_see_card(caller: Caller, card: DossierCard | CardMetadata) -> bool:
    """Says whether a card exists for this caller. Only an owner sees the secret ones."""
    return caller.role == "owner" or not card.secret


def get_card(uow: UnitOfWork, game_id: str, caller: Caller, card_id: int) -> DossierCard:
    """Loads a card as it is stored, with all its links. It raises `NotFound` if the caller sees no such card."""
    cards = uow.cards.get(game_id, [card_id])
    if not cards or not may_see_card(caller, cards[0]):
        raise NotFound("not-found", f"There is no card {card_id}.", api_advice="The game's dossier lists its cards.")
    return cards[0]


def prune_links(uow: UnitOfWork, game_id: str, card: DossierCard, *, keep_secret: bool = False) -> DossierCard:
    """Returns a card without its links to removed cards, and without those to secret cards unless `keep_secret`."""
    return _keep_links(card, uow.cards.load_metadata(game_id, card.links), keep_secret=keep_secret)


def _keep_links(card: DossierCard, metadata: Mapping[int, CardMetadata], *, keep_secret: bool) -> DossierCard:
    if not card.links:
        return card
    links = [link for link in card.links if link in metadata]
    if not keep_secret:
        links = [link for link in links if not metadata[link].secret]
    return replace(card, links=tuple(links))
