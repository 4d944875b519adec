"""Writes the recap, which answers "Where was I?". Neither its length nor its cost grows with the game."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.text.markdown import shorten
from domain.journal.story.excerpts import load_latest_passages
from domain.journal.writing.narrator import Narrator, TextFormatter
from domain.journal.writing.recap_cards import write_card_list
from domain.ports import UnitOfWork

_MAX_LENGTH = 6_000
_LEAST_ROOM_FOR_STORY = 1_200
_MAX_PASSAGES = 12
_BLOCK_SEPARATOR = "\n\n"
_DOSSIER_HEADING = "## From the dossier"
_STORY_HEADING = "## Lately"


def write_recap(uow: UnitOfWork, game: Game[Any], caller: Caller) -> str:
    """Writes the recap as Markdown. The cards and then the latest passages fill the room that the rest leaves."""
    standing = game.rules.standing(game.state)
    sheet_lines = _write_bullets([*standing.sheet, *standing.background], max_length=240)
    stake_lines = _write_bullets(standing.at_stake, max_length=200)
    pending_lines = _write_bullets(standing.pending, max_length=240)

    opening = [_write_title(game)]
    if standing.previously:
        opening.append(f"*{shorten(standing.previously, max_length=200)}*")
    opening += _write_section("Where things stand", sheet_lines, room=1_300)
    opening += _write_section("At stake", stake_lines, room=700)
    closing = _write_section("What comes next", pending_lines, room=600)

    # This is the room that a page leaves when it has the headings of its cards and its story, but nothing under them.
    room = _MAX_LENGTH - len(_join_blocks([*opening, _DOSSIER_HEADING, "", _STORY_HEADING, "", *closing]))
    story_blocks = _narrate_latest_passages(uow, game, caller)
    room_kept_for_story = min(len(_join_blocks(story_blocks)), _LEAST_ROOM_FOR_STORY)
    card_list = write_card_list(uow, game, caller, room=room - room_kept_for_story)
    if card_list:
        opening += [_DOSSIER_HEADING, card_list]
    story = _write_story_section(story_blocks, room=room - len(card_list))
    return _join_blocks(opening + story + closing)


def _join_blocks(blocks: Iterable[str]) -> str:
    return _BLOCK_SEPARATOR.join(blocks) + "\n"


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
    title = shorten(game.title or "", max_length=200)
    if not title:
        title = game.rules.name
    return f"# {title}"


def _write_bullets(lines: Iterable[str], max_length: int) -> list[str]:
    return [f"- {shorten(line, max_length)}" for line in lines]


def _write_section(heading: str, lines: Sequence[str], room: int) -> list[str]:
    """Writes a heading and as many lines as fit, with a count of the rest. A section with no lines is left out."""
    if not lines:
        return []
    shown_lines = _take_while_room(lines, room)
    left_out = len(lines) - len(shown_lines)
    if left_out:
        shown_lines.append(f"- …and {left_out} more")
    return [f"## {heading}", "\n".join(shown_lines)]


def _write_story_section(blocks: Sequence[str], room: int) -> list[str]:
    """Writes the latest passages in order. Where they do not all fit, the oldest are left out."""
    newest_first = _take_while_room(reversed(blocks), room)
    if not newest_first:
        return []
    return [_STORY_HEADING, *reversed(newest_first)]


def _narrate_latest_passages(uow: UnitOfWork, game: Game[Any], caller: Caller) -> list[str]:
    """Writes the last few passages that are more than bookkeeping, with chapters below the recap's own headings."""
    newest_first = []
    for item in load_latest_passages(uow, game, caller):
        if item.tells_something:
            newest_first.append(item)
        if len(newest_first) == _MAX_PASSAGES:
            break

    formatter = TextFormatter(inline=partial(shorten, max_length=350), paragraphs=partial(shorten, max_length=450))
    narrator = Narrator(game.rules, "full", formatter, chapter_level=3)
    for item in reversed(newest_first):
        narrator.add_passage(item)
    narrator.add_later_headings()
    return list(narrator.take_blocks())
