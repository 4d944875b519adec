"""What an erasure would take and what it would leave, as far as one caller can read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.erasure import EntryRewrite, ErasureStep, Replacement
from domain.core.log import Entry
from domain.core.logged import Logged
from domain.journal.erasing.copies import CopyFinder
from domain.journal.erasing.planning import PlannedEntry
from domain.journal.erasing.rewriting import apply_replacements, rewrite_entry
from domain.journal.plain_lines import list_sentences
from domain.journal.quotations import TextStarts
from domain.journal.typed_words import Vocabulary
from domain.journal.visibility import Hindsight, seen_by


@dataclass(frozen=True)
class StillIn:
    """What would still contain one of the texts, because someone else typed it too or it is still in force there."""

    entries: list[int]
    """Their seqs."""
    cards: list[int]
    """Their ids."""


@dataclass(frozen=True)
class ErasurePreview:
    """What an erasure would take. It is worked out only from what you can read."""

    entries: list[int]
    """The seqs of the entries that would lose words, also where they only quote them."""
    cards: list[int]
    """The ids of the cards that would go whole."""
    texts: list[str]
    """The first 60 characters of each text that would go."""
    still_in: StillIn


class Previewer:
    """It is shown the plan as that is made, then the cards, and then the log once more."""

    def __init__(self, caller: Caller, vocabulary: Vocabulary) -> None:
        self._caller = caller
        self._vocabulary = vocabulary
        self._rewrites: dict[int, EntryRewrite] = {}
        self._card_replacements: dict[int, Sequence[Replacement]] = {}
        self._removed_cards: set[int] = set()
        self._texts: set[str] = set()
        self._starts = TextStarts()
        self.preview = ErasurePreview([], [], [], StillIn([], []))

    @property
    def has_work(self) -> bool:
        return bool(self._rewrites or self._card_replacements or self._removed_cards)

    def note_entry(self, logged: Logged, hindsight: Hindsight, planned: PlannedEntry) -> None:
        self._rewrites[planned.seq] = planned.rewrite
        readable = set(self._list_typed_texts(seen_by(self._caller, logged, hindsight).unfolded()))
        for copy, typed in planned.texts:
            if copy.text in readable and typed.start not in self._texts:
                self._texts.add(typed.start)
                self._starts.add(typed.start)
                self.preview.texts.append(typed.start)

    def note_step(self, step: ErasureStep) -> None:
        self._card_replacements.update(step.rewritten_cards)
        self._removed_cards.update(step.removed_cards)

    def check_card(self, card: DossierCard) -> None:
        """Takes a card that the caller can read."""
        if card.id in self._removed_cards:
            self.preview.cards.append(card.id)
            return
        left = self._rewrite_card(card)
        if self._starts.are_found_in(f"{left.name}\n{left.text}"):
            self.preview.still_in.cards.append(card.id)

    def check_entry(self, logged: Logged, hindsight: Hindsight) -> None:
        seq = logged.entry.seq
        rewritten = rewrite_entry(logged.entry, self._rewrites.get(seq, EntryRewrite()), self._vocabulary)
        after = seen_by(self._caller, replace(logged, entry=rewritten), self._foresee(logged, hindsight)).unfolded()
        if after.face_down:
            return
        before = seen_by(self._caller, logged, hindsight).unfolded()
        if replace(after, actor=before.actor) != before:
            self.preview.entries.append(seq)
        if self._starts.are_found_in("\n".join(self._list_all_texts(after))):
            self.preview.still_in.entries.append(seq)

    def _foresee(self, logged: Logged, hindsight: Hindsight) -> Hindsight:
        """A card's entries are shown by what the card now says, so they need it as the erasure would leave it."""
        card = hindsight.cards.get(logged.entry.card_id or 0)
        if card is None:
            return hindsight
        return replace(hindsight, cards={} if card.id in self._removed_cards else {card.id: self._rewrite_card(card)})

    def _rewrite_card(self, card: DossierCard) -> DossierCard:
        return apply_replacements(card, self._card_replacements.get(card.id, ()))

    def _list_typed_texts(self, entry: Entry) -> Iterator[str]:
        copies = CopyFinder(self._vocabulary).find_in(entry, ())
        for copy in (*copies.narration, *copies.sent, *copies.before, *copies.after, *copies.mentioned):
            yield copy.text

    def _list_all_texts(self, entry: Entry) -> set[str]:
        results = [result.text for result in entry.oracle.results] if entry.oracle else []
        return {*self._list_typed_texts(entry), *list_sentences(entry).values(), *results}
