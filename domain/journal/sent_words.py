"""The typed words that an entry was sent with, apart from its narration."""

from functools import cache
from typing import Any

from domain.core.access import Caller
from domain.core.game import Rules
from domain.core.log import TABLE_KINDS, Entry
from domain.core.logged import Logged
from domain.journal.erasing.copies import TABLES, CopyFinder
from domain.journal.typed_words import Vocabulary, build_vocabulary
from domain.journal.visibility import Hindsight, seen_by


def has_typed_words(caller: Caller, logged: Logged, hindsight: Hindsight, rules: Rules[Any]) -> bool:
    """Says whether erasing the entry would take a text that the caller can read, besides its narration."""
    vocabulary = _build_own_vocabulary(rules)
    if not _may_hold_typed_words(logged.entry, vocabulary):
        return False
    entry = seen_by(caller, logged, hindsight).unfolded()
    if entry.kind in TABLE_KINDS:
        return bool(list_tables_out_of_use(entry, hindsight, rules))
    copies = CopyFinder(vocabulary).find_in(entry, ())
    new_texts = {copy.text for copy in copies.after} - {copy.text for copy in copies.before}
    # A text that was only sent back unchanged stays with the entry that first had it.
    return any(copy.text in new_texts or not entry.may_send_back(copy.field) for copy in copies.sent)


def list_tables_out_of_use(entry: Entry, hindsight: Hindsight, rules: Rules[Any]) -> list[str]:
    """Lists by name the tables whose rows this entry still holds, and that have since been removed or replaced."""
    names: dict[str, str] = {}
    with_rows = []
    for copy in CopyFinder(_build_own_vocabulary(rules)).find_in(entry, ()).sent:
        if copy.place[:1] != (TABLES,):
            continue
        slug = str(copy.place[1])
        if copy.place[2] == "name":
            names[slug] = copy.text
        elif hindsight.tables.get(slug) != entry.seq:
            with_rows.append(slug)
    return [names.get(slug, slug) for slug in with_rows]


def _may_hold_typed_words(entry: Entry, vocabulary: Vocabulary) -> bool:
    """Most entries hold none, and this tells so quickly."""
    if entry.card_id or entry.kind in TABLE_KINDS:
        return True
    return any(vocabulary.find_in_request(entry.kind, entry.request))


@cache
def _build_own_vocabulary(rules: Rules[Any]) -> Vocabulary:
    """The commands that all games share are left out. Their only typed words are notes, cards and tables."""
    return build_vocabulary(rules.state, [rules.start, *rules.moves.values()])
