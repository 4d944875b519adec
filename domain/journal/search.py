"""Finding what people type, in time that grows only with the text."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from domain.core.access import Caller
from domain.core.log import NOTE, Entry
from domain.core.wording import folded
from domain.journal.excerpts import Excerpt
from domain.journal.names import Name
from domain.journal.passages import Passage, Told
from domain.journal.visibility import as_told_to, cards_seen, standing_note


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
                standing_note(caller, logged, hindsight),
                None if quotes else as_told_to(caller, logged, hindsight).summary,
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
        return bool(self.name) and self._name.is_mentioned_in("\n".join(filter(None, texts)))

    @cached_property
    def _name(self) -> Name:
        return Name(self.name)
