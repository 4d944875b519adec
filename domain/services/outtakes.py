"""Reading what is out of a game's story, a slice at a time, so that other games are served in between."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.log import TABLE_KINDS, Entry
from domain.core.logged import Logged
from domain.core.offers import Offer
from domain.journal.excerpts import Excerpt, excerpt_of, story_excerpt_of
from domain.journal.outtakes import (
    Outtake,
    RemovedCard,
    has_removed_note_for,
    read_version,
    tell_removed_note,
    tell_removed_tables,
    tell_undone,
)
from domain.journal.repeating import Again, find_again
from domain.journal.visibility import Hindsight, is_hidden_whole, seen_by
from domain.oracles.catalogue import ORACLES
from domain.ports import Services, UnitOfWork
from domain.services.legal import also_for
from domain.services.reading import load

_SCANNED_AT_ONCE = 2_000
_VERSIONS_AT_ONCE = 10
_ROLLED_WITH = ["oracle", "odds", "expression"]


async def find_outtakes(
    services: Services, game: Game[Any], caller: Caller, seqs: range, most: int
) -> AsyncIterator[list[Outtake]]:
    """Yields the outtakes of one entry at a time, for at most this many entries."""
    tables = await services.repository.read(lambda uow: uow.tables.names(game.id))
    reader = _OuttakeReader(services, game, caller, tables)
    async for excerpt in reader.read_candidates(seqs):
        for logged in excerpt.logged:
            outtakes = await reader.list_outtakes(logged, excerpt)
            if not outtakes:
                continue
            yield outtakes
            most -= 1
            if not most:
                return


class _OuttakeReader:
    def __init__(self, services: Services, game: Game[Any], caller: Caller, tables: Collection[str]) -> None:
        self._read = services.repository.read
        self._game = game
        self._caller = caller
        self._oracles = [*ORACLES, *tables]

    async def read_candidates(self, seqs: range) -> AsyncIterator[Excerpt]:
        """Yields the entries that may have an outtake, in the range's order."""
        while seqs:
            scanned = seqs[:_SCANNED_AT_ONCE]
            excerpt = await self._read(partial(self._read_a_slice, scanned))
            last = excerpt.logged[-1].entry.seq if excerpt.logged else scanned[-1]
            seqs = seqs[seqs.index(last) + 1 :]
            yield excerpt

    async def list_outtakes(self, logged: Logged, excerpt: Excerpt) -> list[Outtake]:
        hindsight = excerpt.hindsight
        found = []
        undone = tell_undone(self._caller, logged, excerpt)
        if undone and logged.entry.actor.id == self._caller.id:
            entry = seen_by(self._caller, logged, hindsight).unfolded()
            undone = replace(undone, again=self._find_again(entry))
        found.append(undone)
        if has_removed_note_for(self._caller, logged, hindsight):
            found.append(await self._read_removed_note(logged, hindsight))
        if logged.entry.kind == "remove-card":
            found.append(await self._read_removed_card(logged, hindsight))
        if logged.entry.kind in TABLE_KINDS and self._caller.role == "owner":
            found.append(tell_removed_tables(self._caller, logged, hindsight, self._game.rules))
        return [outtake for outtake in found if outtake]

    def _read_a_slice(self, seqs: range, uow: UnitOfWork) -> Excerpt:
        kinds = ("remove-card", *TABLE_KINDS) if self._caller.role == "owner" else ("remove-card",)
        heads = uow.log.slice_of_revised(self._game, seqs, kinds)
        if not heads:
            # A game that is deleted meanwhile must not seem to have ended.
            load(uow, self._game.id)
        return story_excerpt_of(uow, self._game, heads)

    async def _read_removed_note(self, head: Logged, hindsight: Hindsight) -> Outtake | None:
        seq = head.entry.seq
        rewrites = await self._read(lambda uow: uow.log.list_amendments(self._game, seq))
        async for excerpt in self._read_versions([*reversed(rewrites), seq]):
            for version in excerpt.logged:
                text = read_version(self._caller, version, excerpt.hindsight)
                if text:
                    return tell_removed_note(self._caller, head, text, hindsight)
        return None

    async def _read_removed_card(self, removal: Logged, hindsight: Hindsight) -> Outtake | None:
        card = removal.entry.card
        if card is None or is_hidden_whole(self._caller, removal, hindsight):
            return None
        if self._caller.role != "owner":
            filer = await self._read(lambda uow: uow.cards.filed_by(self._game.id, card.id))
            if filer != self._caller.id:
                return None
        removed = RemovedCard(self._caller, removal, card, hindsight)
        if removed.needs_history:
            seqs = await self._read(lambda uow: uow.log.list_card_edits(self._game.id, card.id))
            async for excerpt in self._read_versions(seqs):
                removed.follow([each for each in excerpt.logged if each.entry.card_id == card.id], excerpt.hindsight)
        return removed.tell()

    async def _read_versions(self, seqs: Sequence[int]) -> AsyncIterator[Excerpt]:
        def read(wanted: Sequence[int], uow: UnitOfWork) -> Excerpt:
            return excerpt_of(uow, self._game, uow.log.get(self._game, wanted))

        for first in range(0, len(seqs), _VERSIONS_AT_ONCE):
            yield await self._read(partial(read, seqs[first : first + _VERSIONS_AT_ONCE]))

    def _find_again(self, entry: Entry) -> Again | None:
        if entry.kind not in ("oracle", "dice"):
            return find_again(entry, self._game, self._offers)
        if entry.kind not in self._also_open:
            return None
        if entry.kind == "oracle" and entry.request.get("oracle") not in self._oracles:
            return None
        sent = {name: entry.request[name] for name in _ROLLED_WITH if name in entry.request}
        return Again(entry.kind, sent)

    @cached_property
    def _offers(self) -> list[Offer]:
        return self._game.offers(self._caller)

    @cached_property
    def _also_open(self) -> list[str]:
        return also_for(self._game, self._caller)
