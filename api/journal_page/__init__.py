"""The journal as one HTML page, with no script and no outside request."""

from collections.abc import AsyncIterable, AsyncIterator, Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from anyio import CapacityLimiter, to_thread

if TYPE_CHECKING:
    from jinja2 import Template
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_DEAD = "This journal is closed"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'",
    # The page's address may hold a token.
    "Referrer-Policy": "no-referrer",
}


async def page_of(title: str, parts: AsyncIterable[Sequence[str]], threads: CapacityLimiter) -> AsyncIterator[str]:
    """Markdown is slow to render, so a thread does it."""
    rendered = (await to_thread.run_sync(_html, blocks, limiter=threads) async for blocks in parts)
    template = await to_thread.run_sync(_template, limiter=threads)
    async for text in template.generate_async(title=title, parts=rendered):
        yield text


def dead_link() -> AsyncIterator[str]:
    async def parts() -> AsyncIterator[list[str]]:
        yield [f"# {_DEAD}", "The link has been taken back, or the game is gone. Ask whoever shared it for a new one."]

    return page_of(_DEAD, parts(), CapacityLimiter(1))


def _html(blocks: Sequence[str]) -> str:
    """Each block alone, so that nothing in one can reach into the next."""
    return "".join(map(_markdown().render, blocks))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class WebLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(("http://", "https://"))

    markdown = WebLinksOnly("commonmark", {"html": False}).enable("strikethrough").disable("reference")
    markdown.add_render_rule("image", _image_as_text)
    return markdown


def _image_as_text(_: object, tokens: Sequence["Token"], place: int, *__: object) -> str:
    return escape(f"![{tokens[place].content}]({tokens[place].attrs['src']})")


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader

    return Environment(loader=PackageLoader(__name__, "."), autoescape=True, enable_async=True).get_template(
        "page.html"
    )
