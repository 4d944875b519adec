"""Writes a game's story so far as Markdown. A journal may be posted anywhere, so it holds no secret."""

from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple, get_args

from domain.core.access import ANYONE
from domain.core.cards import CardKind, DossierCard
from domain.core.game import AnyGame, JournalFrame
from domain.journal.writing.narrator import FORMATTERS, Narrator, Prose, Style, TextFormatter
from domain.ports import Services
from domain.services.queries.dossier import read_cards
from domain.services.queries.reading import read_story_excerpts

_OPEN_PASSAGES = 12
"""The number of passages that are held back after each slice, since a later entry may still be joined to them."""


class _CastSection(NamedTuple):
    """Holds the words with which the story journal lists one kind of card."""

    heading: str
    word_for_closed: str


_CAST_SECTIONS: dict[CardKind, _CastSection] = {
    "person": _CastSection(heading="People", word_for_closed="gone"),
    "place": _CastSection(heading="Places", word_for_closed="left behind"),
    "faction": _CastSection(heading="Factions", word_for_closed="finished"),
    "thing": _CastSection(heading="Things", word_for_closed="gone"),
    "clue": _CastSection(heading="Clues", word_for_closed="run down"),
    "thread": _CastSection(heading="Threads", word_for_closed="tied off"),
}


async def stream_journal_blocks(
    services: Services, game: AnyGame, style: Style = "full", prose: Prose = "text"
) -> AsyncIterator[list[str]]:
    """Yields the journal a few blocks at a time, so that a long one is never held whole."""
    frame = _build_frame(game, style)
    yield [_write_title(game), *_drop_empty(frame.opening)]

    formatter = FORMATTERS[prose]
    narrator = Narrator(game.rules, style, formatter)
    async for excerpt in read_story_excerpts(services, game, range(1, game.version + 1)):
        for passage in excerpt.list_passages(ANYONE):
            narrator.add_passage(passage)
        yield list(narrator.take_blocks(keep=_OPEN_PASSAGES))
    yield [*narrator.take_blocks(), *_drop_empty(frame.closing)]

    if style == "story":
        async for blocks in _write_cast(services, game, formatter):
            yield blocks
    yield [*frame.credit, *narrator.list_disclosures()]


async def write_journal(services: Services, game: AnyGame) -> str:
    """Returns the full journal as one text."""
    all_blocks = []
    async for blocks in stream_journal_blocks(services, game):
        all_blocks.extend(blocks)
    return "\n\n".join(all_blocks) + "\n"


def _build_frame(game: AnyGame, style: Style) -> JournalFrame:
    if style == "full":
        return game.rules.frame(game.state)
    return game.rules.story_frame(game.state)


def _write_title(game: AnyGame) -> str:
    """Writes the journal's heading. A title is never read as Markdown, and a blank one gives way to the game's name."""
    title = FORMATTERS["text"].inline(game.title or "")
    if not title:
        title = game.rules.name
    return f"# {title}"


def _drop_empty(blocks: Iterable[str]) -> list[str]:
    return [block for block in blocks if block]


async def _write_cast(services: Services, game: AnyGame, formatter: TextFormatter) -> AsyncIterator[list[str]]:
    """Yields the list of public cards that ends the story journal. A heading is written only above some cards."""
    has_heading = False
    for kind in get_args(CardKind):
        has_subheading = False
        async for cards in read_cards(services, game, ANYONE, kind):
            if not cards:
                continue
            blocks = []
            if not has_heading:
                blocks.append("## The cast")
                has_heading = True
            if not has_subheading:
                blocks.append(f"### {_CAST_SECTIONS[kind].heading}")
                has_subheading = True
            blocks.extend(_introduce_card(card, formatter) for card in cards)
            yield blocks


def _introduce_card(card: DossierCard, formatter: TextFormatter) -> str:
    line = f"**{formatter.inline(card.name)}**"
    if card.status == "closed":
        line += f" ({_CAST_SECTIONS[card.kind].word_for_closed})"
    if card.text.strip():
        line += f": {formatter.inline(card.text)}"
    return line
