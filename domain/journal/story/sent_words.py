"""Checks whether an entry holds typed words besides its narration, so that a client can offer to erase them."""

from functools import cache
from typing import Any

from domain.core.access import Caller
from domain.core.game import Rules
from domain.core.history.log import TABLE_KINDS, Entry
from domain.core.history.logged import LoggedEntry
from domain.journal.privacy.visibility import VisibilityContext, filter_for_caller
from domain.journal.texts.copies import CopyFinder, is_on_table
from domain.journal.texts.typed_words import Vocabulary, build_vocabulary


def has_typed_words(caller: Caller, logged: LoggedEntry, context: VisibilityContext, rules: Rules[Any]) -> bool:
    """Says whether erasing the entry would remove a text that the caller can read, besides its narration."""
    vocabulary = _build_own_vocabulary(rules)
    if not _may_hold_typed_words(logged.entry, vocabulary):
        return False
    entry = filter_for_caller(caller, logged, context).with_secret_restored()
    if entry.kind in TABLE_KINDS:
        return bool(list_tables_out_of_use(entry, context, rules))

    copies = CopyFinder(vocabulary).find_in(entry)
    new_texts = {copy.text for copy in copies.after} - {copy.text for copy in copies.before}
    # A text that was only sent back unchanged belongs to the entry that first had it.
    return any(copy.text in new_texts or not entry.may_send_back(copy.field) for copy in copies.sent)


def list_tables_out_of_use(entry: Entry, context: VisibilityContext, rules: Rules[Any]) -> list[str]:
    """Lists by name the tables whose rows this entry still holds, and that have since been removed or replaced."""
    copies = CopyFinder(_build_own_vocabulary(rules)).find_in(entry)
    names_by_slug: dict[str, str] = {}
    slugs_out_of_use = []
    for copy in copies.sent:
        if not is_on_table(copy.place):
            continue
        slug = str(copy.place[1])
        part = copy.place[2]
        if part == "name":
            names_by_slug[slug] = copy.text
        elif context.tables.get(slug) != entry.seq:
            slugs_out_of_use.append(slug)
    return [names_by_slug.get(slug, slug) for slug in slugs_out_of_use]


def _may_hold_typed_words(entry: Entry, vocabulary: Vocabulary) -> bool:
    """Makes a quick check that rules out most entries, since most hold no typed words."""
    if entry.card_id or entry.kind in TABLE_KINDS:
        return True
    return any(vocabulary.find_in_request(entry.kind, entry.request))


@cache
def _build_own_vocabulary(rules: Rules[Any]) -> Vocabulary:
    """Finds the typed fields of a game's own moves.

    The commands that all games share are left out. Their only typed words are notes, cards and tables.
    """
    return build_vocabulary(rules.state, [rules.start, *rules.moves.values()])
