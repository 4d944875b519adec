"""Reading through a log, and finding entries in it."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.errors import no_such_game
from domain.game import Game
from domain.log import NOTE, Narrated
from domain.ports import House, Records
from domain.wording import holds_text

_ENTRIES_AT_ONCE = 100


@dataclass(frozen=True, kw_only=True)
class Search:
    """What is left out matches everything."""

    kinds: Collection[str] = ()
    about: int | None = None
    withdrawn: bool | None = None
    q: str = ""

    def matches(self, told: Narrated) -> bool:
        entry = told.entry
        return (
            (not self.kinds or entry.kind in self.kinds)
            and (self.about is None or self.about in entry.about)
            and self.withdrawn in (None, entry.withdrawn)
            and (not self.q or self._is_in(told))
        )

    def _is_in(self, told: Narrated) -> bool:
        """Text is found at the entry that it belongs to, not at those that quote it."""
        entry = told.entry
        if entry.amends:
            return False
        quotes = entry.kind == NOTE or entry.undoes or entry.redoes
        return holds_text(told.note, self.q) or (not quotes and holds_text(entry.summary, self.q))


async def slices_of(house: House, game: Game[Any], seqs: range | None = None) -> AsyncIterator[list[Narrated]]:
    """A slice at a time, so that other games are served in between. By default the whole log."""

    def read(wanted: range, records: Records) -> list[Narrated]:
        return records.log.slice(game, wanted)

    seqs = range(1, game.version + 1) if seqs is None else seqs
    while seqs:
        told = await house.repository.read(partial(read, seqs[:_ENTRIES_AT_ONCE]))
        if not told:
            raise no_such_game()
        seqs = seqs[len(told) :]
        yield told


async def found_in(
    house: House, game: Game[Any], search: Search, seqs: range, most: int
) -> AsyncIterator[list[Narrated]]:
    async for told in slices_of(house, game, seqs[:most] if search == Search() else seqs):
        found = [each for each in told if search.matches(each)][:most]
        yield found
        if not (most := most - len(found)):
            return
