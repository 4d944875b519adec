"""Works out who typed each text. It uses only the log, so it works on the games of every release.

A text belongs to whoever typed it. It stays theirs when the server copies it, when undo or redo restores it, when a
list shifts, and when someone sends it back unchanged. A text that another person types is theirs, even if it reads
the same.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from domain.core.history.log import Entry
from domain.core.history.logged import LoggedEntry
from domain.core.history.patches import PRIVATE_FIELD, Step, ValuePath
from domain.core.play.moves import UNLOGGED
from domain.journal.texts.copies import CARDS, CopyFinder, EntryCopies, TextCopy, is_on_card, is_on_table
from domain.journal.texts.quotations import take_prefix
from domain.journal.texts.typed_words import Vocabulary

SERVER = ":server"
"""The author of what the rules wrote themselves, such as a contact's name from the prologue."""
UNKNOWN = ":unknown"
"""The author of a text that the log shows nobody typing, such as one that a sequel carried over. An erasure under
release 1.2 could also leave these behind."""

# A place that is in no soldier, card or other item, such as the title, is filed under this.
_NO_ITEM: ValuePath = ()


class TypedText(NamedTuple):
    """Identifies one text as someone typed it. All the copies of that text are traced to the same one of these."""

    seq: int
    """The seq of the entry in which the text was typed."""
    author: str
    digest: int
    """The text's hash. The texts of a long log would be too much to hold in memory."""
    prefix: str
    """The text's first characters, by which quotations of it are found."""
    home: ValuePath = ()
    """The card or the table that the text was written on, such as `("cards", 3)`. It is empty for any other text."""
    is_narration: bool = False


TracedCopy = tuple[TextCopy, TypedText]
"""A copy, and the text that it is a copy of."""

PlacedText = tuple[ValuePath, TypedText]
"""A place in the game, and the text that is or was there."""


@dataclass
class Trace:
    """Records whose each text in one entry is, and which texts the entry moved into and out of places in the game."""

    copies: list[TracedCopy] = field(default_factory=list)
    arrived: list[PlacedText] = field(default_factory=list)
    departed: list[PlacedText] = field(default_factory=list)

    def list_removed_texts(self) -> set[TypedText]:
        """Lists the texts that went out of the game, and not just to another place in it."""
        departed_texts = {typed for _, typed in self.departed}
        arrived_texts = {typed for _, typed in self.arrived}
        return departed_texts - arrived_texts


