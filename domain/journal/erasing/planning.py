"""The second pass of an erasure, which notes everything that must be rewritten for the chosen texts to be gone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from domain.core.cards import DossierCard
from domain.core.erasure import EntryRewrite, ErasureStep, Replacement, name_erased_key
from domain.core.game import Game
from domain.core.log import NOTE_KINDS, Entry
from domain.core.logged import Logged
from domain.core.patches import Path, Step, as_plain
from domain.journal.erasing.authors import AuthorTracer, Trace, TypedText
from domain.journal.erasing.choosing import Chosen
from domain.journal.erasing.copies import CARDS, IN_PATCH, Copy, find_on_card, to_copies
from domain.journal.erasing.rewriting import rewrite_entry
from domain.journal.plain_lines import list_sentences
from domain.journal.quotations import TextStarts
from domain.journal.typed_words import Vocabulary

_CARDS_IN_A_STEP = 25
_TEXTS_IN_A_STEP = 4_000
_MARK_AS_ERASED = Replacement(("erased",), True)
_DROP_LABEL = Replacement(("actor", "label"), None)


@dataclass(frozen=True)
class PlannedEntry:
    seq: int
    rewrite: EntryRewrite
    texts: Sequence[tuple[Copy, TypedText]]
    """The copies in it that go."""


def make_step(planned: Iterable[PlannedEntry]) -> ErasureStep:
    seqs_by_rewrite: defaultdict[EntryRewrite, list[int]] = defaultdict(list)
    for each in planned:
        seqs_by_rewrite[each.rewrite].append(each.seq)
    return ErasureStep(entries=tuple((rewrite, tuple(seqs)) for rewrite, seqs in seqs_by_rewrite.items()))


class Planner:
    """Reads the log a second time, now that it is known which texts go, and then the cards and the state."""

    def __init__(self, vocabulary: Vocabulary, chosen: Chosen, actor: str | None, number: int) -> None:
        """`actor` is the person who is being erased, if it is one. Their label goes too."""
        self.erased_entries = 0
        self.passages: set[int] = set()
        self.changed_cards = set(chosen.cards)
        self._vocabulary = vocabulary
        self._chosen = chosen
        self._actor = actor
        self._number = number
        self._tracer = AuthorTracer(vocabulary)
        self._in_play: dict[Path, str] = {}
        """The start of each chosen text that is in the game at this point of the log, where any entry may quote it."""
        self._starts_in_play = TextStarts()
        self._reworded: set[int] = set()
        self._key_names: dict[TypedText, str] = {}

    @property
    def has_work(self) -> bool:
        return bool(self._chosen.texts or self._chosen.cards or self._actor)

    def plan_entry(self, logged: Logged, patch: Sequence[Step]) -> PlannedEntry | None:
        """Returns None for an entry that stays as it is."""
        entry = logged.entry
        trace = self._tracer.follow(logged, patch)
        going = [(copy, typed) for copy, typed in trace.copies if typed in self._chosen.texts]
        rewrite = self._make_rewrite(entry, trace, going)
        self._follow_what_is_in_play(trace)
        if rewrite == EntryRewrite():
            return None
        if rewrite.sentences:
            # If this can fail on some imported entry, it must do so now, while the erasure can still be called off.
            rewrite_entry(entry, rewrite, self._vocabulary)
        if logged.passage:
            self.passages.add(logged.passage)
        return PlannedEntry(entry.seq, rewrite, going)

    def list_cards_to_read(self) -> list[list[int]]:
        """Lists the cards that the erasure may bear on, as many at a time as make one step."""
        written_on = {int(typed.home[1]) for typed in self._chosen.texts if typed.home[:1] == (CARDS,)}
        numbers = sorted(written_on | set(self._chosen.cards))
        return [numbers[first : first + _CARDS_IN_A_STEP] for first in range(0, len(numbers), _CARDS_IN_A_STEP)]

    def plan_cards(self, cards: Sequence[DossierCard]) -> ErasureStep:
        removed = tuple(card.id for card in cards if card.id in self._chosen.cards)
        kept = {card.id: self._replace_standing(find_on_card(card, ())) for card in cards if card.id not in removed}
        rewritten = tuple((number, replacements) for number, replacements in kept.items() if replacements)
        self.changed_cards |= {number for number, _ in rewritten}
        return ErasureStep(rewritten_cards=rewritten, removed_cards=removed)

    def plan_state(self, game: Game[Any]) -> Iterator[ErasureStep]:
        """Yields the steps for the game's state and its title. Nearly always there is just one."""
        found = self._vocabulary.state.find_in(as_plain(game.state) | {"title": game.title})
        while True:
            copies = to_copies(islice(found, _TEXTS_IN_A_STEP), ())
            if not copies:
                return
            yield ErasureStep(in_state=self._replace_standing(copies))

    def _make_rewrite(self, entry: Entry, trace: Trace, going: Sequence[tuple[Copy, TypedText]]) -> EntryRewrite:
        replacements = self._replace(going)
        in_entry = [each for each in replacements if each.path[0] != IN_PATCH]
        in_patch = [replace(each, path=each.path[1:]) for each in replacements if each.path[0] == IN_PATCH]
        if any(typed.seq == entry.seq or typed.is_narration for _, typed in going):
            self.erased_entries += 1
            in_entry.append(_MARK_AS_ERASED)
        if entry.actor.id == self._actor and entry.actor.label:
            in_entry.append(_DROP_LABEL)
        sentences = self._list_quoting_sentences(entry, trace, [typed for _, typed in going])
        return EntryRewrite(tuple(in_entry), tuple(in_patch), sentences)

    def _list_quoting_sentences(self, entry: Entry, trace: Trace, going: Sequence[TypedText]) -> tuple[str, ...]:
        if entry.kind in NOTE_KINDS:
            return ("summary",) if going else ()
        if (entry.undoes or entry.redoes) in self._reworded:
            return ("summary",)
        moved = [typed for _, typed in (*trace.departed, *trace.arrived) if typed in self._chosen.texts]
        own = {typed.start for typed in (*going, *moved) if not typed.is_narration}
        if not (own or self._in_play):
            return ()
        own_starts = TextStarts(own)
        names = tuple(
            name
            for name, sentence in list_sentences(entry).items()
            if own_starts.may_be_quoted_in(sentence) or self._starts_in_play.may_be_quoted_in(sentence)
        )
        if names:
            self._reworded.add(entry.seq)
        return names

    def _follow_what_is_in_play(self, trace: Trace) -> None:
        for place, _ in trace.departed:
            if place in self._in_play:
                self._starts_in_play.remove(self._in_play.pop(place))
        for place, typed in dict(trace.arrived).items():
            if typed in self._chosen.texts and _may_be_quoted_elsewhere(place):
                self._in_play[place] = typed.start
                self._starts_in_play.add(typed.start)

    def _replace_standing(self, copies: Iterable[Copy]) -> tuple[Replacement, ...]:
        traced = [(copy, self._tracer.find_typed(copy)) for copy in copies]
        return self._replace([(copy, typed) for copy, typed in traced if typed and typed in self._chosen.texts])

    def _replace(self, going: Sequence[tuple[Copy, TypedText]]) -> tuple[Replacement, ...]:
        replacements = []
        for copy, typed in going:
            if copy.path is not None:
                stand_in = copy.stand_in + self._name_key(typed) if copy.is_key else copy.stand_in
                replacements.append(Replacement(copy.path, stand_in, copy.renames_key))
        return tuple(dict.fromkeys(replacements))

    def _name_key(self, typed: TypedText) -> str:
        """A key has one stand-in wherever it is, so that patches still find it."""
        if typed not in self._key_names:
            self._key_names[typed] = name_erased_key(self._number, len(self._key_names) + 1)
        return self._key_names[typed]


def _may_be_quoted_elsewhere(place: Path) -> bool:
    """Only a card's own entries quote it, and no sentence quotes metadata or what the referee keeps to itself."""
    return place[0] not in (CARDS, "engine") and place[2:3] != ("metadata",)
