"""Carrying out a plan on one entry, card or state. Only whole values are replaced, and no list loses an item."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar, cast

from domain.core.copies import changed
from domain.core.erasure import EntryRewrite, Replacement
from domain.core.game import Game
from domain.core.log import Entry
from domain.journal.erasing.copies import Copy, CopyFinder
from domain.journal.plain_lines import reword
from domain.journal.typed_words import Vocabulary

T = TypeVar("T")
_MOST_KEPT_WORDS = 100


def rewrite_entry(entry: Entry, rewrite: EntryRewrite, vocabulary: Vocabulary) -> Entry:
    entry = apply_replacements(entry, rewrite.in_entry)
    if not rewrite.sentences:
        return entry
    return reword(entry, rewrite.sentences, vocabulary.title_of(entry.kind), _list_kept_words(entry, vocabulary))


def rewrite_game(game: Game[Any], replacements: Sequence[Replacement]) -> Game[Any]:
    in_state = [each for each in replacements if each.path != ("title",)]
    title = game.title if len(in_state) == len(replacements) else None
    return replace(game, title=title, state=apply_replacements(game.state, in_state))


def apply_replacements(value: T, replacements: Sequence[Replacement]) -> T:
    return cast(T, _replace_within(value, replacements, 0)) if replacements else value


def _replace_within(holder: Any, replacements: Sequence[Replacement], depth: int) -> Any:
    """Takes replacements whose paths all lead through this holder, and copies each part of it only once.

    A path that leads nowhere changes nothing. Another erasure may have run since a preview's plan was made.
    """
    by_step: defaultdict[str | int, list[Replacement]] = defaultdict(list)
    new_keys: dict[str | int, str] = {}
    for each in replacements:
        if len(each.path) == depth:
            return each.stand_in
        if each.renames_key and len(each.path) == depth + 1:
            new_keys[each.path[depth]] = each.stand_in
        else:
            by_step[each.path[depth]].append(each)

    def replace_part(step: str | int, part: Any) -> Any:
        return _replace_within(part, by_step[step], depth + 1) if step in by_step else part

    if isinstance(holder, list | tuple):
        return type(holder)(replace_part(position, item) for position, item in enumerate(holder))
    if isinstance(holder, dict):
        return {new_keys.get(key, key): replace_part(key, item) for key, item in holder.items()}
    if is_dataclass(holder):
        return changed(holder, **{name: replace_part(name, part) for name, part in vars(holder).items()})
    return holder


def _list_kept_words(entry: Entry, vocabulary: Vocabulary) -> list[str]:
    """Lists the typed words that are left in an entry for everyone to see, which a plain line should not lose."""
    if entry.card_id:
        # A card's earlier words are hidden once they change, and a plain line would go on showing them.
        return []
    copies = CopyFinder(vocabulary).find_in(entry.for_others(), ())
    shown: list[Copy] = [*copies.sent, *copies.after, *copies.before]
    texts = dict.fromkeys(copy.text for copy in shown if copy.path and copy.path[-1] != "rows")
    return list(texts)[:_MOST_KEPT_WORDS]
