"""Sends a page of a long list a slice at a time, so that a client that does not read it costs only one slice."""

from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Sequence
from typing import Protocol

from fastapi import Response
from fastapi.responses import StreamingResponse

from api.http.responses import PRIVATE_HEADERS
from api.shared.exporting import list_parts
from domain.core.errors import InvalidRequest
from schemas.codec import encode
from schemas.requests.faults import make_fault, make_invalid_error


class HasSeq(Protocol):
    """An item that has a place in a game's log, such as an entry, a passage or an outtake."""

    @property
    def seq(self) -> int: ...


def make_cursor_error() -> InvalidRequest:
    """Makes the error for a cursor that no page of the list can have given."""
    advice = "is not a cursor from this list. Send a page's `next_cursor`, or leave it out to start again"
    return make_invalid_error([make_fault(("cursor",), advice)])


def stream_page(
    slices: AsyncIterable[Iterable[object]], get_next_cursor: Callable[[], str | int | None] | None = None
) -> Response:
    """Streams an object with `items` and `next_cursor`. `get_next_cursor` is called after the last slice is sent."""

    async def generate_body() -> AsyncIterator[bytes]:
        yield b'{"items":['
        async for part in list_parts(slices):
            yield part
        next_cursor = None
        if get_next_cursor is not None:
            next_cursor = get_next_cursor()
        yield b'],"next_cursor":%b}' % encode(next_cursor)

    return StreamingResponse(generate_body(), headers=PRIVATE_HEADERS, media_type="application/json")


def stream_page_by_seq(find_items: Callable[[int], AsyncIterator[Sequence[HasSeq]]], limit: int) -> Response:
    """Streams a page whose cursor is a seq. Items with the same seq stay together, and count as one towards `limit`.

    `find_items` is told how many seqs to find at most, and yields their items in slices.
    """
    seqs_seen: list[int] = []

    async def generate_slices() -> AsyncIterator[list[HasSeq]]:
        # Finding one more than is sent shows whether there is another page.
        async for items in find_items(limit + 1):
            items_on_page = []
            for item in items:
                if not seqs_seen or seqs_seen[-1] != item.seq:
                    seqs_seen.append(item.seq)
                if len(seqs_seen) <= limit:
                    items_on_page.append(item)
            yield items_on_page

    def get_next_cursor() -> int | None:
        if len(seqs_seen) > limit:
            return seqs_seen[limit - 1]
        return None

    return stream_page(generate_slices(), get_next_cursor)
