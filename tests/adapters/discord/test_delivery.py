import asyncio
import json
import time

import pytest

from api.discord.chat import load_chats
from api.discord.deferring import choose_deferral
from api.discord.wire.interaction import Interaction
from api.discord.wire.replies import build_deferred_message, build_message
from api.discord.wire.webhook import deliver_reply
from api.games import GAMES
from tests.adapters.discord.chat import is_private, sign
from tests.adapters.discord.playing import blades, click_and_submit, declare, slow_database


def build_original_path(chat):
    return f"/webhooks/7/{chat.token}/messages/@original"


def test_a_slow_play_is_deferred_and_finished_by_an_edit(bot_server, discord, chat):
    chat.slash("start")
    discord.failures.append(404)
    with slow_database(bot_server):
        assert chat.slash("ask") == {"type": 5, "data": {}}
    call = discord.next_call()
    assert (call.method, call.path) == ("PATCH", build_original_path(chat))
    assert call.data == chat.redeliver()["data"]


@pytest.mark.parametrize(
    ("failures", "statuses"),
    [([404] * 5, [404, 404]), ([404], [404, 200]), ([500, 429], [500, 429, 200]), ([400], [400])],
)
def test_a_404_is_tried_once_more_and_a_busy_discord_more_often(
    stand_in, discord, interaction_token, failures, statuses
):
    discord.failures += failures
    interaction = Interaction(type=2, application_id="7", token=interaction_token)
    asyncio.run(deliver_reply(stand_in.url, interaction, build_deferred_message(private=False), build_message("Done.")))
    assert discord.statuses == statuses


def test_a_slow_erasure_replaces_its_question_and_its_buttons(bot_server, discord, chat):
    chat.slash("start")
    chat.slash("note", text="My address")
    question = chat.click(chat.slash("erase"), "My address")
    with slow_database(bot_server):
        assert chat.click(question, "Yes") == {"type": 6}
    call = discord.next_call()
    assert (call.method, call.path, call.data["components"]) == ("PATCH", build_original_path(chat), [])


def test_a_slow_refusal_leaves_the_clicked_message_as_it_is(stand_in, discord, interaction_token):
    interaction = Interaction(type=3, application_id="7", token=interaction_token)
    asyncio.run(deliver_reply(stand_in.url, interaction, {"type": 6}, build_message("No.", private=True)))
    call = discord.next_call()
    assert (call.method, call.data["flags"], discord.statuses) == ("POST", 64, [200])


def test_every_control_is_deferred_to_where_its_reply_goes(chat, vey):
    def check(person, reply):
        deferral = choose_deferral(load_chats(GAMES), Interaction.model_validate(person.last_interaction))
        if reply["type"] == 7:
            assert deferral == {"type": 6}
        else:
            assert (deferral["type"], is_private(deferral)) == (5, is_private(reply))
        return reply

    check(vey, declare(vey))
    menu = check(chat, chat.click(check(chat, blades(chat, "act")), "more: Judge"))
    check(chat, click_and_submit(chat, menu, "Potency", potency=True))
    question = check(vey, vey.click(check(vey, blades(vey, "erase")), "Everything"))
    for answer in ("No", "Yes"):
        check(vey, vey.click(question, answer))
    question = blades(chat, "start")
    for answer in ("No", "Yes"):
        check(chat, chat.click(question, answer))


def test_a_slow_refusal_stays_private(bot_server, discord, chat):
    chat.slash("start")
    with slow_database(bot_server):
        assert not is_private(chat.slash("move", move="face-to-face"))
    filler, refusal, removal = (discord.next_call() for _ in range(3))
    assert (filler.method, refusal.method, removal.method) == ("PATCH", "POST", "DELETE")
    assert "crisis" not in filler.data["content"]
    assert "crisis" in refusal.data["content"]
    assert refusal.data["flags"] == 64


def test_a_slow_token_is_deferred_privately(bot_server, discord, chat):
    chat.slash("start")
    with slow_database(bot_server):
        assert chat.slash("token") == {"type": 5, "data": {"flags": 64}}
    assert "dd_" in discord.next_call().data["content"]


def test_the_journal_comes_whole_as_a_file(discord, chat):
    chat.slash("start")
    for letter in "abc":
        chat.slash("note", text=letter * 4000)
    assert is_private(chat.slash("journal"))
    call = discord.next_call()
    assert call.data["attachments"] == [{"id": 0, "filename": "journal.md"}]
    assert all(letter * 4000 in call.file.decode() for letter in "abc")


def test_a_stale_timestamp_is_refused(bot, chat):
    chat.slash("start")
    body = json.dumps(chat.last_interaction).encode()
    assert bot.post("/discord/interactions", content=body, headers=sign(body, time.time() - 600)).status_code == 401


def test_bad_signatures_are_never_limited(bot):
    assert {bot.post("/discord/interactions", content=b"{}").status_code for _ in range(250)} == {401}


def test_a_redelivery_mints_no_other_token(chat):
    chat.slash("start")
    assert chat.slash("token") == chat.redeliver() != chat.slash("token")


def test_the_channel_object_wins_over_channel_id(chat):
    chat.slash("start")
    chat.slash("sheet")
    chat.last_interaction["channel_id"] = "1"
    assert not is_private(chat.redeliver())
    del chat.last_interaction["channel"]
    assert is_private(chat.redeliver())
    chat.last_interaction["channel_id"] = chat.channel
    assert not is_private(chat.redeliver())


def test_a_link_survives_escaping(chat):
    chat.slash("start")
    content = chat.slash("note", text="_a_ https://example.com/a_b~c [d](https://example.com/e_f)")["data"]["content"]
    assert content.endswith(r"\_a\_ https://example.com/a_b~c \[d](https://example.com/e_f)")


def test_cards_the_recap_and_redo(chat):
    chat.slash("start")
    assert "Pell" in chat.slash("card", name="Pell")["data"]["content"]
    assert is_private(chat.slash("card", name="Mole", secret=True))
    assert is_private(chat.redeliver())
    recap = chat.slash("recap")
    assert is_private(recap)
    assert "Pell" in str(recap)
    chat.slash("ask")
    chat.slash("undo")
    assert not is_private(chat.slash("redo"))
