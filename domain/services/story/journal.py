"""Writes a game's story, or a part of it, as Markdown. A journal may be posted anywhere, so it holds no secret."""

from collections.abc import AsyncIterator, Iterable

from domain.core.access import ANYONE
from domain.core.game import AnyGame, JournalFrame
from domain.core.text.wording import fold_text
from domain.journal.writing import cast
from domain.journal.writing.cast import Appearances
from domain.journal.writing.narrator import FORMATTERS, Narrator, Prose, Style, TextFormatter
from domain.ports import Services
from domain.services.queries.dossier import CardFilter, read_cards
from domain.services.queries.reading import read_story_excerpts
from domain.services.story.chapters import Part

_OPEN_PASSAGES = 12
"""The number of passages that are held back after each slice, since a later entry may still be joined to them."""


async def stream_journal_blocks(
    services: Services, game: AnyGame, style: Style = "full", prose: Prose = "text", part: Part | None = None
) -> AsyncIterator[list[str]]:
    """Yields the journal, or one part of it, a few blocks at a time, so that a long one is never held whole."""
    frame = _build_frame(game, style)
    appearances = None
    if part is None:
        part = Part(seqs=range(1, game.version + 1), headings=(), has_later_headings=True)
        yield [_write_title(game), *_drop_empty(frame.opening)]
        closing = [*frame.ending, *frame.closing]
    else:
        yield [_write_title(game)]
        closing = []
        if style == "story":
            appearances = await _prepare_appearances(services, game, frame)

    formatter = FORMATTERS[prose]
    narrator = Narrator(game.rules, style, formatter)
    async for blocks in _narrate(services, game, part, narrator, appearances):
        if appearances:
            appearances.note_text(blocks)
        yield blocks
    if narrator.has_told_ending and not closing:
        closing = list(frame.ending)
    yield _drop_empty(closing)

    if style == "story":
        async for blocks in _add_heading(cast.HEADING, _write_cast(services, game, frame, formatter, appearances)):
            yield blocks
    yield [*frame.credit, *narrator.list_disclosures()]


async def write_journal(services: Services, game: AnyGame, style: Style = "full", part: Part | None = None) -> str:
    """Returns the journal, or one part of it, as one text."""
    all_blocks = []
    async for blocks in stream_journal_blocks(services, game, style, part=part):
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


async def _prepare_appearances(services: Services, game: AnyGame, frame: JournalFrame) -> Appearances:
    """Reads the name of everyone and everything that could be in the cast."""
    people = [member.name for member in frame.cast]
    other_names = []
    async for cards in read_cards(services, game, ANYONE):
        people += [card.name for card in cards if card.kind == "person"]
        other_names += [card.name for card in cards if card.kind != "person"]
    return Appearances(people, other_names)


async def _narrate(
    services: Services, game: AnyGame, part: Part, narrator: Narrator, appearances: Appearances | None
) -> AsyncIterator[list[str]]:
    """Yields the blocks that tell a part's passages."""
    for title in part.headings:
        narrator.add_heading(title)
    async for excerpt in read_story_excerpts(services, game, part.seqs):
        for item in excerpt.list_passages(ANYONE):
            narrator.add_passage(item)
            if appearances:
                appearances.note_passage(item.passage)
        yield list(narrator.take_blocks(keep=_OPEN_PASSAGES))
    if part.has_later_headings:
        narrator.add_later_headings()
    yield list(narrator.take_blocks())


async def _write_cast(
    services: Services, game: AnyGame, frame: JournalFrame, formatter: TextFormatter, appearances: Appearances | None
) -> AsyncIterator[list[str]]:
    """Yields the sections of the cast: the public cards by kind, and then those whom the game's state knows of."""
    names_on_cards: set[str] = set()

    async def introduce_cards(wanted: CardFilter) -> AsyncIterator[list[str]]:
        async for cards in read_cards(services, game, ANYONE, wanted):
            shown_cards = [card for card in cards if appearances is None or appearances.has_card(card)]
            names_on_cards.update(fold_text(card.name) for card in shown_cards)
            yield [cast.introduce_card(card, formatter) for card in shown_cards]

    for kind, section in cast.SECTIONS.items():
        async for blocks in _add_heading(section.heading, introduce_cards(CardFilter(kind=kind))):
            yield blocks
    members = [member for member in frame.cast if appearances is None or appearances.has_member(member)]
    yield cast.introduce_members(frame.cast_heading, members, names_on_cards)


async def _add_heading(heading: str, slices: AsyncIterator[list[str]]) -> AsyncIterator[list[str]]:
    """Puts a heading before the first block, if there is any."""
    opening = [heading]
    async for blocks in slices:
        if blocks:
            yield opening + blocks
            opening = []