class AuthorTracer:
    """Reads a log in order, and keeps track of whose text is in each place of the game."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._copy_finder = CopyFinder(vocabulary)
        # This holds the text that is in each place, grouped by the item that the place is in.
        self._texts_by_item: defaultdict[ValuePath, dict[ValuePath, TypedText]] = defaultdict(dict)
        # This holds what each entry took from its place, which reversing that entry puts back.
        self._displaced_by_seq: dict[int, list[PlacedText]] = {}
        self._undo_seq_by_play: dict[int, int] = {}
        # This holds the latest version of each narration that is rewritten, by the seq of its first version.
        self._latest_narrations: dict[int, TypedText] = {}
        self._face_down_additions: dict[ValuePath, Entry] = {}

    def find_typed_text(self, copy: TextCopy) -> TypedText | None:
        """Returns the text that is at a copy's place at this point of the log, if it reads the same as the copy."""
        typed = self._get_item_texts(copy.place).get(copy.place)
        if typed and typed.digest == hash(copy.text):
            return typed
        return None

    def list_standing(self) -> set[TypedText]:
        """Lists the texts that are in the game. The private state is left out, since it only repeats other texts."""
        texts: set[TypedText] = set()
        for item_texts in self._texts_by_item.values():
            texts.update(typed for place, typed in item_texts.items() if place[0] != PRIVATE_FIELD)
        return texts

    def follow(self, logged: LoggedEntry, patch: Sequence[Step]) -> Trace:
        """Reads the next entry of the log, and traces each copy in it and in its reverse patch to an author."""
        entry = logged.entry
        if entry.face_down and entry.kind == "add-card" and entry.created_id:
            self._face_down_additions[(CARDS, entry.created_id)] = entry

        copies = self._copy_finder.find_in(entry, patch)
        trace = Trace()
        if copies.narration:
            narration = self._trace_narration(logged, copies.narration[0].text)
            trace.copies += [(copy, narration) for copy in copies.narration]
        self._trace_departures(entry, copies, trace)
        self._remember_displaced(entry, trace)
        self._restore_displaced(entry, trace)
        self._trace_arrivals(entry, copies, trace)
        self._trace_request(entry, copies, trace)
        return trace

    def _trace_narration(self, logged: LoggedEntry, text: str) -> TypedText:
        """Credits narration to the entry's actor, unless the entry is a rewrite that left the text as it was."""
        entry = logged.entry
        first_seq = entry.amends or entry.seq
        previous_version = self._latest_narrations.get(first_seq)
        if previous_version and previous_version.digest == hash(text):
            return previous_version

        typed = TypedText(
            seq=entry.seq, author=entry.actor.id, digest=hash(text), prefix=take_prefix(text), is_narration=True
        )
        if entry.amends or logged.amendment:
            self._latest_narrations[first_seq] = typed
        return typed

    def _trace_departures(self, entry: Entry, copies: EntryCopies, trace: Trace) -> None:
        """Traces the copies of what the game held before this entry, and empties the places that the entry did."""
        for copy in copies.before:
            typed = self.find_typed_text(copy)
            if typed is None:
                typed = self._credit_unseen_text(entry, copy)
                self._get_item_texts(copy.place)[copy.place] = typed
            trace.copies.append((copy, typed))
        for copy in copies.mentioned:
            typed = self.find_typed_text(copy)
            if typed:
                trace.copies.append((copy, typed))

        for copy in copies.before:
            self._take(copy.place, trace)
        for place in copies.vacated:
            self._take(place, trace)

    def _remember_displaced(self, entry: Entry, trace: Trace) -> None:
        """Remembers what reversing this entry would put back. A card's entry is never reversed."""
        # Undoing a change to a key's value brings the key back too, if an edit that undo passes over has removed it.
        displaced = [(copy.place, typed) for copy, typed in trace.copies if copy.is_key and not copy.renames_key]
        displaced += trace.departed
        if displaced and not entry.card_id:
            self._displaced_by_seq[entry.seq] = displaced

    def _restore_displaced(self, entry: Entry, trace: Trace) -> None:
        """Puts back on an undo what its play displaced, and on a redo what the undo displaced."""
        if entry.undoes:
            self._undo_seq_by_play[entry.undoes] = entry.seq
            displacing_seq = entry.undoes
        elif entry.redoes and entry.redoes in self._undo_seq_by_play:
            displacing_seq = self._undo_seq_by_play[entry.redoes]
        else:
            return
        for place, typed in self._displaced_by_seq.get(displacing_seq, ()):
            self._put(place, typed, trace)

    def _trace_arrivals(self, entry: Entry, copies: EntryCopies, trace: Trace) -> None:
        """Traces the texts that the entry put into the game, and records their places."""
        if not copies.after:
            return
        departed = _DepartedTexts(trace.departed, entry.request)
        sent_texts = {copy.text for copy in copies.sent}
        for copy in copies.after:
            if entry.reversed_seq:
                typed = self._trace_restored_text(entry, copy, departed)
            else:
                was_sent = copy.text in sent_texts or copy.field in UNLOGGED
                typed = self._trace_arriving_text(entry, copy, departed, was_sent=was_sent)
            self._put(copy.place, typed, trace)
            trace.copies.append((copy, typed))

    def _trace_restored_text(self, entry: Entry, copy: TextCopy, departed: "_DepartedTexts") -> TypedText:
        """Traces a text that an undo or a redo put into the game. Whoever sent that command did not type it."""
        typed = self.find_typed_text(copy)
        if typed is None:
            typed = departed.find_source(copy)
        if typed is None:
            typed = self._credit_unseen_text(entry, copy)
        return typed

    def _trace_arriving_text(
        self, entry: Entry, copy: TextCopy, departed: "_DepartedTexts", *, was_sent: bool
    ) -> TypedText:
        """Traces a text that any other entry put into the game. `was_sent` says whether it came in the request."""
        source = departed.find_source(copy)
        if was_sent:
            if source and source.author != UNKNOWN and entry.may_send_back(copy.field):
                return source
            return _credit(copy, seq=entry.seq, author=entry.actor.id)
        if source:
            return source
        if entry.card_id or entry.begins_a_sequel:
            return self._credit_unseen_text(entry, copy)
        return _credit(copy, seq=entry.seq, author=SERVER)

    def _trace_request(self, entry: Entry, copies: EntryCopies, trace: Trace) -> None:
        """Credits each text of the request to the entry's actor, unless it only sends back what the game held."""
        if not copies.sent:
            return
        arrived_texts = {typed for _, typed in trace.arrived}
        existing_texts = self._list_texts_of_named_items(entry.request, trace)
        for copy in copies.sent:
            typed = _credit(copy, seq=entry.seq, author=entry.actor.id)
            if typed not in arrived_texts and entry.may_send_back(copy.field):
                typed = existing_texts.get(typed.digest, typed)
            trace.copies.append((copy, typed))

    def _list_texts_of_named_items(self, request: Mapping[str, object], trace: Trace) -> dict[int, TypedText]:
        """Lists by digest the texts that a request could be sending back.

        They are those of the items that it names or, if it names none, those that are in no item.
        """
        items = [item for item in _list_named_items(request) if item in self._texts_by_item]
        if not items:
            items = [_NO_ITEM]

        texts = [typed for place, typed in trace.departed if _find_item(place) in items]
        # The last text with a digest wins, so one that is still in its place wins over one that has just left.
        for item in items:
            texts += self._texts_by_item[item].values()
        return {typed.digest: typed for typed in texts}

    def _credit_unseen_text(self, entry: Entry, copy: TextCopy) -> TypedText:
        """Credits a text that the log shows nobody typing.

        Release 1.1 logged nothing of a secret card, so what is first seen on one is credited to whoever added it.
        """
        addition = self._face_down_additions.get(copy.place[:2])
        if addition:
            return _credit(copy, seq=addition.seq, author=addition.actor.id)
        return _credit(copy, seq=entry.seq, author=UNKNOWN)

    def _get_item_texts(self, place: ValuePath) -> dict[ValuePath, TypedText]:
        """Returns by place the texts of the item that this place is in."""
        return self._texts_by_item[_find_item(place)]

    def _put(self, place: ValuePath, typed: TypedText, trace: Trace) -> None:
        self._take(place, trace)
        self._get_item_texts(place)[place] = typed
        trace.arrived.append((place, typed))

    def _take(self, place: ValuePath, trace: Trace) -> None:
        typed = self._get_item_texts(place).pop(place, None)
        if typed:
            trace.departed.append((place, typed))


