"""What an erasure would take and what it would leave, as far as one caller can read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.erasure import EntryRewrite, ErasureStep
from domain.core.log import Entry
from domain.journal.erasing.copies import CopyFinder
from domain.journal.erasing.planning import PlannedEntry
from domain.journal.erasing.rewriting import apply_replacements, rewrite_entry
from domain.journal.excerpts import Excerpt
from domain.journal.plain_lines import list_sentences
from domain.journal.quotations import TextStarts
from domain.journal.typed_words import Vocabulary
from domain.journal.visibility import seen_by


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
        self._texts: dict[str, None] = {}
        self._starts = TextStarts()
        self._card_steps = ErasureStep()
        self._preview = ErasurePreview([], [], [], StillIn([], []))

    def note_planned(self, excerpt: Excerpt, planned: Mapping[int, PlannedEntry]) -> None:
        for logged in excerpt.logged:
            each = planned.get(logged.entry.seq)
            if each:
                self._rewrites[logged.entry.seq] = each.rewrite
                seen = seen_by(self._caller, logged, excerpt.hindsight).unfolded()
                readable = set(self._list_typed_texts(seen))
                self._texts |= dict.fromkeys(typed.start for copy, typed in each.texts if copy.text in readable)

    def note_steps(self, steps: Sequence[ErasureStep]) -> None:
        """Takes the finished plan."""
        self._card_steps = ErasureStep(
            rewritten_cards=tuple(each for step in steps for each in step.rewritten_cards),
            removed_cards=tuple(each for step in steps for each in step.removed_cards),
        )
        self._preview.texts.extend(self._texts)
        self._starts = TextStarts(self._texts)

    def check_cards(self, cards: Sequence[DossierCard]) -> None:
        """Takes some of the cards that the caller can read."""
        left = self._rewrite_cards({card.id: card for card in cards})
        self._preview.cards.extend(card.id for card in cards if card.id not in left)
        for card in left.values():
            if self._starts.are_found_in(f"{card.name}\n{card.text}"):
                self._preview.still_in.cards.append(card.id)

    def check_entries(self, excerpt: Excerpt) -> None:
        hindsight_after = replace(excerpt.hindsight, cards=self._rewrite_cards(excerpt.hindsight.cards))
        for logged in excerpt.logged:
            seq = logged.entry.seq
            rewritten = rewrite_entry(logged.entry, self._rewrites.get(seq, EntryRewrite()), self._vocabulary)
            after = seen_by(self._caller, replace(logged, entry=rewritten), hindsight_after).unfolded()
            if after.face_down:
                continue
            before = seen_by(self._caller, logged, excerpt.hindsight).unfolded()
            if replace(after, actor=before.actor) != before:
                self._preview.entries.append(seq)
            if self._starts.are_found_in("\n".join(self._list_all_texts(after))):
                self._preview.still_in.entries.append(seq)

    def conclude(self) -> ErasurePreview:
        return self._preview

    def _rewrite_cards(self, cards: Mapping[int, DossierCard]) -> dict[int, DossierCard]:
        replacements: dict[int, Any] = dict(self._card_steps.rewritten_cards)
        removed = set(self._card_steps.removed_cards)
        return {
            number: apply_replacements(card, replacements.get(number, ()))
            for number, card in cards.items()
            if number not in removed
        }

    def _list_typed_texts(self, entry: Entry) -> Iterator[str]:
        copies = CopyFinder(self._vocabulary).find_in(entry, ())
        for copy in (*copies.narration, *copies.sent, *copies.before, *copies.after, *copies.mentioned):
            yield copy.text

    def _list_all_texts(self, entry: Entry) -> set[str]:
        results = [result.text for result in entry.oracle.results] if entry.oracle else []
        return {*self._list_typed_texts(entry), *list_sentences(entry).values(), *results}
