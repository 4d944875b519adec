"""Finding what people type, in time that grows only with the text."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from domain.core.access import Caller
from domain.core.log import NOTE, Entry
from domain.core.wording import folded
from domain.journal.excerpts import Excerpt
from domain.journal.passages import Passage, Told
from domain.journal.visibility import as_it_stands, cards_seen, standing_note

_WORD = re.compile(r"[\w\u0300-\u036f]+(?:['’](?!s\b)[\w\u0300-\u036f]+)*")
_ARTICLES_AND_TITLES = frozenset(
    re.findall(
        r"\w+",
        """a an the of and la le les el los las der die das de du von van
        mr mrs ms mx miss mister madam madame sir dame lord lady dr doc doctor prof professor saint st
        father mother brother sister uncle aunt reverend rev agent detective inspector officer judge mayor
        private corporal sergeant sgt lieutenant lt captain capt major colonel general commander""",
    )
)


class Query:
    """It is split at spaces, and each part may be anywhere in the text."""

    def __init__(self, q: str = "") -> None:
        self.parts = tuple(dict.fromkeys(folded(q).split()))

    def finds(self, *texts: str | None) -> bool:
        if not self.parts:
            return True
        text = folded("\n".join(filter(None, texts)))
        return all(part in text for part in self.parts)


@dataclass(frozen=True, kw_only=True)
class LogSearch:
    """What is left out matches everything."""

    kinds: Collection[str] = ()
    about: int | None = None
    withdrawn: bool | None = None
    actor: str | None = None
    query: Query

    @property
    def finds_all(self) -> bool:
        return not (self.kinds or self.about or self.actor or self.query.parts) and self.withdrawn is None

    def found_in(self, excerpt: Excerpt, caller: Caller) -> Iterator[Entry]:
        for logged, seen in zip(excerpt.logged, excerpt.entries(caller), strict=True):
            entry, hindsight = seen.unfolded(), excerpt.hindsight
            if (self.kinds and entry.kind not in self.kinds) or self.withdrawn not in (None, entry.withdrawn):
                continue
            if self.actor and self.actor not in (seen.actor.id, seen.actor.external_id):
                continue
            if self.about and self.about not in cards_seen(caller, entry.about, hindsight):
                continue
            # Text is found at the entry that it belongs to, not at those that quote it.
            if self.query.parts and (entry.amends or entry.face_down):
                continue
            quotes = entry.kind == NOTE or entry.undoes or entry.redoes
            if not self.query.parts or self.query.finds(
                standing_note(caller, logged, hindsight), None if quotes else as_it_stands(logged, hindsight).summary
            ):
                yield seen


@dataclass(frozen=True, kw_only=True)
class StorySearch:
    query: Query
    card: int | None = None
    name: str = ""
    """The card's, if the caller may see it."""

    def found_in(self, excerpt: Excerpt, caller: Caller) -> Iterator[Passage]:
        for told in excerpt.passages(caller):
            passage = told.passage
            texts = [passage.note, passage.summary, *(each.text for each in passage.after)]
            if self.query.finds(*texts) and (not self.card or self._is_filed(told) or self._is_named_in(texts)):
                yield passage

    def _is_filed(self, told: Told) -> bool:
        return self.card in (told.entry.card_id, *told.passage.about) or any(
            self.card in each.about for each in told.passage.after
        )

    def _is_named_in(self, texts: list[str | None]) -> bool:
        words = _WORD.findall("\n".join(filter(None, texts)))
        if self._proper_names:
            return any(word[0].isupper() and folded(word) in self._proper_names for word in set(words))
        # A name such as “the cultists” is looked for whole.
        name = " ".join(_WORD.findall(self.name))
        return bool(name) and folded(f" {name} ") in folded(f" {' '.join(words)} ")

    @cached_property
    def _proper_names(self) -> set[str]:
        words = {folded(word) for word in _WORD.findall(self.name) if word[0].isupper() and len(word) > 1}
        return words - _ARTICLES_AND_TITLES
