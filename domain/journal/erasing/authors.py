"""Who typed each text, worked out from the log alone, and so for games of every release.

A text belongs to whoever typed it. It stays theirs when the server copies it, when undo or redo restores it, when a
list shifts, and when someone sends it back unchanged. Another person's text is theirs even if it reads the same.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from domain.core.log import Entry
from domain.core.logged import Logged
from domain.core.moves import UNLOGGED
from domain.core.patches import Path, Step
from domain.journal.erasing.copies import CARDS, TABLES, Copies, Copy, CopyFinder
from domain.journal.quotations import start_of
from domain.journal.typed_words import Vocabulary

SERVER = ":server"
"""The author of what the rules wrote themselves, such as a contact's name from the prologue."""
UNKNOWN = ":unknown"
"""The author of a text that the log shows nobody typing. An erasure under release 1.2 could leave these behind."""


class TypedText(NamedTuple):
    """One text as someone typed it. All its copies are traced to the same one of these."""

    seq: int
    author: str
    digest: int
    """The text's hash. A long log's texts would be too much to hold."""
    start: str
    home: Path = ()
    """The card or the table that it was written on, if any."""
    is_narration: bool = False


@dataclass
class Trace:
    """Whose each text in an entry is, and which texts the entry moved into and out of the game."""

    copies: list[tuple[Copy, TypedText]] = field(default_factory=list)
    arrived: list[tuple[Path, TypedText]] = field(default_factory=list)
    departed: list[tuple[Path, TypedText]] = field(default_factory=list)

    def list_left(self) -> set[TypedText]:
        """Lists the texts that went out of the game, and not just to another place in it."""
        return {typed for _, typed in self.departed} - {typed for _, typed in self.arrived}


class AuthorTracer:
    """Reads a log in order, and keeps up with whose text stands in each place of the game."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._finder = CopyFinder(vocabulary)
        self._places_by_item: defaultdict[Path, dict[Path, TypedText]] = defaultdict(dict)
        self._displaced_by: dict[int, list[tuple[Path, TypedText]]] = {}
        self._undone_by: dict[int, int] = {}
        self._narrations: dict[int, TypedText] = {}
        self._face_down_filings: dict[Path, Entry] = {}

    def find_typed(self, copy: Copy) -> TypedText | None:
        """Looks up a copy in the game as it stands after the entries that have been read."""
        typed = self._places_by_item[_item_of(copy.place)].get(copy.place)
        return typed if typed and typed.digest == hash(copy.text) else None

    def list_standing(self) -> set[TypedText]:
        """Lists the texts that are in the game. What the referee keeps to itself only repeats others."""
        held = (each for places in self._places_by_item.values() for each in places.items())
        return {typed for place, typed in held if place[0] != "engine"}

    def follow(self, logged: Logged, patch: Sequence[Step]) -> Trace:
        entry = logged.entry
        copies = self._finder.find_in(entry, patch)
        trace = Trace()
        if entry.face_down and entry.kind == "add-card" and entry.created_id:
            self._face_down_filings[CARDS, entry.created_id] = entry
        if copies.narration:
            narration = self._trace_narration(logged, copies.narration[0].text)
            trace.copies += [(copy, narration) for copy in copies.narration]
        self._trace_departures(entry, copies, trace)
        self._restore_displaced(entry, trace)
        self._trace_arrivals(entry, copies, trace)
        self._trace_request(entry, copies, trace)
        return trace

    def _trace_narration(self, logged: Logged, text: str) -> TypedText:
        entry = logged.entry
        first_seq = entry.amends or entry.seq
        earlier = self._narrations.get(first_seq)
        if earlier and earlier.digest == hash(text):
            return earlier
        typed = TypedText(entry.seq, entry.actor.id, hash(text), start_of(text), is_narration=True)
        if entry.amends or logged.amendment:
            self._narrations[first_seq] = typed
        return typed

    def _trace_departures(self, entry: Entry, copies: Copies, trace: Trace) -> None:
        for copy in copies.before:
            typed = self.find_typed(copy)
            if typed is None:
                typed = self._credit_unseen(entry, copy)
                self._places_by_item[_item_of(copy.place)][copy.place] = typed
            trace.copies.append((copy, typed))
        for copy in copies.mentioned:
            typed = self.find_typed(copy)
            if typed:
                trace.copies.append((copy, typed))
        for place in [*(copy.place for copy in copies.before), *copies.vacated]:
            self._take(place, trace)
        # Undoing a change to a key's value brings the key back too, if an edit that undo passes over has removed it.
        keys = [(copy.place, typed) for copy, typed in trace.copies if copy.is_key and not copy.renames_key]
        if (trace.departed or keys) and not entry.card_id:
            self._displaced_by[entry.seq] = [*keys, *trace.departed]

    def _restore_displaced(self, entry: Entry, trace: Trace) -> None:
        """An undo puts back what its play displaced, and a redo what the undo did."""
        reversed_seq = None
        if entry.undoes:
            self._undone_by[entry.undoes] = entry.seq
            reversed_seq = entry.undoes
        elif entry.redoes:
            reversed_seq = self._undone_by.get(entry.redoes)
        for place, typed in self._displaced_by.get(reversed_seq or 0, ()):
            self._put(place, typed, trace)

    def _trace_arrivals(self, entry: Entry, copies: Copies, trace: Trace) -> None:
        if not copies.after:
            return
        is_reversal = bool(entry.undoes or entry.redoes)
        departed = _Departed(trace.departed, entry.request)
        sent = {copy.text for copy in copies.sent}
        for copy in copies.after:
            is_sent = not is_reversal and (copy.text in sent or copy.field in UNLOGGED)
            source = (is_reversal and self.find_typed(copy)) or departed.find_source_of(copy)
            is_sent_back = entry.may_send_back(copy.field) and source and source.author != UNKNOWN
            if source and (is_sent_back or not is_sent):
                typed = source
            elif is_sent:
                typed = _credit(entry.seq, entry.actor.id, copy)
            elif is_reversal or entry.card_id:
                typed = self._credit_unseen(entry, copy)
            else:
                typed = _credit(entry.seq, SERVER, copy)
            self._put(copy.place, typed, trace)
            trace.copies.append((copy, typed))

    def _trace_request(self, entry: Entry, copies: Copies, trace: Trace) -> None:
        if not copies.sent:
            return
        arrived = {typed for _, typed in trace.arrived}
        held = self._list_held_where_named(entry.request, trace)
        for copy in copies.sent:
            typed = _credit(entry.seq, entry.actor.id, copy)
            if typed not in arrived and entry.may_send_back(copy.field):
                typed = held.get(typed.digest, typed)
            trace.copies.append((copy, typed))

    def _list_held_where_named(self, request: Mapping[str, Any], trace: Trace) -> dict[int, TypedText]:
        """Lists by digest the texts that a request could be sending back: those of the item that it names, if any."""
        items = [item for item in _list_named_items(request) if item in self._places_by_item] or [()]
        held = [typed for item in items for typed in self._places_by_item[item].values()]
        just_taken = [typed for place, typed in trace.departed if _item_of(place) in items]
        return {typed.digest: typed for typed in [*just_taken, *held]}

    def _credit_unseen(self, entry: Entry, copy: Copy) -> TypedText:
        """Release 1.1 logged nothing of a secret card, so what is first seen on one is taken for its filer's."""
        filing = self._face_down_filings.get(copy.place[:2])
        if filing:
            return _credit(filing.seq, filing.actor.id, copy)
        return _credit(entry.seq, UNKNOWN, copy)

    def _put(self, place: Path, typed: TypedText, trace: Trace) -> None:
        self._take(place, trace)
        self._places_by_item[_item_of(place)][place] = typed
        trace.arrived.append((place, typed))

    def _take(self, place: Path, trace: Trace) -> None:
        typed = self._places_by_item[_item_of(place)].pop(place, None)
        if typed:
            trace.departed.append((place, typed))


