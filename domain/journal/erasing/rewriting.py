"""Carries out an erasure's plan on one entry, card or state. Only whole values are replaced, and no list shrinks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from domain.core.game import Game
from domain.core.history.erasure import EntryRewrite, Replacement
from domain.core.history.log import Entry
from domain.journal.texts.copies import CopyFinder
from domain.journal.texts.plain_lines import replace_sentences
from domain.journal.texts.typed_words import TITLE_PATH, Vocabulary

T = TypeVar("T")
_MAX_KEPT_TEXTS = 100


def rewrite_entry(entry: Entry, rewrite: EntryRewrite, vocabulary: Vocabulary) -> Entry:
    """Replaces the erased values in an entry, and then any sentences that may quote them."""
    entry = apply_replacements(entry, rewrite.in_entry)
    if not rewrite.sentences:
        return entry
    title = vocabulary.choose_title(entry.kind)
    kept_texts = _list_kept_texts(entry, vocabulary)
    return replace_sentences(entry, rewrite.sentences, title, kept_texts)


def rewrite_game(game: Game[Any], replacements: Sequence[Replacement]) -> Game[Any]:
    """Replaces the erased values in a game's state, and clears its title if that is erased."""
    title = game.title
    in_state = []
    for replacement in replacements:
        if replacement.path == TITLE_PATH:
            title = None
        else:
            in_state.append(replacement)
    return replace(game, title=title, state=apply_replacements(game.state, in_state))


def apply_replacements(value: T, replacements: Sequence[Replacement]) -> T:
    """Returns a nested value with these replacements made in it.

    A path that leads nowhere changes nothing, since another erasure may have run after a preview's plan was made.
    """
    if not replacements:
        return value
    return cast(T, _replace_within(value, replacements, depth=0))


def _replace_within(value: object, replacements: Sequence[Replacement], depth: int) -> object:
    """Makes replacements in a value that the first `depth` steps of all their paths lead to.

    They are grouped by their next step, so that each part of the value is copied only once.
    """
    replacements_by_step: defaultdict[str | int, list[Replacement]] = defaultdict(list)
    new_keys: dict[str | int, str] = {}
    for replacement in replacements:
        if len(replacement.path) == depth:
            return replacement.stand_in
        step = replacement.path[depth]
        if replacement.renames_key and len(replacement.path) == depth + 1:
            new_keys[step] = replacement.stand_in
        else:
            replacements_by_step[step].append(replacement)

    def replace_part(step: str | int, part: object) -> Any:
        if step not in replacements_by_step:
            return part
        return _replace_within(part, replacements_by_step[step], depth + 1)

    if isinstance(value, list):
        return [replace_part(position, item) for position, item in enumerate(value)]
    if isinstance(value, tuple):
        return tuple(replace_part(position, item) for position, item in enumerate(value))
    if isinstance(value, dict):
        return {new_keys.get(key, key): replace_part(key, item) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value) if field.name in replacements_by_step]
        new_parts = {name: replace_part(name, getattr(value, name)) for name in names}
        return replace(value, **new_parts)
    return value


def _list_kept_texts(entry: Entry, vocabulary: Vocabulary) -> list[str]:
    """Lists the typed texts that are left in an entry for everyone to see, which a plain line should not lose."""
    if entry.card_id:
        # A card's earlier words are hidden once they change, and a plain line would go on showing them.
        return []
    copies = CopyFinder(vocabulary).find_in(entry.hide_owner_fields())
    texts = []
    for copy in copies.sent + copies.after + copies.before:
        # A text that the entry only implies is not quoted, and nor are a table's rows.
        if copy.path and copy.path[-1] != "rows":
            texts.append(copy.text)
    distinct_texts = list(dict.fromkeys(texts))
    return distinct_texts[:_MAX_KEPT_TEXTS]
