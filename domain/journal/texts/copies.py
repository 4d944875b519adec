"""Lists each copy of a typed text that one entry holds, grouped by what the entry did with it.

One text is usually stored several times: in a request, in the `changes` that put it into the game and took it out
again, and in reverse patches. See `typed_words` for the difference between a path and a place.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.cards import DossierCard
from domain.core.history.erasure import ERASED
from domain.core.history.log import NOTE_KINDS, Change, Entry, choose_note_stand_in
from domain.core.history.patches import Step, ValuePath
from domain.journal.texts.typed_words import FieldNames, FoundText, Vocabulary, has_words, identify_item, make_key_place

IN_PATCH = "patch"
"""The first step of a path that leads into an entry's reverse patch, instead of into the entry."""

# Cards and tables are not part of the state, so their places begin with these names, as in `("cards", 3, "name")`.
CARDS = "cards"
TABLES = "tables"

# A step of a patch is an action, a path and a value.
_PATCH_STEP_PATH = 1
_PATCH_STEP_VALUE = 2
_LONGEST_POSITION = 9


class TextCopy(NamedTuple):
    """Records one occurrence of a typed text."""

    path: ValuePath | None
    """Where the copy is in the entry. It is None for a text that the entry implies and does not hold."""
    place: ValuePath
    """Where the text is in the game. It is empty for a text that is only in the log, such as narration."""
    text: str
    stand_in: str | tuple[()] | None
    """What the copy becomes when it is erased."""
    field: str = ""
    is_key: bool = False
    """Whether the text is the key of a mapping, which gets a numbered stand-in. That is appended to `stand_in`, which
    is then the start of a JSON Pointer, or empty."""
    renames_key: bool = False
    """Whether this copy is the key itself. If not, it only names the key, in a pointer or in a patch's path."""


@dataclass
class EntryCopies:
    """Groups the copies in one entry by what the entry did with them."""

    narration: list[TextCopy] = field(default_factory=list)
    sent: list[TextCopy] = field(default_factory=list)
    """The copies in its request, and in whatever it made straight from that."""
    before: list[TextCopy] = field(default_factory=list)
    """The texts that it took from their places in the game."""
    after: list[TextCopy] = field(default_factory=list)
    """The texts that it put in their places."""
    mentioned: list[TextCopy] = field(default_factory=list)
    """The texts that it holds just as the game did before it."""
    vacated: list[ValuePath] = field(default_factory=list)
    """The places that it emptied or overwrote without recording what they held."""


