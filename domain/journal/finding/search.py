"""Searches the log and the story for what people type, in time that grows only with the length of the text."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from domain.core.access import Caller
from domain.core.history.log import NOTE, Entry
from domain.core.history.logged import LoggedEntry
from domain.core.text.wording import fold_text
from domain.journal.finding.names import NameMatcher, SplitText
from domain.journal.privacy.visibility import VisibilityContext, filter_card_ids, filter_for_story, read_current_note
from domain.journal.story.excerpts import Excerpt
from domain.journal.story.passages import Passage, PassageWithEntry


class Query:
    """Holds a search text, split at spaces. A text matches if it contains every part, in any order."""

    def __init__(self, q: str = "") -> None:
        self.parts = tuple(dict.fromkeys(fold_text(q).split()))

    def finds(self, *texts: str | None) -> bool:
        """Says whether these texts contain every part between them. An empty query matches anything."""
        if not self.parts:
            return True
        folded_text = fold_text(_join_lines(texts))
        return all(part in folded_text for part in self.parts)


@dataclass(frozen=True, kw_only=True)
class LogSearch:
    """Holds the filters for a search of the log. A filter that is left out matches every entry."""

    kinds: Collection[str] = ()
    about: int | None = None
    """The id of a card."""
    withdrawn: bool | None = None
    actor: str | None = None
    """An actor's id, or their external id."""
    query: Query

    @property
    def finds_all(self) -> bool:
        """Says whether no filter is set."""
        if self.kinds or self.about or self.actor or self.query.parts:
            return False
        return self.withdrawn is None

    def find_matches(self, excerpt: Excerpt, caller: Caller) -> Iterator[Entry]:
        """Yields the matching entries as the caller sees them. Only what the caller can see is searched."""
        context = excerpt.visibility
        for logged, visible_entry in zip(excerpt.logged, excerpt.list_entries(caller), strict=True):
            entry = visible_entry.with_secret_restored()
            if self._matches_filters(caller, entry, context) and self._matches_query(caller, entry, logged, context):
                yield visible_entry

    def _matches_filters(self, caller: Caller, entry: Entry, context: VisibilityContext) -> bool:
        """Checks every filter but the query."""
        if self.kinds and entry.kind not in self.kinds:
            return False
        if self.withdrawn is not None and entry.withdrawn != self.withdrawn:
            return False
        if self.actor and self.actor not in (entry.actor.id, entry.actor.external_id):
            return False
        return not self.about or self.about in filter_card_ids(caller, entry.about, context)

    def _matches_query(self, caller: Caller, entry: Entry, logged: LoggedEntry, context: VisibilityContext) -> bool:
        """Checks the query. A text is found at the entry that it belongs to, and not at those that quote it."""
        if not self.query.parts:
            return True
        if entry.amends or entry.face_down:
            return False

        note = read_current_note(caller, logged, context)
        if entry.kind == NOTE or entry.reversed_seq:
            # The summaries of these only quote a note or a play.
            return self.query.finds(note)
        return self.query.finds(note, filter_for_story(caller, logged, context).summary)


@dataclass(frozen=True, kw_only=True)
class StorySearch:
    """Holds the filters for a search of the passages. A card matches what is filed under it, and what names it."""

    query: Query
    card: int | None = None
    name: str = ""
    """The card's name, if the caller may see it."""
    filed: bool | None = None
    """With True, only what is filed under the card matches. With False, only what names it and is not filed does."""

    def find_matches(self, passages: Iterable[PassageWithEntry], card_names: Mapping[int, str]) -> Iterator[Passage]:
        """Yields the matching passages. The names of the cards that one is filed under count as part of its text."""
        for passage, entry in passages:
            texts = [passage.note, passage.summary]
            texts += [afterword.text for afterword in passage.after]
            names = [card_names.get(card_id) for card_id in passage.list_cards()]
            if self.query.finds(*texts, *names) and self._concerns_card(passage, entry, texts):
                yield passage

    def _concerns_card(self, passage: Passage, entry: Entry, texts: Iterable[str | None]) -> bool:
        if not self.card:
            return True
        if self.card == entry.card_id or self.card in passage.list_cards():
            return self.filed is not False
        if self.filed or not self.name:
            return False
        return self._name_matcher.is_mentioned_in(SplitText(_join_lines(texts)))

    @cached_property
    def _name_matcher(self) -> NameMatcher:
        return NameMatcher(self.name)


def _join_lines(texts: Iterable[str | None]) -> str:
    return "\n".join(text for text in texts if text)
