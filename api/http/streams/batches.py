"""Serialises a stream's next few events. These bytes are all that a listener who has stopped reading holds.

Most events carry the whole game. So the bytes are kept in pieces, and all who hold the same piece share one copy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from weakref import WeakValueDictionary

from domain.core.access import Caller
from domain.core.limits import KIB
from domain.journal.privacy.visibility import filter_for_caller
from domain.journal.story.updates import build_passage_update
from domain.services.feeds.news import News
from schemas.codec import encode
from schemas.game_types import GameTypes

_FULL_BATCH_BYTES = 128 * KIB
_MIN_PIECE_BYTES = 16 * KIB
_MAX_PIECE_BYTES = 48 * KIB
_BOUNDARY_BETWEEN_OBJECTS = b'},{"'


@dataclass(frozen=True, kw_only=True)
class EventParts:
    """Says what a listener wants in each event, besides its entry."""

    game: bool
    passages: bool


@dataclass(frozen=True)
class _Piece:
    """Wraps some bytes, since there can be no weak reference to the bytes themselves."""

    content: bytes


_SHARED_PIECES: WeakValueDictionary[bytes, _Piece] = WeakValueDictionary()


@dataclass(frozen=True, kw_only=True)
class StreamEvent:
    """Holds one server-sent event in three parts. The game in the middle is the same for a whole batch."""

    seq: int
    prefix: Sequence[_Piece]
    game: Sequence[_Piece]
    suffix: Sequence[_Piece]

    def iter_chunks(self) -> Iterator[bytes]:
        """Yields a small event whole, and a large one in parts, since a connection buffers whatever it is given."""
        chunk = b""
        for piece in chain(self.prefix, self.game, self.suffix):
            if chunk and len(chunk) + len(piece.content) > _MAX_PIECE_BYTES:
                yield chunk
                chunk = b""
            chunk += piece.content
        yield chunk


@dataclass(frozen=True, kw_only=True)
class EventBatch:
    """Holds the next few events of a stream, as one caller sees them."""

    events: Sequence[StreamEvent]
    version: int
    """The game's version when the events were read."""


class BatchWriter:
    """Serialises one read of the log once for each caller, however many streams that caller has open."""

    def __init__(self, news: News, games: GameTypes, *, with_game: bool) -> None:
        self._with_game = with_game
        self._game_type = games.get_type_of(news.game)
        self._news = news
        self._batches: dict[Caller, EventBatch | None] = {}

    def has_written_for(self, caller: Caller) -> bool:
        return caller in self._batches

    def write_for(self, caller: Caller) -> EventBatch | None:
        """Returns the caller's batch, or None if they have lost the right to listen."""
        if caller not in self._batches:
            self._batches[caller] = self._write_batch(caller)
        return self._batches[caller]

    def _write_batch(self, original_caller: Caller) -> EventBatch | None:
        news = self._news
        # The token may have been changed or revoked since the stream was opened.
        caller = news.refresh_caller(original_caller)
        if caller is None:
            return None
        if not news.excerpt.logged:
            return EventBatch(events=[], version=news.game.version)
        game_pieces = _split_into_shared_pieces(self._write_game_field(caller))
        events = []
        batch_bytes = 0
        for index, logged in enumerate(news.excerpt.logged):
            entry_json = encode(filter_for_caller(caller, logged, news.excerpt.visibility))
            prefix = b'data: {"entry":%b' % entry_json
            suffix = b"%b}\nid: %d\n\n" % (self._write_passage_fields(caller, index), logged.entry.seq)
            event = StreamEvent(
                seq=logged.entry.seq,
                prefix=_split_into_shared_pieces(prefix),
                game=game_pieces,
                suffix=_split_into_shared_pieces(suffix),
            )
            events.append(event)
            batch_bytes += len(prefix) + len(suffix)
            if batch_bytes >= _FULL_BATCH_BYTES:
                break
        return EventBatch(events=events, version=news.game.version)

    def _write_game_field(self, caller: Caller) -> bytes:
        """Returns the JSON field that holds the game, with a comma before it."""
        if not self._with_game:
            return b""
        view = self._game_type.build_view(self._news.game, caller)
        return b',"%b":%b' % (self._game_type.noun.encode(), encode(view))

    def _write_passage_fields(self, caller: Caller, index: int) -> bytes:
        """Returns the JSON fields that `passages=true` adds to an event, with a comma before them and no braces."""
        if self._news.affected is None:
            return b""
        excerpt = self._news.excerpt
        update = build_passage_update(caller, excerpt.logged[index], excerpt.visibility, self._news.affected[index])
        return b"," + encode(update).removeprefix(b"{").removesuffix(b"}")


def _split_into_shared_pieces(content: bytes) -> list[_Piece]:
    """Cuts JSON into pieces, and reuses any piece that is already in memory.

    It cuts between objects where it can, so that two versions of a game have most of their pieces in common.
    """
    pieces = []
    start = 0
    while start < len(content):
        end = content.find(_BOUNDARY_BETWEEN_OBJECTS, start + _MIN_PIECE_BYTES, start + _MAX_PIECE_BYTES)
        if end < 0:
            end = start + _MAX_PIECE_BYTES
        piece_content = content[start:end]
        piece = _SHARED_PIECES.setdefault(piece_content, _Piece(content=piece_content))
        pieces.append(piece)
        start = end
    return pieces
