"""Reads what has left a game's story, a slice at a time, so that other games are served in between."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import replace
from functools import cached_property, partial

from domain.core.access import Caller
from domain.core.game import AnyGame
from domain.core.history.log import TABLE_KINDS, Entry
from domain.core.history.logged import LoggedEntry
from domain.core.play.offers import Offer
from domain.journal.privacy.visibility import VisibilityContext, filter_for_caller, is_hidden_whole
from domain.journal.story.excerpts import Excerpt, load_excerpt, load_story_excerpt
from domain.journal.story.outtakes import (
    Outtake,
    RemovedCard,
    build_removed_note_outtake,
    build_removed_tables_outtake,
    build_undone_outtake,
    has_removed_note_for,
    read_version,
)
from domain.journal.story.repeating import Again, find_again
from domain.oracles.catalogue import ORACLES
from domain.ports import Services, UnitOfWork
from domain.services.actions import list_also
from domain.services.queries.games import get_game
from domain.services.queries.reading import skip_past

_SCANNED_AT_ONCE = 2_000
_VERSIONS_AT_ONCE = 10
_ROLL_INPUTS = ("oracle", "odds", "expression")
"""The inputs that are sent again to repeat the roll of an oracle, or of any dice."""


async def find_outtakes(
    services: Services, game: AnyGame, caller: Caller, seqs: range, most: int
) -> AsyncIterator[list[Outtake]]:
    """Yields the outtakes of one entry at a time, for at most this many entries."""
    table_names = await services.repository.read(lambda uow: uow.tables.load_names(game.id))
    reader = _OuttakeReader(services, game, caller, table_slugs=table_names.keys())
    remaining = most
    async for excerpt in reader.read_candidates(seqs):
        for logged in excerpt.logged:
            outtakes = await reader.list_outtakes(logged, excerpt)
            if not outtakes:
                continue
            yield outtakes
            remaining -= 1
            if remaining == 0:
                return


class _OuttakeReader:
    """Loads what one caller's outtakes are built from. `domain.journal` builds them."""

    def __init__(self, services: Services, game: AnyGame, caller: Caller, table_slugs: Collection[str]) -> None:
        self._repository = services.repository
        self._game = game
        self._caller = caller
        self._oracle_slugs = [*ORACLES, *table_slugs]

    async def read_candidates(self, seqs: range) -> AsyncIterator[Excerpt]:
        """Yields the entries that may have an outtake, in the range's order."""
        while seqs:
            scanned_seqs = seqs[:_SCANNED_AT_ONCE]
            excerpt = await self._repository.read(partial(self._read_slice, scanned_seqs))
            if excerpt.logged:
                seqs = skip_past(seqs, excerpt.logged[-1].entry.seq)
            else:
                seqs = skip_past(seqs, scanned_seqs[-1])
            yield excerpt

    async def list_outtakes(self, logged: LoggedEntry, excerpt: Excerpt) -> list[Outtake]:
        """Lists one entry's outtakes. It may have several, as when an undone play has also lost its narration."""
        visibility = excerpt.visibility
        outtakes = [self._build_undone_play(logged, excerpt)]
        if has_removed_note_for(self._caller, logged, visibility):
            outtakes.append(await self._read_removed_note(logged, visibility))
        if logged.entry.kind == "remove-card":
            outtakes.append(await self._read_removed_card(logged, visibility))
        if logged.entry.kind in TABLE_KINDS and self._caller.role == "owner":
            outtakes.append(build_removed_tables_outtake(self._caller, logged, visibility, self._game.rules))
        return [outtake for outtake in outtakes if outtake]

    def _read_slice(self, seqs: range, uow: UnitOfWork) -> Excerpt:
        kinds = ["remove-card"]
        if self._caller.role == "owner":
            kinds.extend(TABLE_KINDS)
        heads = uow.log.load_slice_of_revised(self._game, seqs, kinds)
        if not heads:
            # This raises if the game has been deleted meanwhile, so that the list does not seem to be complete.
            get_game(uow, self._game.id)
        return load_story_excerpt(uow, self._game, heads)

    def _build_undone_play(self, logged: LoggedEntry, excerpt: Excerpt) -> Outtake | None:
        """Builds the outtake of an undone play. If the play was the caller's own, it says how to make it again."""
        outtake = build_undone_outtake(self._caller, logged, excerpt)
        if outtake is None or logged.entry.actor.id != self._caller.id:
            return outtake
        entry = filter_for_caller(self._caller, logged, excerpt.visibility).with_secret_restored()
        return replace(outtake, again=self._find_repeat(entry))

    async def _read_removed_note(self, head: LoggedEntry, visibility: VisibilityContext) -> Outtake | None:
        """Builds the outtake of a removed note, from the latest version of it that the caller may read."""
        seq = head.entry.seq
        amendment_seqs = await self._repository.read(lambda uow: uow.log.list_amendments(self._game, seq))
        newest_first = [*reversed(amendment_seqs), seq]
        async for excerpt in self._read_versions(newest_first):
            for version in excerpt.logged:
                text = read_version(self._caller, version, excerpt.visibility)
                if text:
                    return build_removed_note_outtake(self._caller, head, text, visibility)
        return None

    async def _read_removed_card(self, removal: LoggedEntry, visibility: VisibilityContext) -> Outtake | None:
        """Builds the outtake of a removed card, which only an owner and whoever added the card may see."""
        card = removal.entry.card
        if card is None or is_hidden_whole(self._caller, removal, visibility):
            return None
        if self._caller.role != "owner":
            author_id = await self._repository.read(lambda uow: uow.cards.find_author(self._game.id, card.id))
            if author_id != self._caller.id:
                return None

        builder = RemovedCard(self._caller, removal, card, visibility)
        if builder.needs_history:
            seqs = await self._repository.read(lambda uow: uow.log.list_card_edits(self._game.id, card.id))
            async for excerpt in self._read_versions(seqs):
                edits = [logged for logged in excerpt.logged if logged.entry.card_id == card.id]
                builder.follow(edits, excerpt.visibility)
        return builder.tell()

    async def _read_versions(self, seqs: Sequence[int]) -> AsyncIterator[Excerpt]:
        """Yields the entries that hold the versions of a note or a card, a few at a time, in the order given."""

        def read(batch: Sequence[int], uow: UnitOfWork) -> Excerpt:
            return load_excerpt(uow, self._game, uow.log.get(self._game, batch))

        for first in range(0, len(seqs), _VERSIONS_AT_ONCE):
            yield await self._repository.read(partial(read, seqs[first : first + _VERSIONS_AT_ONCE]))

    def _find_repeat(self, entry: Entry) -> Again | None:
        """Finds the action that makes the caller's undone play again, if one is open to them."""
        if entry.kind not in ("oracle", "dice"):
            return find_again(entry, self._game, self._offers)
        if entry.kind not in self._also_ids:
            return None
        if entry.kind == "oracle" and entry.request.get("oracle") not in self._oracle_slugs:
            return None
        values = {name: entry.request[name] for name in _ROLL_INPUTS if name in entry.request}
        return Again(action=entry.kind, values=values)

    @cached_property
    def _offers(self) -> list[Offer]:
        return self._game.list_offers(self._caller)

    @cached_property
    def _also_ids(self) -> list[str]:
        return list_also(self._game, self._caller)
