"""Checks the commands, and a wide range of real replies, against the JSON Schemas that Discord publishes."""

import json

import pytest
from jsonschema import Draft202012Validator

from api.discord.definitions import define_commands
from api.games import GAMES
from tests.adapters.discord.chat import AUTOCOMPLETE, CLICK, PING, find_controls
from tests.adapters.discord.playing import (
    blades,
    click_and_submit,
    declare,
    play_to_the_end,
    play_whatever_is_offered,
    roll,
    slow_database,
)
from tests.support.server import ROOT

pytestmark = pytest.mark.outside


def load_schema(name):
    path = ROOT.parent / "shared/specs" / name
    if not path.exists():
        pytest.skip(f"Discord's own schema is not part of this project. Put it at ../shared/specs/{name}")
    return Draft202012Validator(json.loads(path.read_text()))


@pytest.fixture(scope="module")
def check_replies():
    """Checks that the replies fit the schema, and that they are of just the given types."""
    schema = load_schema("discord-reply.schema.json")

    def check(replies, types):
        assert {reply["type"] for reply in replies} == types
        for distinct in {json.dumps(reply) for reply in replies}:
            schema.validate(json.loads(distinct))

    return check


def test_the_commands():
    load_schema("discord-commands.schema.json").validate(define_commands(GAMES))


def test_a_whole_session(check_replies, chat):
    play_to_the_end(chat, 2)
    for subcommand in ("sheet", "recap", "token", "undo", "redo"):
        chat.slash(subcommand)
    chat.slash("oracle", interaction_type=AUTOCOMPLETE, oracle="loc")
    chat.click(chat.slash("start"), "No")
    chat.send(PING, {})
    check_replies(chat.replies, {1, 4, 7, 8, 9})


def test_a_campaign(check_replies, chat, vey):
    declare(vey)
    menu = click_and_submit(chat, chat.click(blades(chat, "act"), "more: Judge"), "Potency", potency=True)
    judged = click_and_submit(chat, menu, "Continue", position="risky", effect="great")
    click_and_submit(vey, judged, "Roll")
    play_whatever_is_offered(chat, vey, 40)
    blades(chat, "note", text="The well is poisoned", to=vey.user)
    blades(chat, "card", name="Mole", secret=True)
    blades(vey, "fortune", dice=2)
    roll(vey, expression="2d6+1")
    for subcommand in ("table", "recap", "token", "undo"):
        blades(chat, subcommand)
    vey.click(vey.click(blades(vey, "erase"), "Everything"), "Yes")
    chat.click(blades(chat, "start"), "Yes")
    check_replies(chat.replies, {4, 7, 9})


def test_every_form_at_a_crowded_table(check_replies, chat, vey):
    for number in range(30):
        blades(vey, "join", name=f"{number} {'*' * 150}")
    declare(vey)
    blades(chat, "table")
    pages = [blades(chat, "act")]
    while "More…" in find_controls(pages[-1]):
        pages.append(chat.click(pages[-1], "More…"))
    for page in pages:
        for click in find_controls(page).values():
            chat.send(CLICK, click)
    check_replies(chat.replies, {4, 9})


def test_deferrals_and_what_finishes_them(check_replies, bot_server, discord, chat):
    chat.slash("start")
    question = chat.click(chat.slash("erase"), "Everything")
    with slow_database(bot_server):
        chat.slash("move", move="face-to-face")
    calls = [discord.next_call() for _ in range(3)]
    with slow_database(bot_server):
        chat.click(question, "Yes")
    calls.append(discord.next_call())
    chat.slash("journal")
    calls.append(discord.next_call())
    check_replies(chat.replies, {4, 5, 6, 7})

    # The schema has no shape for a call to a webhook, whose body is that of a message but for a file's placeholder.
    check_replies([{"type": 4, "data": call.message} for call in calls if call.data], {4})
