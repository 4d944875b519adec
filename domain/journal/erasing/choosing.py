"""The first pass of an erasure, which settles the texts and the cards that go."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from domain.core.access import Caller
from domain.core.cards import CardClock
from domain.core.erasure import ErasureScope
from domain.core.log import Entry
from domain.core.logged import Logged
from domain.journal.erasing.authors import SERVER, UNKNOWN, Trace, TypedText
from domain.journal.erasing.copies import CARDS, TABLES


@dataclass(frozen=True)
class Chosen:
    texts: Set[TypedText]
    cards: Set[int]
    """The cards that go whole."""
    has_met_actor: bool


@dataclass
class _CardHistory:
    filer: str | None = None
    is_filing_erased: bool = False
    texts: set[TypedText] = field(default_factory=set)
    clock: CardClock | None = None
    is_secret: bool = False
    is_shared: bool = False
    """Whether anyone but its filer has given it a clock or made it secret."""


class Chooser:
    def __init__(self, scope: ErasureScope, caller: Caller) -> None:
        self._scope = scope
        self._caller = caller
        self._named = set(scope.entries)
        self._narrated = {*scope.entries, *scope.notes}
        self._asked: set[TypedText] = set()
        self._out_of_force: set[TypedText] = set()
        """The texts that have been undone, removed or rewritten."""
        self._standing_narrations: set[TypedText] = set()
        self._cards: dict[int, _CardHistory] = {}
        self._has_met_actor = False

    def consider(self, logged: Logged, trace: Trace) -> None:
        entry = logged.entry
        self._has_met_actor |= entry.actor.id == self._scope.actor
        for _, typed in trace.copies:
            if self._is_asked_for(typed, logged):
                self._asked.add(typed)
            self._note_whether_in_force(typed, logged)
        if _is_edit_or_removal(entry) and not entry.withdrawn:
            self._out_of_force |= trace.list_left()
        if entry.seq in self._named and self._caller.role == "owner":
            # This is how the owner is rid of words that have no known author: edit them out, and erase the edit.
            self._asked |= {typed for typed in trace.list_left() if typed.author == UNKNOWN}
        if entry.card_id:
            self._note_on_card(entry, self._cards.setdefault(entry.card_id, _CardHistory()), trace)

    def conclude(self, secret_cards: Set[int], tables_in_use: Mapping[str, int], standing: Set[TypedText]) -> Chosen:
        """`tables_in_use` gives, for each of the game's tables, the seq of the entry that put it there.

        `standing` are the texts that the game now holds.
        """
        cards = {number for number, card in self._cards.items() if self._goes_whole(number, card, secret_cards)}
        if self._scope.card and self._caller.role == "owner":
            cards.add(self._scope.card)
        texts = set(self._asked)
        for number in cards & self._cards.keys():
            texts |= self._cards[number].texts
        texts = {each for each in texts if not _is_on_a_table_in_use(each, tables_in_use)}
        return Chosen(texts | (self._list_twins(texts) - standing), cards, self._has_met_actor)

    def _is_asked_for(self, typed: TypedText, logged: Logged) -> bool:
        scope = self._scope
        entry = logged.entry
        if scope.actor:
            return typed.author == scope.actor
        if self._caller.role != "owner" and typed.author != self._caller.id:
            return False
        if typed.is_narration and scope.card:
            return scope.card in (logged.parent if entry.amends and logged.parent else logged).filed_under
        if typed.is_narration:
            is_its_own = entry.seq in self._narrated and typed.author == entry.actor.id
            return is_its_own or entry.amends in self._narrated
        if scope.card:
            return typed.home == (CARDS, scope.card)
        return typed.seq in self._named and typed.author not in (SERVER, UNKNOWN)

    def _note_whether_in_force(self, typed: TypedText, logged: Logged) -> None:
        if typed.is_narration and not (logged.is_undone or logged.is_rewritten):
            self._standing_narrations.add(typed)
        elif typed.is_narration or (logged.entry.withdrawn and typed.seq == logged.entry.seq):
            self._out_of_force.add(typed)

    def _list_twins(self, texts: Set[TypedText]) -> set[TypedText]:
        """Lists the same authors' identical texts that are no longer in force, such as those of an undone play."""
        typed = {(each.author, each.digest) for each in texts}
        # A text with no known author is taken for a copy of one that reads the same.
        typed |= {(UNKNOWN, each.digest) for each in texts}
        return {
            each
            for each in self._out_of_force - self._standing_narrations
            if (each.author, each.digest) in typed and (each.is_narration or not self._scope.notes)
        }

    def _note_on_card(self, entry: Entry, card: _CardHistory, trace: Trace) -> None:
        card.texts |= {typed for _, typed in trace.copies if typed.home}
        if entry.kind == "add-card":
            card.filer = entry.actor.id
            card.is_filing_erased = entry.seq in self._named or entry.actor.id == self._scope.actor
            card.is_secret = entry.face_down
        if entry.card:
            gets_a_clock = entry.card.clock not in (None, card.clock)
            turns_secret = entry.card.secret and not card.is_secret
            card.is_shared |= entry.actor.id != card.filer and (gets_a_clock or turns_secret)
            card.clock = entry.card.clock
            card.is_secret = entry.card.secret

    def _goes_whole(self, number: int, card: _CardHistory, secret_cards: Set[int]) -> bool:
        is_named_by_filer = number == self._scope.card and card.filer == self._caller.id
        if not (card.is_filing_erased or is_named_by_filer):
            return False
        # Release 1.1 did not log which card the owner had made secret.
        is_secret_unlogged = number in secret_cards and not card.is_secret
        writers = {typed.author for typed in card.texts - self._asked}
        return writers <= {card.filer} and not card.is_shared and not is_secret_unlogged


def _is_edit_or_removal(entry: Entry) -> bool:
    """A play also takes texts out of the game, as a roll does its attempt's goal, but they stay in its story."""
    if entry.undoes or entry.redoes:
        return False
    return entry.brief is None or entry.kind == "edit" or entry.kind.startswith("remove-")


def _is_on_a_table_in_use(typed: TypedText, tables_in_use: Mapping[str, int]) -> bool:
    return typed.home[:1] == (TABLES,) and tables_in_use.get(str(typed.home[1])) == typed.seq
