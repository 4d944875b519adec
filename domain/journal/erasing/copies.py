"""The typed texts that one entry holds, sorted by what the entry did with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from domain.core.cards import DossierCard
from domain.core.erasure import ERASED
from domain.core.log import NOTE_KINDS, Change, Entry, erased_note_of
from domain.core.patches import Path, Step
from domain.journal.typed_words import FieldNames, FoundText, Vocabulary, identify_item, is_written, place_of_key

IN_PATCH = "patch"
"""The first step of a path that leads into an entry's reverse patch, and not into the entry."""
CARDS = "cards"
TABLES = "tables"


class Copy(NamedTuple):
    """One occurrence of a typed text."""

    path: Path | None
    """Where it is in the entry. It is None for a text that the entry implies and does not hold."""
    place: Path
    """Where it stands in the game."""
    text: str
    stand_in: Any
    field: str = ""
    is_key: bool = False
    """A key's stand-in is numbered. It follows `stand_in`, which is the rest of a JSON Pointer or is empty."""
    renames_key: bool = False


@dataclass
class Copies:
    narration: list[Copy] = field(default_factory=list)
    sent: list[Copy] = field(default_factory=list)
    """Those in its request, and in what it made straight from that."""
    before: list[Copy] = field(default_factory=list)
    """Those that it took from their places in the game."""
    after: list[Copy] = field(default_factory=list)
    """Those that it put in their places."""
    mentioned: list[Copy] = field(default_factory=list)
    """Those that it holds just as the game did before it."""
    vacated: list[Path] = field(default_factory=list)
    """The places that it emptied or filled again without recording what they held."""


class CopyFinder:
    """Reads the entries of one log in order, since it must know which item stands where in each list."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._item_ids: defaultdict[str, list[int | None]] = defaultdict(list)

    def find_in(self, entry: Entry, patch: Sequence[Step]) -> Copies:
        copies = Copies(narration=_find_narration(entry))
        if entry.kind in NOTE_KINDS:
            return copies
        _add_tables(copies, entry)
        if entry.card_id:
            _add_card(copies, entry, entry.card_id)
        else:
            self._add_request(copies, entry)
        for change in entry.changes:
            self._keep_track_of_items(change)
        for position, change in enumerate(entry.changes):
            self._add_change(copies, change, ("changes", position))
        for change in entry.list_implied_changes():
            self._add_change(copies, change, None)
        for position, (_, steps, value) in enumerate(patch):
            copies.mentioned += self._find_at(steps, value, (IN_PATCH, position, 2))
            copies.mentioned += self._find_key(steps, (IN_PATCH, position, 1, len(steps) - 1), "")
        return copies

    def _add_request(self, copies: Copies, entry: Entry) -> None:
        found = self._vocabulary.find_in_request(entry.kind, entry.request)
        copies.sent += to_copies(found, ("request",))
        copies.sent += [Copy(path, (), text, ERASED) for path, text in entry.list_copied_inputs() if is_written(text)]

    def _add_change(self, copies: Copies, change: Change, path: Path | None) -> None:
        steps = self._parse_pointer(change.field)
        copies.before += self._find_at(steps, change.before, path and (*path, "before"))
        copies.after += self._find_at(steps, change.after, path and (*path, "after"))
        rest_of_pointer = change.field.rpartition("/")[0] + "/"
        copies.mentioned += self._find_key(steps, path and (*path, "field"), rest_of_pointer)

    def _find_at(self, steps: Sequence[str | int], value: Any, path: Path | None) -> Iterator[Copy]:
        """Yields the texts in a value that a change or a patch puts at the end of these steps."""
        if value is None or isinstance(value, int):
            return
        names, place = self._locate(steps)
        if steps and isinstance(steps[-1], int):
            place = (*place[:-1], identify_item(value, steps[-1]))
        yield from to_copies(self._vocabulary.state.find_in(value, names, place), path)

    def _find_key(self, steps: Sequence[str | int], path: Path | None, prefix: str) -> Iterator[Copy]:
        """Yields the last step, if it is a typed key."""
        names, place = self._locate(steps[:-1])
        if self._vocabulary.state.is_mapping(names) and is_written(steps[-1]):
            key = str(steps[-1])
            yield Copy(path, place_of_key(place, key), key, prefix, is_key=True)

    def _locate(self, steps: Sequence[str | int]) -> tuple[FieldNames, Path]:
        names: FieldNames = ()
        for step in steps:
            if isinstance(step, str) and not self._vocabulary.state.is_mapping(names):
                names = (*names, step)
        if len(steps) < 2 or not isinstance(steps[1], int):
            return names, tuple(steps)
        ids = self._item_ids[str(steps[0])]
        item = ids[steps[1]] if steps[1] < len(ids) else None
        return names, (steps[0], item or steps[1], *steps[2:])

    def _parse_pointer(self, pointer: str) -> list[str | int]:
        steps: list[str | int] = []
        names: FieldNames = ()
        for step in pointer.split("/")[1:]:
            if self._vocabulary.state.is_mapping(names):
                steps.append(step.replace("~1", "/").replace("~0", "~"))
            elif step.isdecimal() and len(step) < 10:
                steps.append(int(step))
            else:
                steps.append(step)
                names = (*names, step)
        return steps

    def _keep_track_of_items(self, change: Change) -> None:
        """Follows additions and removals, since a patch never names an item's id, and an older change does not."""
        name, _, step = change.field.removeprefix("/").partition("/")
        if not (step.isdecimal() and len(step) < 10) or self._vocabulary.state.is_mapping((name,)):
            return
        ids = self._item_ids[name]
        position = int(step)
        if change.after is not None:
            ids.insert(position, identify_item(change.after, position))
        elif change.before is not None:
            del ids[position : position + 1]
        elif position < len(ids) and change.item in (None, ids[position]):
            # Release 1.2 erased both sides of a change, which leaves only the list to tell what happened.
            del ids[position]
        else:
            ids.insert(position, change.item)


