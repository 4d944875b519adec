"""Finds a game's chapters and its latest evening, and so the part of the journal that a reader asks for.

The journal holds no secret, so a secret heading begins no chapter, and everyone counts the chapters alike.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from domain.core.access import ANYONE
from domain.core.errors import NotFound, make_field_error
from domain.core.game import AnyGame
from domain.core.text.wording import format_count
from domain.journal.story.excerpts import Excerpt, load_story_excerpt
from domain.journal.story.passages import PassageWithEntry
from domain.ports import Services, UnitOfWork
from domain.services.queries.games import get_game
from domain.services.queries.reading import read_story_excerpts

_PAUSE_BETWEEN_EVENINGS = timedelta(hours=4)


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """A chapter runs from its heading to the next one."""

    number: int
    """Send this to the journal as `chapter`. Chapters are counted from 1, in the order in which they are read."""
    title: str
    """This is the heading as it now reads."""
    seq: int
    """The heading is the note, or the start of a mission, with this seq."""
    follows: int | None
    """The heading follows the passage with this seq. It is null if the heading is a passage of its own."""

    @property
    def after(self) -> int:
        """Returns the highest seq that a passage before the chapter can have."""
        if self.follows is None:
            return self.seq - 1
        return self.follows


@dataclass(frozen=True, kw_only=True)
class PartRequest:
    """Says which part of a journal is wanted. The part must fit every field that is set."""

    after: int = 0
    before: int | None = None
    chapter: int | None = None
    evening: bool = False


@dataclass(frozen=True, kw_only=True)
class Part:
    """Says what one part of a journal holds."""

    seqs: range
    """The part holds the passages with these seqs."""
    headings: Sequence[str]
    """It opens with these headings, which follow a passage that is not in it."""
    has_later_headings: bool
    """Whether it also holds any headings that follow its last passage."""


async def list_chapters(services: Services, game: AnyGame) -> list[Chapter]:
    """Lists a game's chapters. It reads only the passages that hold a heading."""

    def read(wanted_seqs: Sequence[int], uow: UnitOfWork) -> Excerpt:
        heads = uow.log.load_slice_among(game, wanted_seqs)
        if not heads:
            # The game has been deleted, so this raises.
            get_game(uow, game.id)
        return load_story_excerpt(uow, game, heads)

    all_seqs = await services.repository.read(lambda uow: uow.log.find_passages_with_headings(game.id))
    seqs = [seq for seq in all_seqs if seq <= game.version]
    chapters: list[Chapter] = []
    while seqs:
        excerpt = await services.repository.read(partial(read, seqs))
        seqs = seqs[len(excerpt.logged) :]
        for passage in excerpt.list_passages(ANYONE):
            chapters.extend(_find_chapters_in(passage, first_number=len(chapters) + 1))
    return chapters


async def find_part(services: Services, game: AnyGame, request: PartRequest) -> Part | None:
    """Works out what a part holds, or raises a refusal. It returns None if the whole journal is wanted."""
    if request == PartRequest():
        return None
    if request.before is not None and request.before <= request.after:
        raise make_field_error("before", "“before” must be higher than “after”, or no entry lies between them.")

    after = request.after
    if request.evening:
        after = max(after, await _find_last_seq_before_evening(services, game))
    end_of_story = game.version + 1
    before = min(request.before or end_of_story, end_of_story)

    chapters = await list_chapters(services, game)
    opening_chapters = chapters
    has_later_headings = before == end_of_story
    if request.chapter is not None:
        _require_chapter(chapters, request.chapter)
        opening_chapters = [chapter for chapter in chapters if chapter.number == request.chapter]
        has_later_headings = False
        if opening_chapters:
            after = max(after, opening_chapters[0].after)
        if request.chapter < len(chapters):
            next_chapter = chapters[request.chapter]
            before = min(before, next_chapter.after + 1)

    headings = [chapter.title for chapter in opening_chapters if chapter.follows == after]
    return Part(seqs=range(after + 1, before), headings=headings, has_later_headings=has_later_headings)


def _find_chapters_in(passage_with_entry: PassageWithEntry, first_number: int) -> Iterator[Chapter]:
    """Yields any chapter that a passage begins, and then those that begin after it."""
    passage, entry = passage_with_entry
    number = first_number
    title = None
    if passage.chapter:
        title = passage.note
    elif entry.telling:
        title = entry.telling.chapter
    if title:
        yield Chapter(number=number, title=title, seq=passage.seq, follows=None)
        number += 1

    for afterword in passage.after:
        if afterword.chapter:
            yield Chapter(number=number, title=afterword.text, seq=afterword.seq, follows=passage.seq)
            number += 1


def _require_chapter(chapters: Sequence[Chapter], number: int) -> None:
    if number > len(chapters):
        raise NotFound(
            "not-found",
            f"There is no chapter {number}. The story has {format_count(len(chapters), 'chapter')}, "
            "and chapter 0 is whatever comes before the first.",
        )


async def _find_last_seq_before_evening(services: Services, game: AnyGame) -> int:
    """Returns the seq of the last passage before the latest long pause in the story, or 0 if it has had none."""
    later_time = None
    async for excerpt in read_story_excerpts(services, game, range(game.version, 0, -1)):
        for item in excerpt.list_passages(ANYONE):
            # Tidying the cards on the morning after does not begin another evening.
            if not item.tells_something:
                continue
            if later_time and later_time - item.passage.at >= _PAUSE_BETWEEN_EVENINGS:
                return item.passage.seq
            later_time = item.passage.at
    return 0
