"""Makes the first pass of an erasure, which decides which texts and cards are erased."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from domain.core.access import Caller
from domain.core.cards import CardClock
from domain.core.history.erasure import ErasureScope
from domain.core.history.log import Entry
from domain.core.history.logged import LoggedEntry
from domain.journal.erasing.authors import SERVER, UNKNOWN, Trace, TypedText
from domain.journal.texts.copies import CARDS, is_on_table


@dataclass(frozen=True)
class Chosen:
    """Lists what an erasure removes."""

    texts: Set[TypedText]
    cards: Set[int]
    """The ids of the cards that are removed whole."""
    has_met_actor: bool
    """Whether the log has any entry by the person whose words are to be erased."""


@dataclass
class _CardHistory:
    """Collects what the log says about one card, to decide whether the card is removed whole."""

    creator: str | None = None
    is_creation_erased: bool = False
    """Whether the erasure covers the entry that added the card."""
    texts: set[TypedText] = field(default_factory=set)
    """Every name and text that the card has had."""
    clock: CardClock | None = None
    is_secret: bool = False
    is_shared: bool = False
    """Whether anyone but its creator has given it a clock or made it secret."""


class Chooser:
    """Decides what an erasure removes. It is given each entry of the log in order, and then asked for the result."""

    def __init__(self, scope: ErasureScope, caller: Caller) -> None:
        self._scope = scope
        self._caller = caller
        self._entry_seqs = set(scope.entries)
        self._narration_seqs = {*scope.entries, *scope.notes}
        self._requested_texts: set[TypedText] = set()
        # These texts have been undone, removed or rewritten.
        self._outdated_texts: set[TypedText] = set()
        self._current_narrations: set[TypedText] = set()
        self._card_histories: defaultdict[int, _CardHistory] = defaultdict(_CardHistory)
        self._has_met_actor = False

    def consider(self, logged: LoggedEntry, trace: Trace) -> None:
        """Reads the next entry of the log, along with the authors of its texts."""
        entry = logged.entry
        if entry.actor.id == self._scope.actor:
            self._has_met_actor = True

        for _, typed in trace.copies:
            if self._is_requested(typed, logged):
                self._requested_texts.add(typed)
            self._record_whether_current(typed, logged)

        if _is_edit_or_removal(entry) and not entry.withdrawn:
            self._outdated_texts.update(trace.list_removed_texts())
        if entry.seq in self._entry_seqs and self._caller.role == "owner":
            # This is how the owner gets rid of words that have no known author: edit them out, and erase the edit.
            self._requested_texts.update(typed for typed in trace.list_removed_texts() if typed.author == UNKNOWN)
        if entry.card_id:
            self._update_card_history(self._card_histories[entry.card_id], entry, trace)

    def conclude(self, secret_cards: Set[int], tables_in_use: Mapping[str, int], standing: Set[TypedText]) -> Chosen:
        """Returns what the erasure removes, once the whole log has been read.

        `tables_in_use` maps the slug of each of the game's tables to the seq of the entry that put it there.
        `standing` holds the texts that are still in the game.
        """
        card_ids = self._choose_cards(secret_cards)

        texts = set(self._requested_texts)
        for card_id, history in self._card_histories.items():
            if card_id in card_ids:
                texts.update(history.texts)
        texts = {typed for typed in texts if not _is_on_table_in_use(typed, tables_in_use)}

        duplicates = self._list_outdated_duplicates(texts)
        texts.update(duplicates - standing)
        return Chosen(texts=texts, cards=card_ids, has_met_actor=self._has_met_actor)

    def _is_requested(self, typed: TypedText, logged: LoggedEntry) -> bool:
        """Says whether the erasure's scope covers a text of this entry, and the caller may erase it."""
        if self._scope.actor:
            return typed.author == self._scope.actor
        if self._caller.role != "owner" and typed.author != self._caller.id:
            return False
        if typed.is_narration:
            return self._is_narration_requested(typed, logged)
        if self._scope.card:
            return typed.home == (CARDS, self._scope.card)
        return typed.seq in self._entry_seqs and typed.author not in (SERVER, UNKNOWN)

    def _is_narration_requested(self, typed: TypedText, logged: LoggedEntry) -> bool:
        """Says whether the scope covers this entry's narration. Covering a note covers all of its rewrites too."""
        entry = logged.entry
        if self._scope.card:
            original = logged
            if entry.amends and logged.parent:
                original = logged.parent
            return self._scope.card in original.filed_under
        if entry.amends in self._narration_seqs:
            return True
        # A rewrite that only refiles a note still holds the words of that note's author.
        return entry.seq in self._narration_seqs and typed.author == entry.actor.id

    def _record_whether_current(self, typed: TypedText, logged: LoggedEntry) -> None:
        """Records whether a narration is still in the story, and whether any other text was typed in an undone play."""
        if typed.is_narration:
            if logged.is_undone or logged.is_rewritten:
                self._outdated_texts.add(typed)
            else:
                self._current_narrations.add(typed)
        elif logged.entry.withdrawn and typed.seq == logged.entry.seq:
            self._outdated_texts.add(typed)

    def _list_outdated_duplicates(self, texts: Set[TypedText]) -> set[TypedText]:
        """Lists the outdated texts that the same authors typed in the same words, such as those of an undone play."""
        authors_and_digests = set()
        for typed in texts:
            authors_and_digests.add((typed.author, typed.digest))
            # A text with no known author is taken for a copy of one that reads the same.
            authors_and_digests.add((UNKNOWN, typed.digest))

        duplicates = set()
        for typed in self._outdated_texts - self._current_narrations:
            if self._scope.notes and not typed.is_narration:
                continue
            if (typed.author, typed.digest) in authors_and_digests:
                duplicates.add(typed)
        return duplicates

    def _update_card_history(self, history: _CardHistory, entry: Entry, trace: Trace) -> None:
        """Adds to a card's history an entry that added, edited, removed or drew it."""
        history.texts.update(typed for _, typed in trace.copies if typed.home)
        if entry.kind == "add-card":
            history.creator = entry.actor.id
            history.is_creation_erased = entry.seq in self._entry_seqs or entry.actor.id == self._scope.actor
            history.is_secret = entry.face_down
        if entry.card is None:
            return

        sets_clock = entry.card.clock is not None and entry.card.clock != history.clock
        makes_secret = entry.card.secret and not history.is_secret
        if entry.actor.id != history.creator and (sets_clock or makes_secret):
            history.is_shared = True
        history.clock = entry.card.clock
        history.is_secret = entry.card.secret

    def _choose_cards(self, secret_cards: Set[int]) -> set[int]:
        """Returns the ids of the cards that are removed whole. A card that an owner names always is."""
        card_ids = set()
        for card_id, history in self._card_histories.items():
            if self._is_removed_with_creator(card_id, history, secret_cards):
                card_ids.add(card_id)
        if self._scope.card and self._caller.role == "owner":
            card_ids.add(self._scope.card)
        return card_ids

    def _is_removed_with_creator(self, card_id: int, history: _CardHistory, secret_cards: Set[int]) -> bool:
        """Says whether a card is removed along with its creator's words. It stays if anyone else has a stake in it."""
        is_named_by_creator = card_id == self._scope.card and history.creator == self._caller.id
        if not history.is_creation_erased and not is_named_by_creator:
            return False
        if history.is_shared:
            return False
        if card_id in secret_cards and not history.is_secret:
            # The owner made it secret under release 1.1, which did not log which card that was.
            return False
        remaining_texts = history.texts - self._requested_texts
        return all(typed.author == history.creator for typed in remaining_texts)


def _is_edit_or_removal(entry: Entry) -> bool:
    """Says whether the texts that this entry takes out of the game become outdated.

    A play also takes texts out, as a roll does its attempt's goal, but those stay in the story.
    """
    if entry.reversed_seq:
        return False
    return entry.brief is None or entry.kind == "edit" or entry.kind.startswith("remove-")


def _is_on_table_in_use(typed: TypedText, tables_in_use: Mapping[str, int]) -> bool:
    """Says whether a text is part of a table that the game still has. Such a text is never erased."""
    if not is_on_table(typed.home):
        return False
    slug = str(typed.home[1])
    return tables_in_use.get(slug) == typed.seq