def to_copies(found: Iterable[FoundText], path: Path | None) -> list[Copy]:
    """Makes copies of texts that were found in the value at this path."""
    return [
        Copy(
            None if path is None else (*path, *each.path),
            each.place,
            each.text,
            "" if each.is_key else each.stand_in,
            each.field,
            is_key=each.is_key,
            renames_key=each.is_key,
        )
        for each in found
    ]


def find_on_card(card: DossierCard, path: Path) -> list[Copy]:
    name = Copy((*path, "name"), (CARDS, card.id, "name"), card.name, ERASED)
    text = Copy((*path, "text"), (CARDS, card.id, "text"), card.text, "")
    return [each for each in (name, text) if is_written(each.text)]


def _find_narration(entry: Entry) -> list[Copy]:
    if not entry.note:
        return []
    copies = [Copy(("note",), (), entry.note, erased_note_of(entry))]
    if entry.kind in NOTE_KINDS and "text" in entry.request:
        copies.append(Copy(("request", "text"), (), entry.note, ERASED))
    return copies


def _add_card(copies: Copies, entry: Entry, card_id: int) -> None:
    for name in ("name", "text"):
        if is_written(entry.request.get(name)):
            copies.sent.append(Copy(("request", name), (CARDS, card_id, name), entry.request[name], ERASED))
    if entry.card and entry.kind == "remove-card":
        copies.before += find_on_card(entry.card, ("card",))
    elif entry.card:
        copies.vacated += [(CARDS, card_id, "name"), (CARDS, card_id, "text")]
        copies.after += find_on_card(entry.card, ("card",))
    elif entry.oracle and is_written(entry.oracle.text):
        # Drawing a card shows its name, and leaves it where it was.
        paths: list[Path] = [("oracle", "text"), ("oracle", "results", 0, "text")]
        drawn = [Copy(path, (CARDS, card_id, "name"), entry.oracle.text, ERASED) for path in paths]
        copies.before.append(drawn[0])
        copies.after += drawn


def _add_tables(copies: Copies, entry: Entry) -> None:
    if entry.kind in ("table", "remove-table"):
        request = entry.request
        rows = request.get("rows") if isinstance(request.get("rows"), list) else []
        texts = [str(row.get("text")) for row in rows or () if isinstance(row, dict)]
        _add_table(copies, ("request",), str(request.get("slug")), request.get("name"), texts)
    for position, table in enumerate(entry.tables or ()):
        _add_table(copies, ("tables", position), table.id, table.name, [row.text for row in table.rows])


def _add_table(copies: Copies, path: Path, slug: str, name: Any, rows: Sequence[str]) -> None:
    """A table's rows go all together or not at all, so they count as one text."""
    copies.vacated += [(TABLES, slug, "name"), (TABLES, slug, "rows")]
    texts = [Copy((*path, "name"), (TABLES, slug, "name"), name, ERASED)] if is_written(name) else []
    if rows:
        texts.append(Copy((*path, "rows"), (TABLES, slug, "rows"), "\n".join(rows), ()))
    copies.sent += texts
    copies.after += texts
