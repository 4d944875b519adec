"""Writes the journal as one HTML page, which runs no script and loads nothing from elsewhere."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template

RunInWorker = Callable[[Callable[[], str]], Awaitable[str]]
"""Runs a slow function in another process, and returns its result."""

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'",
    # The page's address may hold a token.
    "Referrer-Policy": "no-referrer",
}
_BATCH_CHARACTERS = 8_000


def stream_journal_page(
    title: str, parts: AsyncIterable[Sequence[str]], run_in_worker: RunInWorker
) -> AsyncIterator[str]:
    """Streams the page for a journal, whose Markdown blocks come in parts."""
    return _fill_template(title, _render_markdown(parts, run_in_worker))


def stream_dead_link_page() -> AsyncIterator[str]:
    """Streams the page that is shown when a link to a journal has stopped working."""
    title = "This journal is closed"
    explanation = "The link has been revoked, or the game has been deleted. Ask whoever shared it for a new one."
    return _fill_template(title, [f"<h1>{title}</h1>\n<p>{explanation}</p>\n"])


async def _render_markdown(parts: AsyncIterable[Sequence[str]], run_in_worker: RunInWorker) -> AsyncIterator[str]:
    """Yields the blocks as HTML. Markdown is slow to render, so a worker does it, a little at a time."""
    # This is imported here so that it does not slow every start of the server.
    from api.shared.journal_page.rendering import render_blocks

    async for blocks in parts:
        for batch in _split_into_batches(blocks):
            yield await run_in_worker(partial(render_blocks, batch))


def _split_into_batches(blocks: Sequence[str]) -> Iterator[list[str]]:
    """Groups blocks so that each group is short, unless it is a single long block."""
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


async def _fill_template(title: str, html_parts: AsyncIterable[str] | Sequence[str]) -> AsyncIterator[str]:
    # The template is loaded in a thread, since the first call imports Jinja.
    template = await asyncio.to_thread(_load_template)
    async for text in template.generate_async(title=title, parts=html_parts):
        yield text


@cache
def _load_template() -> "Template":
    from jinja2 import Environment, PackageLoader

    environment = Environment(loader=PackageLoader(__name__, "."), autoescape=True, enable_async=True)
    return environment.get_template("page.html")
