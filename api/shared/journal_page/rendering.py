"""Renders Markdown as HTML. It allows none of the players' own HTML, no images, and links only to the web."""

from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token


class _WebLinksOnly(MarkdownIt):
    """Treats a link as plain text unless it uses HTTP or HTTPS."""

    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


def _render_image_as_text(renderer: object, tokens: Sequence[Token], index: int, options: object, env: object) -> str:
    """Shows an image as the Markdown that was typed, so that the page loads nothing. MarkdownIt sets the parameters."""
    image = tokens[index]
    return escape(f"![{image.content}]({image.attrs['src']})")


_MARKDOWN = _WebLinksOnly("commonmark", {"html": False}).enable("strikethrough").disable("reference")
_MARKDOWN.add_render_rule("image", _render_image_as_text)


def render_blocks(blocks: Sequence[str]) -> str:
    """Renders each block alone, so that nothing in one can reach into the next."""
    return "".join(map(_MARKDOWN.render, blocks))
