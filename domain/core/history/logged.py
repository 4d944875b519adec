"""Links a log entry to the earlier and later entries that affect how it reads."""

from dataclasses import dataclass

from domain.core.history.log import Entry, takes_narration


@dataclass(frozen=True)
class LoggedEntry:
    """Holds an entry as it is stored, with nothing hidden, together with the entries that affect it.

    Never hand its entry straight to a caller. The `visibility` module of `domain.journal` decides what they may see.
    """

    entry: Entry
    seats: tuple[str, ...] | None = None
    """The ids of the seats that the entry was sent to, if it was written in secret. Otherwise it is None."""
    parent: "LoggedEntry | None" = None
    """The earlier entry that this one follows or amends."""
    amendment: Entry | None = None
    """The latest entry that rewrote or removed this one's narration."""
    flipped_by: int | None = None
    """The seq of the latest undo or redo of this entry."""
    affects: tuple[int, ...] | None = ()
    """The seqs of the earlier passages that this entry changed, or None if there are too many to list."""

    @property
    def latest(self) -> "LoggedEntry":
        """Returns the entry that holds the current narration: the latest amendment, or else this entry."""
        if self.amendment is None:
            return self
        return LoggedEntry(entry=self.amendment, parent=self)

    @property
    def about(self) -> tuple[int, ...]:
        """Lists the ids of the cards that the entry is about. A rewrite may have added some, or unfiled some."""
        if self.amendment is None:
            return self.entry.about
        card_ids = dict.fromkeys(self.entry.about + self.amendment.about)
        unfilings = self.amendment.unfilings
        return tuple(card_id for card_id in card_ids if card_id not in unfilings)

    @property
    def unfilings(self) -> dict[int, int]:
        """Maps each card that the narration has been unfiled from to the seq of the rewrite that did so."""
        if self.amendment is None:
            return {}
        return self.amendment.unfilings

    @property
    def filed_under(self) -> set[int]:
        """Lists the ids of the cards that the entry's own narration is filed under."""
        card_ids = set(self.about)
        if self.entry.card_id:
            card_ids.add(self.entry.card_id)
        return card_ids

    @property
    def is_rewritten(self) -> bool:
        """Says whether a later entry has replaced or removed this one's narration."""
        if self.parent and self.entry.amends:
            return self.parent.latest.entry.seq != self.entry.seq
        return self.amendment is not None

    @property
    def is_undone(self) -> bool:
        """Says whether this entry has been undone, or the one that it follows or amends has."""
        if self.entry.withdrawn:
            return True
        return self.parent is not None and self.parent.is_undone

    @property
    def cards(self) -> set[int]:
        """Lists the ids of all the cards that affect who sees the entry: its own past and present, and its parent's."""
        card_ids = self.filed_under
        card_ids.update(self.entry.about, self.entry.unfilings, self.unfilings)
        if self.parent:
            card_ids.update(self.parent.cards)
        return card_ids

    @property
    def passage(self) -> int | None:
        """Returns the seq of the passage that the entry's words are part of, or None if they are in no passage."""
        if self.parent:
            return self.parent.passage
        if self.amendment or takes_narration(self.entry):
            return self.entry.seq
        return None