class CopyFinder:
    """Finds the copies in the entries of one log.

    It must be given the entries in order, since it keeps track of which item is at each position of each list.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._item_ids_by_list: defaultdict[str, list[int | None]] = defaultdict(list)

    def find_in(self, entry: Entry, patch: Sequence[Step] = ()) -> EntryCopies:
        """Finds the copies in an entry, and in its reverse patch if that is given."""
        copies = EntryCopies(narration=_find_narration(entry))
        if entry.kind in NOTE_KINDS:
            return copies

        _add_tables(copies, entry)
        if entry.card_id:
            _add_card(copies, entry, entry.card_id)
        else:
            self._add_request(copies, entry)

        for change in entry.changes:
            self._track_list_items(change)
        for position, change in enumerate(entry.changes):
            self._add_change(copies, change, path=("changes", position))
        for change in entry.list_implied_changes():
            self._add_change(copies, change, path=None)
        self._add_patch(copies, patch)
        return copies

    def _add_request(self, copies: EntryCopies, entry: Entry) -> None:
        """Adds the typed inputs of the request, and the entry's own fields that repeat them."""
        found_texts = self._vocabulary.find_in_request(entry.kind, entry.request)
        copies.sent += make_copies(found_texts, ("request",))
        for path, text in entry.list_copied_inputs():
            if has_words(text):
                copies.sent.append(TextCopy(path=path, place=(), text=text, stand_in=ERASED))

    def _add_change(self, copies: EntryCopies, change: Change, path: ValuePath | None) -> None:
        """Adds the texts on both sides of a change, and any typed key in its pointer."""
        target = self._parse_pointer(change.field)
        copies.before += self._find_in_value(change.before, target, _extend_path(path, "before"))
        copies.after += self._find_in_value(change.after, target, _extend_path(path, "after"))
        parent_pointer, _, _ = change.field.rpartition("/")
        copies.mentioned += self._find_key(target, _extend_path(path, "field"), prefix=f"{parent_pointer}/")

    def _add_patch(self, copies: EntryCopies, patch: Sequence[Step]) -> None:
        """Adds the texts in a reverse patch, and any typed keys in its paths."""
        for position, (_, target, value) in enumerate(patch):
            value_path = (IN_PATCH, position, _PATCH_STEP_VALUE)
            key_path = (IN_PATCH, position, _PATCH_STEP_PATH, len(target) - 1)
            copies.mentioned += self._find_in_value(value, target, value_path)
            copies.mentioned += self._find_key(target, key_path, prefix="")

    def _find_in_value(self, value: object, target: Sequence[str | int], path: ValuePath | None) -> list[TextCopy]:
        """Finds the texts in a value that a change or a patch has for `target`, which is a path in the state."""
        if value is None or isinstance(value, int):
            return []
        place = self._find_place(target)
        if target and isinstance(target[-1], int):
            # The value is a whole item of a list, and so has its own id.
            place = (*place[:-1], identify_item(value, target[-1]))
        found_texts = self._vocabulary.state.find_in(value, self._list_field_names(target), place)
        return make_copies(found_texts, path)

    def _find_key(self, target: Sequence[str | int], path: ValuePath | None, prefix: str) -> Iterator[TextCopy]:
        """Yields the last step of `target`, if that is a typed key. Its stand-in will be appended to `prefix`."""
        parent = target[:-1]
        if self._vocabulary.state.is_mapping(self._list_field_names(parent)) and has_words(target[-1]):
            key = str(target[-1])
            place = make_key_place(self._find_place(parent), key)
            yield TextCopy(path=path, place=place, text=key, stand_in=prefix, is_key=True)

    def _list_field_names(self, target: Sequence[str | int]) -> FieldNames:
        """Returns a path in the state without its list positions and typed keys."""
        names: FieldNames = ()
        for step in target:
            if isinstance(step, str) and not self._vocabulary.state.is_mapping(names):
                names = (*names, step)
        return names

    def _find_place(self, target: Sequence[str | int]) -> ValuePath:
        """Turns a path in the state into a place, by putting an item's id where the path has its position."""
        place = list(target)
        if len(target) >= 2 and isinstance(target[1], int):
            position = target[1]
            item_ids = self._item_ids_by_list[str(target[0])]
            if position < len(item_ids):
                place[1] = item_ids[position] or position
        return tuple(place)

    def _parse_pointer(self, pointer: str) -> list[str | int]:
        """Turns a JSON Pointer into a path. A typed key stays a text, even if it looks like a number."""
        steps: list[str | int] = []
        names: FieldNames = ()
        for step in pointer.split("/")[1:]:
            if self._vocabulary.state.is_mapping(names):
                steps.append(step.replace("~1", "/").replace("~0", "~"))
            elif _is_list_position(step):
                steps.append(int(step))
            else:
                steps.append(step)
                names = (*names, step)
        return steps

    def _track_list_items(self, change: Change) -> None:
        """Records an item that a change added to one of the state's lists, or removed from it.

        This is needed because a patch never gives an item's id, and nor does a change from before release 1.2.
        """
        list_name, _, rest = change.field.removeprefix("/").partition("/")
        if not _is_list_position(rest) or self._vocabulary.state.is_mapping((list_name,)):
            return
        item_ids = self._item_ids_by_list[list_name]
        position = int(rest)
        if change.after is not None:
            item_ids.insert(position, identify_item(change.after, position))
        elif change.before is not None:
            if position < len(item_ids):
                del item_ids[position]
        # Release 1.2 erased both sides of a change, which leaves only the list to tell a removal from an addition.
        elif position < len(item_ids) and change.item in (None, item_ids[position]):
            del item_ids[position]
        else:
            item_ids.insert(position, change.item)


def make_copies(found_texts: Iterable[FoundText], path: ValuePath | None) -> list[TextCopy]:
    """Makes a copy for each text that was found in the value at this path."""
    copies = []
    for found in found_texts:
        copy = TextCopy(
            path=_extend_path(path, *found.path),
            place=found.place,
            text=found.text,
            stand_in=found.stand_in,
            field=found.field,
        )
        if found.is_key:
            copy = copy._replace(stand_in="", is_key=True, renames_key=True)
        copies.append(copy)
    return copies


