"""Declares how the cards of each game's dossier are stored."""

from collections.abc import Collection, Mapping
from typing import Protocol

from domain.core.cards import CardKind, CardMetadata, CardStatus, DossierCard


class CardStore(Protocol):
    """Stores each game's cards. Unless a method takes `with_secrets`, the use case must leave out the secret ones."""

    def load_metadata(self, game_id: str, ids: Collection[int] | None = None) -> Mapping[int, CardMetadata]:
        """Returns the metadata of those of these cards that exist, or of all cards, in the order of their ids."""

    def get(self, game_id: str, ids: Collection[int]) -> list[DossierCard]:
        """Loads cards in the order of their ids. Their links may name cards that have been removed."""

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

    def rank(self, game_id: str, most: int, *, with_secrets: bool) -> list[int]:
        """Returns the ids of the cards that matter most: the pinned ones, then open threads, then other open cards.

        Within each of the three groups, the card that was touched last comes first.
        """

    def count_by_kind(self, game_id: str, *, with_secrets: bool) -> Mapping[CardKind, int]:
        """Counts the cards of each kind that the game has any of."""

    def put(self, game_id: str, card: DossierCard, touched: int, filed_by: str | None, secret_since: int) -> int:
        """Adds or replaces a card along with its metadata, and returns the card's size in bytes."""

    def touch(self, game_id: str, ids: Collection[int], seq: int) -> None:
        """Records that the entry `seq` is the latest one about these cards."""

    def find_secret_cards(self, game_id: str, ids: Collection[int]) -> Mapping[int, int]:
        """Maps each of these cards that is secret, or was when it was removed, to the seq that made it secret."""

    def find_author(self, game_id: str, card_id: int) -> str | None:
        """Returns the id of whoever added a card, even if the card has been removed."""

    def remove(self, game_id: str, card_id: int, filed_by: str | None, secret_since: int) -> None:
        """Removes a card, and keeps only who added it and since when it was secret."""
