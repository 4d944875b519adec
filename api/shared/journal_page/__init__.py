"""The journal as one HTML page, with no script and no outside request."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template

RunAside = Callable[[Callable[[], str]], Awaitable[str]]
_BATCH_CHARACTERS = 8_000
_DEAD = "This journal is closed"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'",
    # The page's address may hold a token.
    "Referrer-Policy": "no-referrer",
}


async def page_of(title: str, parts: AsyncIterable[Sequence[str]], run_aside: RunAside) -> AsyncIterator[str]:
    """Markdown is slow to render, so that is done aside, a little at a time."""
    # Only now, which spares every start of the server.
    from api.shared.journal_page.rendering import render_blocks

    rendered = (await run_aside(partial(render_blocks, batch)) async for blocks in parts for batch in _batches(blocks))
    async for text in _page(title, rendered):
        yield text


def dead_link() -> AsyncIterator[str]:
    why = "The link has been taken back, or the game is gone. Ask whoever shared it for a new one."
    return _page(_DEAD, [f"<h1>{_DEAD}</h1>\n<p>{why}</p>\n"])


async def _page(title: str, parts: AsyncIterable[str] | Sequence[str]) -> AsyncIterator[str]:
    # In a thread, since the first call imports Jinja.
    template = await asyncio.to_thread(_template)
    async for text in template.generate_async(title=title, parts=parts):
        yield text


def _batches(blocks: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for block in blocks:
        if batch and length + len(block) > _BATCH_CHARACTERS:
            yield batch
            batch = []
            length = 0
        batch.append(block)
        length += len(block)
    if batch:
        yield batch


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader

    return Environment(loader=PackageLoader(__name__, "."), autoescape=True, enable_async=True).get_template(
        "page.html"
    )