class _DepartedTexts:
    """Indexes the texts that an entry has taken from their places, any of which it may have put somewhere again."""

    def __init__(self, departed: Sequence[PlacedText], request: Mapping[str, object]) -> None:
        named_items = _list_named_items(request)

        def count_named_items(placed_text: PlacedText) -> int:
            place, _ = placed_text
            return sum(pair in named_items for pair in pairwise(place))

        # The last with a digest wins. So of two bargains with the same words, a roll copies the one that it names.
        in_order = sorted(departed, key=count_named_items)
        self._by_place = {(place, typed.digest): typed for place, typed in in_order}
        self._by_item = {(_find_item(place), typed.digest): typed for place, typed in in_order}
        self._by_digest = {typed.digest: typed for _, typed in in_order}

    def find_source(self, copy: TextCopy) -> TypedText | None:
        """Finds a text that reads the same as a copy: from the same place, or else the same item, or else anywhere."""
        digest = hash(copy.text)
        source = self._by_place.get((copy.place, digest))
        if source is None:
            source = self._by_item.get((_find_item(copy.place), digest))
        if source is None:
            source = self._by_digest.get(digest)
        return source


def _credit(copy: TextCopy, *, seq: int, author: str) -> TypedText:
    """Identifies a copy's text as one that this author typed in the entry with this seq."""
    home: ValuePath = ()
    if is_on_card(copy.place) or is_on_table(copy.place):
        home = copy.place[:2]
    return TypedText(seq=seq, author=author, digest=hash(copy.text), prefix=take_prefix(copy.text), home=home)


def _find_item(place: ValuePath) -> ValuePath:
    """Returns the soldier, card or other item that a place is in, such as `("characters", 3)`."""
    if len(place) > 2 and isinstance(place[1], int):
        return place[:2]
    return _NO_ITEM


def _list_named_items(request: Mapping[str, object]) -> list[ValuePath]:
    """Lists the items that a request may name. It uses a list's singular: `"character": 3` is `("characters", 3)`."""
    return [(f"{name}s", value) for name, value in request.items() if isinstance(value, int)]
