"""Markdown as HTML, with no markup of the players' own, no images and no links but to the web."""

from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token


class _WebLinksOnly(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


def _image_as_text(_: object, tokens: Sequence[Token], place: int, *__: object) -> str:
    return escape(f"![{tokens[place].content}]({tokens[place].attrs['src']})")


_MARKDOWN = _WebLinksOnly("commonmark", {"html": False}).enable("strikethrough").disable("reference")
_MARKDOWN.add_render_rule("image", _image_as_text)


def render_blocks(blocks: Sequence[str]) -> str:
    """Renders each block alone, so that nothing in one can reach into the next."""
    return "".join(map(_MARKDOWN.render, blocks))
