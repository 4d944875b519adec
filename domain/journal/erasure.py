"""Which words an erasure takes, worked out in one pass forward through the log."""

from collections import defaultdict
from dataclasses import dataclass, replace

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.errors import Forbidden
from domain.core.log import Erasing, Logged


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """Only one of these is given."""

    entries: frozenset[int] = frozenset()
    card: int | None = None
    actor: str | None = None


class Sweep:
    """Whatever repeats an entry's words comes after that entry, so one pass finds it all."""

    def __init__(self, wanted: Wanted, caller: Caller) -> None:
        self.read_through = min(wanted.entries, default=1) - 1
        self.entries: dict[int, Erasing] = {}
        self.passages: set[int] = set()
        self.cards: set[int] = {wanted.card} if wanted.card else set()
        """Those that go altogether."""
        self.edits: dict[int, set[tuple[str, int]]] = defaultdict(set)
        """For other cards, a hash of each name and text that an erased entry gave them."""
        self.has_met_actor = False
        self._wanted, self._caller = wanted, caller

    def consider(self, logged: Logged) -> None:
        entry = logged.entry
        what = self._erasing_of(logged)
        self.read_through = entry.seq
        if Erasing.WORDS in what and entry.card_id:
            if entry.kind == "add-card":
                self.cards.add(entry.card_id)
            elif given := {
                (name, hash(str(entry.request[name]))) for name in ("name", "text") if name in entry.request
            }:
                self.edits[entry.card_id] |= given
        if what and (not entry.erased or what != Erasing.WORDS):
            self.entries[entry.seq] = what
            self.passages |= {logged.passage} if logged.passage else set()

    def takes_words_of(self, seq: int | None) -> bool:
        return Erasing.WORDS in self.entries.get(seq or 0, Erasing.NOTHING)

    def left_of(self, card: DossierCard) -> DossierCard:
        """Someone else's card, less what the erased entries wrote on it."""
        edits = self.edits[card.id]
        name = f"Card {card.id}" if ("name", hash(card.name)) in edits else card.name
        return replace(card, name=name, text="" if ("text", hash(card.text)) in edits else card.text)

    def _erasing_of(self, logged: Logged) -> Erasing:
        entry, what = logged.entry, Erasing.NOTHING
        if entry.actor.id == self._wanted.actor:
            self.has_met_actor = True
            what |= Erasing.WORDS | (Erasing.LABEL if entry.actor.label else Erasing.NOTHING)
        if self._is_asked_for(logged) or entry.card_id in self.cards or self.takes_words_of(entry.amends):
            what |= Erasing.WORDS
        if self.takes_words_of(entry.undoes or entry.redoes) or entry.card_id in self.edits:
            what |= Erasing.QUOTES
        return what

    def _is_asked_for(self, logged: Logged) -> bool:
        entry = logged.entry
        may_erase = self._caller.role == "owner" or entry.actor.id == self._caller.id
        is_named = entry.seq in self._wanted.entries
        if is_named and not may_erase:
            raise Forbidden("forbidden", f"Entry {entry.seq} is someone else's. Only they or an owner may erase it.")
        return is_named or (may_erase and self._wanted.card is not None and self._wanted.card in logged.cards)
