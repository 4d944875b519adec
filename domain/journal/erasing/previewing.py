"""Works out what an erasure would remove and what it would leave, as far as one caller can read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.history.erasure import EntryRewrite, ErasureStep, Replacement
from domain.core.history.log import Entry
from domain.core.history.logged import LoggedEntry
from domain.journal.erasing.planning import PlannedEntry
from domain.journal.erasing.rewriting import apply_replacements, rewrite_entry
from domain.journal.privacy.visibility import VisibilityContext, filter_for_caller
from domain.journal.texts.copies import CopyFinder
from domain.journal.texts.plain_lines import list_sentences
from domain.journal.texts.quotations import PrefixIndex, take_prefix
from domain.journal.texts.typed_words import Vocabulary


@dataclass(frozen=True)
class StillIn:
    """These would still contain one of the texts, because someone else typed it too or it is still in use there."""

    entries: list[int]
    """The entries with these seqs would still contain one of the texts."""
    cards: list[int]
    """The cards with these ids would still contain one of the texts."""


@dataclass(frozen=True)
class ErasurePreview:
    """A preview says what an erasure would remove. It is worked out only from what you can read."""

    entries: list[int]
    """The entries with these seqs would lose words, including those that only quote them."""
    cards: list[int]
    """The cards with these ids would be removed whole."""
    texts: list[str]
    """Each text that would be removed is shown by its first 60 characters."""
    still_in: StillIn
    """This says where the same words would remain, so that you can erase or edit those too."""


class Previewer:
    """Fills in `preview` for one caller.

    It is first given the erasure's plan while that is being made, then the cards, and then the log once more.
    """

    def __init__(self, caller: Caller, vocabulary: Vocabulary) -> None:
        self.preview = ErasurePreview(entries=[], cards=[], texts=[], still_in=StillIn(entries=[], cards=[]))
        self._caller = caller
        self._vocabulary = vocabulary
        self._rewrites_by_seq: dict[int, EntryRewrite] = {}
        self._replacements_by_card: dict[int, Sequence[Replacement]] = {}
        self._removed_cards: set[int] = set()
        # These two hold the prefix of each erased text that the caller can read.
        self._erased_prefixes: set[str] = set()
        self._erased_index = PrefixIndex()

    @property
    def has_work(self) -> bool:
        """Says whether the plan changes any entry or card."""
        return bool(self._rewrites_by_seq or self._replacements_by_card or self._removed_cards)

    def note_entry(self, logged: LoggedEntry, context: VisibilityContext, planned: PlannedEntry) -> None:
        """Records the plan for one entry, and lists those of its erased texts that the caller can read."""
        self._rewrites_by_seq[planned.seq] = planned.rewrite
        readable_texts = self._list_typed_texts(self._read_as_caller(logged, context))
        for copy, typed in planned.erased_copies:
            if copy.text in readable_texts:
                self._list_erased_text(typed.prefix)

    def note_step(self, step: ErasureStep) -> None:
        """Records what one step of the plan does to cards."""
        self._replacements_by_card.update(step.rewritten_cards)
        self._removed_cards.update(step.removed_cards)

    def check_card(self, card: DossierCard) -> None:
        """Lists a card if it would be removed, or would still contain a text. The caller must be able to read it."""
        if card.id in self._removed_cards:
            self.preview.cards.append(card.id)
            # No entry holds the words of a card that a sequel carried over.
            for text in (card.name, card.text):
                if text.strip():
                    self._list_erased_text(take_prefix(text))
            return
        rewritten = self._rewrite_card(card)
        if self._erased_index.is_any_found_in(f"{rewritten.name}\n{rewritten.text}"):
            self.preview.still_in.cards.append(card.id)

    def check_entry(self, logged: LoggedEntry, context: VisibilityContext) -> None:
        """Lists an entry if the caller would see it lose words, and if they would still see a text in it."""
        seq = logged.entry.seq
        rewrite = self._rewrites_by_seq.get(seq, EntryRewrite())
        rewritten = replace(logged, entry=rewrite_entry(logged.entry, rewrite, self._vocabulary))
        after = self._read_as_caller(rewritten, self._predict_context(logged, context))
        if after.face_down:
            return

        before = self._read_as_caller(logged, context)
        # Losing only the actor's label does not count as losing words.
        if replace(after, actor=before.actor) != before:
            self.preview.entries.append(seq)
        if self._erased_index.is_any_found_in("\n".join(self._list_all_texts(after))):
            self.preview.still_in.entries.append(seq)

    def _list_erased_text(self, prefix: str) -> None:
        if prefix not in self._erased_prefixes:
            self._erased_prefixes.add(prefix)
            self._erased_index.add(prefix)
            self.preview.texts.append(prefix)

    def _read_as_caller(self, logged: LoggedEntry, context: VisibilityContext) -> Entry:
        """Returns all that the caller can read of an entry, including any secret that is theirs to see."""
        return filter_for_caller(self._caller, logged, context).with_secret_restored()

    def _predict_context(self, logged: LoggedEntry, context: VisibilityContext) -> VisibilityContext:
        """Returns the context with the entry's card as the erasure would leave it.

        What is shown of a card's entries depends on what the card currently says.
        """
        card_id = logged.entry.card_id
        if card_id is None or card_id not in context.cards:
            return context
        if card_id in self._removed_cards:
            return replace(context, cards={})
        return replace(context, cards={card_id: self._rewrite_card(context.cards[card_id])})

    def _rewrite_card(self, card: DossierCard) -> DossierCard:
        return apply_replacements(card, self._replacements_by_card.get(card.id, ()))

    def _list_typed_texts(self, entry: Entry) -> set[str]:
        copies = CopyFinder(self._vocabulary).find_in(entry)
        all_copies = copies.narration + copies.sent + copies.before + copies.after + copies.mentioned
        return {copy.text for copy in all_copies}

    def _list_all_texts(self, entry: Entry) -> set[str]:
        """Lists an entry's typed texts, the sentences that the server wrote for it, and its oracle's results."""
        texts = self._list_typed_texts(entry)
        texts.update(list_sentences(entry).values())
        if entry.oracle:
            texts.update(result.text for result in entry.oracle.results)
        return texts
