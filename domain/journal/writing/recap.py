"""Writes the recap, which answers "Where was I?". Neither its length nor its cost grows with the game."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.game import Game
from domain.core.text import markdown
from domain.core.text.wording import clip
from domain.journal.story.excerpts import load_latest_passages
from domain.journal.writing.narrator import Narrator, TextFormatter
from domain.ports import UnitOfWork

_MAX_LENGTH = 6_000
_MAX_CARDS = 10
_MAX_PASSAGES = 12
_BLOCK_SEPARATOR = "\n\n"
_STORY_HEADING = "## Lately"


def write_recap(uow: UnitOfWork, game: Game[Any], caller: Caller) -> str:
    """Writes the recap as Markdown. Each section has a limit, and the latest passages fill the room that is left."""
    standing = game.rules.standing(game.state)
    sheet_lines = _write_bullets([*standing.sheet, *standing.background], max_length=240)
    stake_lines = _write_bullets(standing.at_stake, max_length=200)
    card_lines = [_write_card_line(card) for card in _load_latest_cards(uow, game, caller)]
    pending_lines = _write_bullets(standing.pending, max_length=240)

    opening = [_write_title(game)]
    opening += _write_section("Where things stand", sheet_lines, room=1_300)
    opening += _write_section("At stake", stake_lines, room=700)
    opening += _write_section("From the dossier", card_lines, room=1_300)
    closing = _write_section("What comes next", pending_lines, room=600)

    # This is the length of the page with the story's heading and an empty story.
    fixed_length = len(_join_blocks([*opening, _STORY_HEADING, "", *closing]))
    story = _write_story_section(uow, game, caller, room=_MAX_LENGTH - fixed_length)
    return _join_blocks(opening + story + closing)


def _join_blocks(blocks: Iterable[str]) -> str:
    return _BLOCK_SEPARATOR.join(blocks) + "\n"


def _shorten(text: str, max_length: int) -> str:
    """Escapes a text and puts it on one line. Escaping lengthens it, so it is cut again until the result fits."""
    length = max_length
    line = markdown.format_inline(clip(text, length))
    while len(line) > max_length:
        length = length * 2 // 3
        line = markdown.format_inline(clip(text, length))
    return line


def _take_while_room(blocks: Iterable[str], room: int) -> list[str]:
    """Takes blocks from the start for as long as they fit in this many characters."""
    taken = []
    for block in blocks:
        room -= len(block) + len(_BLOCK_SEPARATOR)
        if room < 0:
            break
        taken.append(block)
    return taken


def _write_title(game: Game[Any]) -> str:
    title = _shorten(game.title or "", max_length=200)
    if not title:
        title = game.rules.name
    return f"# {title}"


def _write_bullets(lines: Iterable[str], max_length: int) -> list[str]:
    return [f"- {_shorten(line, max_length)}" for line in lines]


def _write_section(heading: str, lines: Sequence[str], room: int) -> list[str]:
    """Writes a heading and as many lines as fit, with a count of the rest. A section with no lines is left out."""
    if not lines:
        return []
    shown_lines = _take_while_room(lines, room)
    left_out = len(lines) - len(shown_lines)
    if left_out:
        shown_lines.append(f"- …and {left_out} more")
    return [f"## {heading}", "\n".join(shown_lines)]


def _load_latest_cards(uow: UnitOfWork, game: Game[Any], caller: Caller) -> list[DossierCard]:
    """Loads the open cards that were touched last and that the caller may see, the latest first."""
    touched_at = {}
    for card_id, mark in uow.cards.load_metadata(game.id).items():
        is_visible = caller.role == "owner" or not mark.secret
        if mark.status == "open" and is_visible:
            touched_at[card_id] = mark.touched
    if not touched_at:
        return []

    card_ids = sorted(touched_at, key=lambda card_id: (touched_at[card_id], card_id), reverse=True)
    latest_ids = card_ids[:_MAX_CARDS]
    cards = uow.cards.get(game.id, latest_ids)
    return sorted(cards, key=lambda card: latest_ids.index(card.id))


def _write_card_line(card: DossierCard) -> str:
    """Writes a card as a bullet, such as "- **Pell** (secret person, card 1, 1 of 4): A clerk"."""
    details = f"{card.kind}, card {card.id}"
    if card.secret:
        details = f"secret {details}"
    if card.clock:
        details += f", {card.clock.filled} of {card.clock.segments}"

    line = f"- **{_shorten(card.name, max_length=60)}** ({details})"
    if card.text.strip():
        line += f": {_shorten(card.text, max_length=110)}"
    return line


def _write_story_section(uow: UnitOfWork, game: Game[Any], caller: Caller, room: int) -> list[str]:
    """Writes the latest passages in order. Where they do not all fit, the oldest are left out."""
    blocks = _narrate_latest_passages(uow, game, caller)
    newest_first = _take_while_room(reversed(blocks), room)
    if not newest_first:
        return []
    return [_STORY_HEADING, *reversed(newest_first)]


def _narrate_latest_passages(uow: UnitOfWork, game: Game[Any], caller: Caller) -> list[str]:
    """Writes the last few passages that are more than bookkeeping, with chapters below the recap's own headings."""
    newest_first = []
    for item in load_latest_passages(uow, game, caller):
        if item.entry.brief or item.passage.note or item.passage.after:
            newest_first.append(item)
        if len(newest_first) == _MAX_PASSAGES:
            break

    formatter = TextFormatter(inline=partial(_shorten, max_length=350), paragraphs=partial(_shorten, max_length=450))
    narrator = Narrator(game.rules, "full", formatter, chapter_level=3)
    for item in reversed(newest_first):
        narrator.add_passage(item)
    return list(narrator.take_blocks())
