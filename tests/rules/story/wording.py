"""Wraps the text functions that the story's tests call directly."""

from domain.core import own_markdown
from domain.core.wording import capitalised, clip, stopped
from domain.journal.names import NameMatcher
from domain.journal.search import Query
from domain.journal.texts.quotations import PrefixIndex
from domain.oracles.slugs import slugs_for


def mentions(text, name):
    return NameMatcher(name).is_mentioned_in(text)


def finds(query, text):
    return Query(query).finds(text)


def may_quote(sentence, texts):
    return PrefixIndex(texts).may_be_quoted_in(sentence)


def holds_any(sentence, texts):
    return PrefixIndex(texts).is_any_found_in(sentence)


def quote(text, length):
    """Returns a text as a summary would quote it."""
    return stopped(clip(capitalised(text.strip()), length))


def choose_slug(name, names_by_slug):
    (slug,) = slugs_for([name], names_by_slug)
    return slug


def write_inline(text):
    return own_markdown.inline(text)


def write_paragraphs(text):
    return own_markdown.paragraphs(text)
