"""The `recap` and `journal` subcommands, which read a game's story back to the user."""

import asyncio
import gzip

from api.discord.chat import ChatContext, Subcommand
from api.discord.wire.options import define_option
from api.discord.wire.replies import FILE_KEY, JsonObject, Reply, build_message
from api.discord.wire.text import convert_markdown, measure, truncate
from domain.core.play.offers import Input, InputOption
from domain.services.queries.games import load_game_and_recap
from domain.services.story.chapters import find_part
from domain.services.story.journal import write_journal
from schemas.requests.journal import JournalQuery
from schemas.requests.json_parsing import validate_as

_PAGE_LENGTH = 4000
"""The most text that goes in one embed."""
_MAX_LENGTH_OF_ALL_EMBEDS = 6000
_JOURNAL_TAIL_LENGTH = 10 * _PAGE_LENGTH
"""Only this much of the end of a journal is converted in order to fill its last page."""
_MIN_BLOCK_LENGTH = 200
_BLOCK_SEPARATOR = "\n\n"


async def _show_recap(context: ChatContext) -> Reply:
    _, recap = await load_game_and_recap(context.services, context.game.id, context.caller)
    text = truncate(convert_markdown(recap), _MAX_LENGTH_OF_ALL_EMBEDS)
    embeds = [_build_page_embed(context, page) for page in _split_into_pages(text)]
    return build_message("Where things stand.", private=True, embeds=embeds)


def _split_into_pages(text: str) -> list[str]:
    """Splits a text between lines into pages, none of which is blank."""
    pages = [""]
    for line in text.splitlines(keepends=True):
        if measure(pages[-1] + line) > _PAGE_LENGTH:
            pages.append("")
        pages[-1] += line
    return [page for page in pages if page.strip()]


async def _send_journal(context: ChatContext) -> Reply:
    """Shows the last page of the journal or of a part, and attaches all of it as a file, compressed if need be."""
    query = validate_as(JournalQuery, context.interaction.read_options())
    part = await find_part(context.services, context.game, query.build_part_request())
    journal = await write_journal(context.services, context.game, query.style, part)
    size_limit = context.interaction.attachment_size_limit
    filename = "journal.md"
    content = journal.encode()
    media_type = "text/markdown"
    if len(content) > size_limit:
        filename = "journal.md.gz"
        content = await asyncio.to_thread(gzip.compress, content)
        media_type = "application/gzip"

    embeds = [_build_page_embed(context, _extract_last_page(journal))]
    if len(content) > size_limit:
        return build_message("The journal is too long to attach. `token` opens all of it.", private=True, embeds=embeds)
    reply = build_message("The journal, and its latest pages.", private=True, embeds=embeds)
    reply[FILE_KEY] = (filename, content, media_type)
    return reply


def _extract_last_page(journal: str) -> str:
    """Fills a page with the journal's paragraphs, working back from the last."""
    blocks = convert_markdown(journal[-_JOURNAL_TAIL_LENGTH:]).split(_BLOCK_SEPARATOR)
    page = truncate(blocks.pop(), _PAGE_LENGTH)
    for block in reversed(blocks):
        room = _PAGE_LENGTH - measure(page) - len(_BLOCK_SEPARATOR)
        if room <= _MIN_BLOCK_LENGTH:
            break
        page = truncate(block, room) + _BLOCK_SEPARATOR + page
    return page


def _build_page_embed(context: ChatContext, page: str) -> JsonObject:
    return {"description": truncate(page, _PAGE_LENGTH), "color": context.chat.colour}


RECAP = Subcommand(name="recap", description="Where was I?", run=_show_recap, is_private=True)
_STYLES = (InputOption(value="story", label="Only the story"), InputOption(value="full", label="With the dice"))
JOURNAL = Subcommand(
    name="journal",
    description="Get the story so far, or a part of it, as a file",
    run=_send_journal,
    options=[
        define_option(Input(name="style", label="With the dice by default", type="choice", options=_STYLES)),
        define_option(Input(name="chapter", label="Only this chapter, counted from 1", type="integer", min=0)),
        define_option(Input(name="evening", label="Only the latest evening", type="boolean")),
    ],
    is_private=True,
)