class _Departed:
    """The texts that an entry has taken from their places, any of which it may have put somewhere again."""

    def __init__(self, departed: Sequence[tuple[Path, TypedText]], request: Mapping[str, Any]) -> None:
        named = _list_named_items(request)
        # The last wins, so of two offers with the same words, the one that the roll names is the one that it copies.
        in_order = sorted(departed, key=lambda each: sum(step in named for step in _list_pairs(each[0])))
        self._by_place = {(place, typed.digest): typed for place, typed in in_order}
        self._by_item = {(_item_of(place), typed.digest): typed for place, typed in in_order}
        self._anywhere = {typed.digest: typed for _, typed in in_order}

    def find_source_of(self, copy: Copy) -> TypedText | None:
        digest = hash(copy.text)
        in_place = self._by_place.get((copy.place, digest))
        return in_place or self._by_item.get((_item_of(copy.place), digest)) or self._anywhere.get(digest)


def _credit(seq: int, author: str, copy: Copy) -> TypedText:
    home = copy.place[:2] if copy.place[:1] in ((CARDS,), (TABLES,)) else ()
    return TypedText(seq, author, hash(copy.text), start_of(copy.text), home)


def _item_of(place: Path) -> Path:
    """Returns the soldier, card or the like that a place is in, such as `("characters", 3)`, or else nothing."""
    return place[:2] if len(place) > 2 and isinstance(place[1], int) else ()


def _list_named_items(request: Mapping[str, Any]) -> list[Path]:
    """A request names an item by the singular of its list: `"character": 3` is `("characters", 3)`."""
    return [(f"{name}s", value) for name, value in request.items() if isinstance(value, int)]


def _list_pairs(place: Path) -> list[Path]:
    return [place[position : position + 2] for position in range(len(place) - 1)]
