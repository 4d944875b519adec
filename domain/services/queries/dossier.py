"""Reads the cards of a game's dossier: its people, places and leads."""

from collections.abc import AsyncIterator, Sequence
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

    def lets_through(self, card_id: int, metadata: CardMetadata) -> bool:
        """Checks every filter but the words, for which the card itself has to be read."""
        if self.before is not None and card_id >= self.before:
            return False
        return (
            self.kind in (None, metadata.kind)
            and self.status in (None, metadata.status)
            and self.pinned in (None, metadata.pinned)
        )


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
    metadata_by_id = await services.repository.read(lambda uow: uow.cards.load_metadata(game.id))
    visible_ids = set()
    wanted_ids = []
    for card_id, metadata in metadata_by_id.items():
        # A card that was added after the game was loaded is left out.
        if card_id > game.last_card or not may_see_card(caller, metadata):
            continue
        visible_ids.add(card_id)
        if wanted.lets_through(card_id, metadata):
            wanted_ids.append(card_id)
    wanted_ids.sort(reverse=newest_first)

    def read(card_ids: Sequence[int], uow: UnitOfWork) -> list[DossierCard]:
        matching_cards = []
        for card in uow.cards.get(game.id, card_ids):
            # A card may have become a secret since its metadata was read.
            if may_see_card(caller, card) and query.finds(card.name, card.text):
                links = tuple(link for link in card.links if link in visible_ids)
                matching_cards.append(replace(card, links=links))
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
    if not card.links:
        return card
    metadata = uow.cards.load_metadata(game_id, card.links)
    links = [link for link in card.links if link in metadata]
    if not keep_secret:
        links = [link for link in links if not metadata[link].secret]
    return replace(card, links=tuple(links))