def find_on_card(card: DossierCard, path: ValuePath) -> list[TextCopy]:
    """Finds the name and the text of a card, which is at this path."""
    name = TextCopy(path=(*path, "name"), place=(CARDS, card.id, "name"), text=card.name, stand_in=ERASED)
    text = TextCopy(path=(*path, "text"), place=(CARDS, card.id, "text"), text=card.text, stand_in="")
    return [copy for copy in (name, text) if has_words(copy.text)]


def is_on_card(place: ValuePath) -> bool:
    return place[:1] == (CARDS,)


def is_on_table(place: ValuePath) -> bool:
    return place[:1] == (TABLES,)


def _extend_path(path: ValuePath | None, *steps: str | int) -> ValuePath | None:
    """Adds steps to a path. What the entry only implies has no path, and nor does anything inside it."""
    if path is None:
        return None
    return path + steps


def _is_list_position(step: str) -> bool:
    return step.isdecimal() and len(step) <= _LONGEST_POSITION


def _find_narration(entry: Entry) -> list[TextCopy]:
    """Finds an entry's narration. A note has it twice, since it is also the `text` of its request."""
    if not entry.note:
        return []
    copies = [TextCopy(path=("note",), place=(), text=entry.note, stand_in=choose_note_stand_in(entry))]
    if entry.kind in NOTE_KINDS and "text" in entry.request:
        copies.append(TextCopy(path=("request", "text"), place=(), text=entry.note, stand_in=ERASED))
    return copies


def _add_card(copies: EntryCopies, entry: Entry, card_id: int) -> None:
    """Adds the texts of an entry that added, edited, removed or drew a card."""
    for name in ("name", "text"):
        if has_words(entry.request.get(name)):
            place = (CARDS, card_id, name)
            copies.sent.append(TextCopy(path=("request", name), place=place, text=entry.request[name], stand_in=ERASED))

    if entry.card and entry.kind == "remove-card":
        copies.before += find_on_card(entry.card, ("card",))
    elif entry.card:
        copies.vacated += [(CARDS, card_id, "name"), (CARDS, card_id, "text")]
        copies.after += find_on_card(entry.card, ("card",))
    elif entry.oracle and has_words(entry.oracle.text):
        # Drawing a card shows its name and leaves it where it was, so the name counts as taken and then put back.
        name_place = (CARDS, card_id, "name")
        in_oracle = TextCopy(path=("oracle", "text"), place=name_place, text=entry.oracle.text, stand_in=ERASED)
        in_result = in_oracle._replace(path=("oracle", "results", 0, "text"))
        copies.before.append(in_oracle)
        copies.after += [in_oracle, in_result]


def _add_tables(copies: EntryCopies, entry: Entry) -> None:
    """Adds the texts of any tables that an entry put into the game or removed."""
    if entry.kind in ("table", "remove-table"):
        # An import's requests are not checked, so they may hold anything.
        rows = entry.request.get("rows")
        row_texts = []
        if isinstance(rows, list):
            row_texts = [str(row.get("text")) for row in rows if isinstance(row, dict)]
        slug = str(entry.request.get("slug"))
        _add_table(copies, ("request",), slug=slug, name=entry.request.get("name"), row_texts=row_texts)

    for position, table in enumerate(entry.tables or ()):
        row_texts = [row.text for row in table.rows]
        _add_table(copies, ("tables", position), slug=table.id, name=table.name, row_texts=row_texts)


def _add_table(copies: EntryCopies, path: ValuePath, *, slug: str, name: object, row_texts: Sequence[str]) -> None:
    """Adds one table's name and rows. The rows are erased all together or not at all, so they count as one text."""
    name_place = (TABLES, slug, "name")
    rows_place = (TABLES, slug, "rows")
    table_copies = []
    if isinstance(name, str) and has_words(name):
        table_copies.append(TextCopy(path=(*path, "name"), place=name_place, text=name, stand_in=ERASED))
    if row_texts:
        table_copies.append(TextCopy(path=(*path, "rows"), place=rows_place, text="\n".join(row_texts), stand_in=()))

    copies.vacated += [name_place, rows_place]
    copies.sent += table_copies
    copies.after += table_copies
