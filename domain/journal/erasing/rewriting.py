"""Carrying out a plan on one entry, card or state. Only whole values are replaced, and no list loses an item."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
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


def apply_replacements(value: T, replacements: Iterable[Replacement]) -> T:
    for each in replacements:
        value = cast(T, _replace_at(value, each.path, each))
    return value


def _replace_at(holder: Any, path: Sequence[Any], replacement: Replacement) -> Any:
    """A path that leads nowhere changes nothing. Another erasure may have run since a preview's plan was made."""
    if not path:
        return replacement.stand_in
    step, *rest = path
    if isinstance(holder, list | tuple) and isinstance(step, int) and step < len(holder):
        return type(holder)([*holder[:step], _replace_at(holder[step], rest, replacement), *holder[step + 1 :]])
    if isinstance(holder, dict) and step in holder and replacement.renames_key and not rest:
        return {replacement.stand_in if key == step else key: item for key, item in holder.items()}
    if isinstance(holder, dict) and step in holder:
        return holder | {step: _replace_at(holder[step], rest, replacement)}
    if isinstance(step, str) and not isinstance(holder, dict) and hasattr(holder, step):
        return changed(holder, **{step: _replace_at(getattr(holder, step), rest, replacement)})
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
