"""Writes the cast that ends a story journal, and works out who appears in a part of one."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from domain.core.cards import CardKind, DossierCard
from domain.core.game import CastMember
from domain.core.text.wording import fold_text, format_list
from domain.journal.finding.names import NameMatcher, SplitText, list_telling_words
from domain.journal.story.passages import Passage
from domain.journal.writing.narrator import FORMATTERS, TextFormatter

HEADING = "## The cast"


class Section(NamedTuple):
    """Holds the words with which the cast lists one kind of card."""

    heading: str
    word_for_closed: str


SECTIONS: dict[CardKind, Section] = {
    "person": Section(heading="### People", word_for_closed="gone"),
    "place": Section(heading="### Places", word_for_closed="left behind"),
    "faction": Section(heading="### Factions", word_for_closed="finished"),
    "thing": Section(heading="### Things", word_for_closed="gone"),
    "clue": Section(heading="### Clues", word_for_closed="run down"),
    "thread": Section(heading="### Threads", word_for_closed="tied off"),
}


class Appearances:
    """Reads a part of the story, and notes who appears in it: whoever it names, and the cards that it is filed under.

    A person is named by any word of their name that nobody else has, so "Pell" alone means neither Mr. nor Mrs. Pell.
    Anything else must be named in full, since the words of its name are often everyday ones.
    """

    def __init__(self, people: Iterable[str], other_names: Iterable[str]) -> None:
        self._card_ids: set[int] = set()
        self._unseen = {name: _make_full_name_matcher(name) for name in other_names}
        distinct_people = set(people)
        word_counts = Counter(word for name in distinct_people for word in list_telling_words(name))
        shared_words = {word for word, count in word_counts.items() if count > 1}
        for name in distinct_people:
            self._unseen[name] = NameMatcher(name, ambiguous_words=shared_words)
        self._seen_names: set[str] = set()

    def note_passage(self, passage: Passage) -> None:
        self._card_ids.update(passage.list_cards())

    def note_text(self, blocks: Sequence[str]) -> None:
        text = SplitText("\n".join(blocks))
        for name, matcher in list(self._unseen.items()):
            if matcher.is_mentioned_in(text):
                self._seen_names.add(name)
                del self._unseen[name]

    def has_card(self, card: DossierCard) -> bool:
        return card.id in self._card_ids or card.name in self._seen_names

    def has_member(self, member: CastMember) -> bool:
        return member.name in self._seen_names


def introduce_card(card: DossierCard, formatter: TextFormatter) -> str:
    """Writes a card's paragraph in the cast."""
    remark = ""
    if card.status == "closed":
        remark = SECTIONS[card.kind].word_for_closed
    return _introduce(CastMember(name=card.name, remark=remark, description=card.text), formatter)


def introduce_members(heading: str, members: Sequence[CastMember], names_on_cards: Set[str]) -> list[str]:
    """Writes the section for those whom the game's state knows of. Bare names share one sentence.

    Nobody is described twice, so a description is left out if a card has the same name, as `fold_text` gives it.
    """
    formatter = FORMATTERS["text"]
    blocks = []
    bare_names = []
    for member in members:
        if not member.description:
            bare_names.append(formatter.inline(_add_remark(member.name, member.remark)))
        elif fold_text(member.name) not in names_on_cards:
            blocks.append(_introduce(member, formatter))
    if bare_names:
        blocks.append(f"{format_list(bare_names)}.")
    if not blocks:
        return []
    return [f"### {heading}", *blocks]


def _introduce(member: CastMember, formatter: TextFormatter) -> str:
    line = _add_remark(f"**{formatter.inline(member.name)}**", member.remark)
    if not member.description.strip():
        return line
    # A thread is often named by a question, which needs no colon after it.
    if member.remark or not member.name.endswith(("?", "!")):
        line += ":"
    return f"{line} {formatter.inline(member.description)}"


def _add_remark(name: str, remark: str) -> str:
    if remark:
        return f"{name} ({remark})"
    return name


def _make_full_name_matcher(name: str) -> NameMatcher:
    """Makes a matcher for all of a name but an opening "The"."""
    short_name = name.removeprefix("The ").removeprefix("the ")
    return NameMatcher(short_name, ambiguous_words=list_telling_words(name))
