"""Makes the second pass of an erasure, which notes everything that must be rewritten to remove the chosen texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from domain.core.cards import DossierCard
from domain.core.game import Game
from domain.core.history.erasure import EntryRewrite, ErasureStep, Replacement, make_key_stand_in
from domain.core.history.log import NOTE_KINDS, Entry
from domain.core.history.logged import LoggedEntry
from domain.core.history.patches import PRIVATE_FIELD, Step, ValuePath, convert_to_plain_data
from domain.journal.erasing.authors import AuthorTracer, Trace, TracedCopy, TypedText
from domain.journal.erasing.choosing import Chosen
from domain.journal.erasing.rewriting import rewrite_entry
from domain.journal.texts.copies import IN_PATCH, TextCopy, find_on_card, is_on_card, make_copies
from domain.journal.texts.plain_lines import list_sentences
from domain.journal.texts.quotations import PrefixIndex
from domain.journal.texts.typed_words import Vocabulary

_CARDS_PER_STEP = 25
_TEXTS_PER_STEP = 4_000
_MARK_AS_ERASED = Replacement(path=("erased",), stand_in=True)
_DROP_LABEL = Replacement(path=("actor", "label"), stand_in=None)
_NO_REWRITE = EntryRewrite()


@dataclass(frozen=True)
class PlannedEntry:
    """Says how an erasure will rewrite one entry."""

    seq: int
    rewrite: EntryRewrite
    erased_copies: Sequence[TracedCopy]


def make_step(planned: Iterable[PlannedEntry]) -> ErasureStep:
    """Makes one step of some planned entries. Those with the same rewrite share it, which keeps the step small."""
    seqs_by_rewrite: defaultdict[EntryRewrite, list[int]] = defaultdict(list)
    for planned_entry in planned:
        seqs_by_rewrite[planned_entry.rewrite].append(planned_entry.seq)
    entries = tuple((rewrite, tuple(seqs)) for rewrite, seqs in seqs_by_rewrite.items())
    return ErasureStep(entries=entries)


class Planner:
    """Plans an erasure whose texts have been chosen. It is given the log in order, then the cards, then the state.

    As it goes, it counts the entries that lose words of their own in `erased_entries`, and collects the seqs and ids
    of what will change in `passages` and `changed_cards`.
    """

    def __init__(self, vocabulary: Vocabulary, chosen: Chosen, actor: str | None, number: int) -> None:
        """Starts the plan of the erasure with this number. If it erases a person, `actor` is their id."""
        self.erased_entries = 0
        self.passages: set[int] = set()
        self.changed_cards = set(chosen.cards)
        self._vocabulary = vocabulary
        self._chosen = chosen
        self._actor = actor
        self._erasure_number = number
        self._tracer = AuthorTracer(vocabulary)
        # These two hold the prefix of each chosen text that is in the game at this point of the log. Any entry may
        # quote such a text.
        self._quotable_by_place: dict[ValuePath, str] = {}
        self._quotable_index = PrefixIndex()
        self._reworded_seqs: set[int] = set()
        self._key_stand_ins: dict[TypedText, str] = {}

    @property
    def has_work(self) -> bool:
        """Says whether there may be anything to erase. A person who typed nothing may still have a label."""
        return bool(self._chosen.texts or self._chosen.cards or self._actor)

    def plan_entry(self, logged: LoggedEntry, patch: Sequence[Step]) -> PlannedEntry | None:
        """Plans the rewrite of the next entry and its reverse patch. Returns None if they stay as they are."""
        entry = logged.entry
        trace = self._tracer.follow(logged, patch)
        erased_copies = [(copy, typed) for copy, typed in trace.copies if typed in self._chosen.texts]
        rewrite = self._plan_rewrite(entry, trace, erased_copies)
        self._update_quotable_texts(trace)
        if rewrite == _NO_REWRITE:
            return None

        if rewrite.sentences:
            # If this can fail on some imported entry, it must do so now, while the erasure can still be called off.
            rewrite_entry(entry, rewrite, self._vocabulary)
        if logged.passage:
            self.passages.add(logged.passage)
        return PlannedEntry(seq=entry.seq, rewrite=rewrite, erased_copies=erased_copies)

    def list_cards_to_read(self) -> list[list[int]]:
        """Lists the ids of the cards that the erasure may change, in batches that each make one step."""
        card_ids = set(self._chosen.cards)
        for typed in self._chosen.texts:
            if is_on_card(typed.home):
                card_ids.add(int(typed.home[1]))
        sorted_ids = sorted(card_ids)
        return [sorted_ids[start : start + _CARDS_PER_STEP] for start in range(0, len(sorted_ids), _CARDS_PER_STEP)]

    def plan_cards(self, cards: Sequence[DossierCard]) -> ErasureStep:
        """Plans the step that removes or rewrites these cards."""
        removed_cards = []
        rewritten_cards = []
        for card in cards:
            if card.id in self._chosen.cards:
                removed_cards.append(card.id)
                continue
            replacements = self._replace_current_texts(find_on_card(card, path=()))
            if replacements:
                rewritten_cards.append((card.id, replacements))
                self.changed_cards.add(card.id)
        return ErasureStep(rewritten_cards=tuple(rewritten_cards), removed_cards=tuple(removed_cards))

    def plan_state(self, game: Game[Any]) -> Iterator[ErasureStep]:
        """Yields the steps for the game's state and its title. There is nearly always just one."""
        state = convert_to_plain_data(game.state)
        state["title"] = game.title
        found_texts = self._vocabulary.state.find_in(state)
        while True:
            copies = make_copies(islice(found_texts, _TEXTS_PER_STEP), path=())
            if not copies:
                return
            yield ErasureStep(in_state=self._replace_current_texts(copies))

    def _plan_rewrite(self, entry: Entry, trace: Trace, erased_copies: Sequence[TracedCopy]) -> EntryRewrite:
        """Lists all that changes in one entry: its erased copies, its `erased` flag, its label and its sentences."""
        in_entry = []
        in_patch = []
        for replacement in self._make_replacements(erased_copies):
            if replacement.path[0] == IN_PATCH:
                in_patch.append(replace(replacement, path=replacement.path[1:]))
            else:
                in_entry.append(replacement)

        erased_texts = [typed for _, typed in erased_copies]
        loses_own_words = any(typed.seq == entry.seq or typed.is_narration for typed in erased_texts)
        if loses_own_words:
            self.erased_entries += 1
            in_entry.append(_MARK_AS_ERASED)
        if entry.actor.id == self._actor and entry.actor.label:
            in_entry.append(_DROP_LABEL)

        sentence_names = self._list_quoting_sentences(entry, trace, erased_texts)
        return EntryRewrite(in_entry=tuple(in_entry), in_patch=tuple(in_patch), sentences=sentence_names)

    def _list_quoting_sentences(self, entry: Entry, trace: Trace, erased_texts: Sequence[TypedText]) -> tuple[str, ...]:
        """Lists by name the entry's sentences that may quote a chosen text."""
        if entry.kind in NOTE_KINDS:
            # A note's summary quotes the note, and nothing else.
            return ("summary",) if erased_texts else ()
        if entry.reversed_seq in self._reworded_seqs:
            # The summary of an undo or a redo quotes its play.
            return ("summary",)

        own_prefixes = self._list_own_prefixes(trace, erased_texts)
        if not own_prefixes and not self._quotable_by_place:
            return ()
        own_index = PrefixIndex(own_prefixes)
        names = []
        for name, sentence in list_sentences(entry).items():
            if own_index.may_be_quoted_in(sentence) or self._quotable_index.may_be_quoted_in(sentence):
                names.append(name)
        if names:
            self._reworded_seqs.add(entry.seq)
        return tuple(names)

    def _list_own_prefixes(self, trace: Trace, erased_texts: Sequence[TypedText]) -> set[str]:
        """Lists the prefixes of the chosen texts that an entry holds or moved. A play never quotes its narration."""
        texts = list(erased_texts)
        texts += [typed for _, typed in trace.departed + trace.arrived if typed in self._chosen.texts]
        return {typed.prefix for typed in texts if not typed.is_narration}

    def _update_quotable_texts(self, trace: Trace) -> None:
        """Records the chosen texts that an entry took out of the game, and those that it put in."""
        for place, _ in trace.departed:
            if place in self._quotable_by_place:
                prefix = self._quotable_by_place.pop(place)
                self._quotable_index.remove(prefix)

        # A place may have been filled twice, and then only its last text counts.
        last_arrivals = dict(trace.arrived)
        for place, typed in last_arrivals.items():
            if typed in self._chosen.texts and _may_be_quoted_elsewhere(place):
                self._quotable_by_place[place] = typed.prefix
                self._quotable_index.add(typed.prefix)

    def _replace_current_texts(self, copies: Iterable[TextCopy]) -> tuple[Replacement, ...]:
        """Makes replacements for the chosen texts among those that the game holds, once all the log has been read."""
        erased_copies = []
        for copy in copies:
            typed = self._tracer.find_typed_text(copy)
            if typed and typed in self._chosen.texts:
                erased_copies.append((copy, typed))
        return self._make_replacements(erased_copies)

    def _make_replacements(self, erased_copies: Sequence[TracedCopy]) -> tuple[Replacement, ...]:
        """Makes a replacement for each of these copies that is actually stored, with no repeats."""
        replacements = []
        for copy, typed in erased_copies:
            if copy.path is None:
                continue
            stand_in = copy.stand_in
            if copy.is_key:
                stand_in = f"{copy.stand_in}{self._assign_key_stand_in(typed)}"
            replacements.append(Replacement(path=copy.path, stand_in=stand_in, renames_key=copy.renames_key))
        return tuple(dict.fromkeys(replacements))

    def _assign_key_stand_in(self, typed: TypedText) -> str:
        """Returns the stand-in for a typed key. It is the same wherever the key is, so that patches still find it."""
        if typed not in self._key_stand_ins:
            key_number = len(self._key_stand_ins) + 1
            self._key_stand_ins[typed] = make_key_stand_in(self._erasure_number, key_number)
        return self._key_stand_ins[typed]


def _may_be_quoted_elsewhere(place: ValuePath) -> bool:
    """Says whether an entry that does not hold the text at this place may still quote it.

    Only a card's own entries quote it, and no sentence quotes an item's metadata or the private state.
    """
    is_metadata = len(place) > 2 and place[2] == "metadata"
    return not (is_on_card(place) or place[0] == PRIVATE_FIELD or is_metadata)
