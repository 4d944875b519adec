"""Wraps the text functions that the story's tests call directly."""

from domain.core.text import player_markdown
from domain.core.text.wording import add_full_stop, capitalise, clip
from domain.journal.finding.names import NameMatcher, SplitText
from domain.journal.finding.search import Query
from domain.journal.texts.quotations import PrefixIndex
from domain.oracles.slugs import choose_slugs


def mentions(text, name):
    return NameMatcher(name).is_mentioned_in(SplitText(text))


def finds(query, text):
    return Query(query).finds(text)


def may_quote(sentence, texts):
    return PrefixIndex(texts).may_be_quoted_in(sentence)


def holds_any(sentence, texts):
    return PrefixIndex(texts).is_any_found_in(sentence)


def quote(text, length):
    """Returns a text as a summary would quote it."""
    return add_full_stop(clip(capitalise(text.strip()), length))


def choose_slug(name, names_by_slug):
    (slug,) = choose_slugs([name], names_by_slug)
    return slug


def write_inline(text):
    return player_markdown.format_inline(text)


def write_paragraphs(text):
    return player_markdown.format_paragraphs(text)
