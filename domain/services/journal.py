"""The story so far, as Markdown."""

from collections.abc import AsyncIterator
from typing import Any, get_args

from domain.core.access import ANYONE
from domain.core.cards import CardKind, DossierCard
from domain.core.game import Game
from domain.journal.narrator import PENS, Narrator, Pen, Prose, Style
from domain.ports import Services
from domain.services.dossier import cards_for
from domain.services.reading import story_excerpts_of

_OPEN_PASSAGES = 12
_CAST: dict[CardKind, tuple[str, str]] = {
    "person": ("People", "gone"),
    "place": ("Places", "left behind"),
    "faction": ("Factions", "finished"),
    "thing": ("Things", "gone"),
    "clue": ("Clues", "run down"),
    "thread": ("Threads", "tied off"),
}


async def journal_blocks(
    services: Services, game: Game[Any], style: Style = "full", prose: Prose = "text"
) -> AsyncIterator[list[str]]:
    """A few blocks at a time, so that a long journal is never held whole. It gets posted, so it holds no secret."""
    rules, pen = game.rules, PENS[prose]
    frame = (rules.frame if style == "full" else rules.story_frame)(game.state)
    yield [f"# {PENS['text'].inline(game.title or '') or rules.name}", *filter(None, frame.opening)]
    narrator = Narrator(rules, style, pen)
    async for excerpt in story_excerpts_of(services, game, range(1, game.version + 1)):
        for told in excerpt.passages(ANYONE):
            narrator.hear(told)
        yield list(narrator.blocks(keep=_OPEN_PASSAGES))
    yield [*narrator.blocks(), *filter(None, frame.closing)]
    if style == "story":
        async for blocks in _cast(services, game, pen):
            yield blocks
    yield [*frame.credit, *narrator.disclosures()]


async def journal_of(services: Services, game: Game[Any]) -> str:
    return "\n\n".join([block async for blocks in journal_blocks(services, game) for block in blocks]) + "\n"


async def _cast(services: Services, game: Game[Any], pen: Pen) -> AsyncIterator[list[str]]:
    headings = ["## The cast"]
    for kind in get_args(CardKind):
        subheading = [f"### {_CAST[kind][0]}"]
        async for cards in cards_for(services, game, ANYONE, kind):
            if cards:
                yield [*headings, *subheading, *(_introduced(card, pen) for card in cards)]
                headings, subheading = [], []


def _introduced(card: DossierCard, pen: Pen) -> str:
    closed = f" ({_CAST[card.kind][1]})" if card.status == "closed" else ""
    return f"**{pen.inline(card.name)}**{closed}" + (f": {pen.inline(card.text)}" if card.text.strip() else "")
