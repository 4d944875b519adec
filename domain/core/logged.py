"""An entry together with the later and earlier entries that bear on it."""

from dataclasses import dataclass

from domain.core.log import Entry, takes_narration


@dataclass(frozen=True)
class Logged:
    """An entry as it is kept, with nothing hidden. It reaches a caller only through `domain.journal.visibility`."""

    entry: Entry
    seats: tuple[str, ...] | None = None
    """If it was written in secret, those that it was sent to."""
    parent: "Logged | None" = None
    """What it follows or amends."""
    amendment: Entry | None = None
    """The latest entry that rewrote or removed its narration."""
    flipped_by: int | None = None
    """The latest undo or redo of it."""
    affects: tuple[int, ...] | None = ()
    """The earlier passages that it changed. None where they are too many to list."""

    @property
    def latest(self) -> "Logged":
        """The entry that holds its narration as it now stands."""
        return Logged(self.amendment, parent=self) if self.amendment else self

    @property
    def about(self) -> tuple[int, ...]:
        """A rewrite may file it under more cards, or unfile it."""
        if self.amendment is None:
            return self.entry.about
        unfiled = self.amendment.unfilings
        return tuple(card for card in dict.fromkeys(self.entry.about + self.amendment.about) if card not in unfiled)

    @property
    def unfilings(self) -> dict[int, int]:
        return self.amendment.unfilings if self.amendment else {}

    @property
    def filed_under(self) -> set[int]:
        """The cards that its own narration is filed under."""
        return {*self.about, self.entry.card_id or 0} - {0}

    @property
    def is_rewritten(self) -> bool:
        """Whether a later entry has replaced or removed its narration."""
        if self.parent and self.entry.amends:
            return self.parent.latest.entry.seq != self.entry.seq
        return self.amendment is not None

    @property
    def is_undone(self) -> bool:
        """Whether it has been withdrawn, or what it follows or amends has."""
        return self.entry.withdrawn or bool(self.parent and self.parent.is_undone)

    @property
    def cards(self) -> set[int]:
        """Every card that bears on who sees it: its own, past and present, and those of what it follows or amends."""
        own = {*self.filed_under, *self.entry.about, *self.entry.unfilings, *self.unfilings}
        return own | self.parent.cards if self.parent else own

    @property
    def passage(self) -> int | None:
        """The seq of the passage that its words are part of."""
        if self.parent:
            return self.parent.passage
        return self.entry.seq if self.amendment or takes_narration(self.entry) else None
