"""A stream's next few events as bytes, which are all that a listener who has stopped reading holds.

Each event carries the whole game. So the bytes are kept in pieces, and all who hold the same piece share one copy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

from domain.core.access import Caller
from domain.core.limits import KIB
from domain.journal.updates import update_for
from domain.journal.visibility import seen_by
from domain.services.news import News
from schemas.codec import dumped
from schemas.game_types import GameTypes

_BATCH_BYTES = 128 * KIB
_SHORTEST_PIECE = 16 * KIB
_LONGEST_PIECE = 48 * KIB
_BETWEEN_OBJECTS = b'},{"'


@dataclass(frozen=True)
class _Piece:
    """It wraps bytes, to which nothing can refer weakly."""

    content: bytes


_PIECES: WeakValueDictionary[bytes, _Piece] = WeakValueDictionary()


@dataclass(frozen=True)
class Event:
    seq: int
    opening: Sequence[_Piece]
    game: Sequence[_Piece]
    closing: Sequence[_Piece]

    def chunks(self) -> Iterator[bytes]:
        """Yields a small event whole, and a large one in parts, since a connection buffers whatever it is given."""
        chunk = b""
        for piece in (*self.opening, *self.game, *self.closing):
            if chunk and len(chunk) + len(piece.content) > _LONGEST_PIECE:
                yield chunk
                chunk = b""
            chunk += piece.content
        yield chunk


@dataclass(frozen=True)
class Batch:
    events: Sequence[Event]
    version: int
    """The game's version when it was read."""


class Batches:
    """Some news, written once for all the listeners who see the same."""

    def __init__(self, news: News, games: GameTypes) -> None:
        self._game_type = games.get_type_of(news.game)
        self._news = news
        self._written: dict[Caller, Batch | None] = {}

    def is_written_for(self, caller: Caller) -> bool:
        return caller in self._written

    def write_for(self, caller: Caller) -> Batch | None:
        """Returns None if the caller may no longer listen."""
        if caller not in self._written:
            self._written[caller] = self._write(caller)
        return self._written[caller]

    def _write(self, opened_by: Caller) -> Batch | None:
        news = self._news
        caller = news.as_now(opened_by)
        if caller is None:
            return None
        if not news.excerpt.logged:
            return Batch([], news.game.version)
        game = _share(dumped(self._game_type.build_view(news.game, caller)))
        events = []
        size = 0
        for place, logged in enumerate(news.excerpt.logged):
            entry = dumped(seen_by(caller, logged, news.excerpt.hindsight))
            opening = b'data: {"entry":%b,"%b":' % (entry, news.game.rules.kind.encode())
            closing = b"%b}\nid: %d\n\n" % (self._write_passages(caller, place), logged.entry.seq)
            events.append(Event(logged.entry.seq, _share(opening), game, _share(closing)))
            size += len(opening) + len(closing)
            if size >= _BATCH_BYTES:
                break
        return Batch(events, news.game.version)

    def _write_passages(self, caller: Caller, place: int) -> bytes:
        """Returns the fields that `passages=true` adds to an event."""
        if self._news.affected is None:
            return b""
        excerpt = self._news.excerpt
        update = update_for(caller, excerpt.logged[place], excerpt.hindsight, self._news.affected[place])
        return b"," + dumped(update).removeprefix(b"{").removesuffix(b"}")


def _share(content: bytes) -> list[_Piece]:
    """Cuts between objects where it can, so that two versions of a game have most of their pieces in common."""
    pieces = []
    start = 0
    while start < len(content):
        end = content.find(_BETWEEN_OBJECTS, start + _SHORTEST_PIECE, start + _LONGEST_PIECE)
        if end < 0:
            end = start + _LONGEST_PIECE
        piece = content[start:end]
        pieces.append(_PIECES.setdefault(piece, _Piece(piece)))
        start = end
    return pieces
