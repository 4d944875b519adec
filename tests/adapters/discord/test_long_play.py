"""Tests pins, sequels, parts of the journal and whose turn it is, as they are in a chat."""

from tests.adapters.discord.chat import is_private
from tests.adapters.discord.playing import blades, click_and_submit, declare, open_session


def test_a_sequel_takes_the_channel_with_its_pins_and_the_first_game_is_kept(chat):
    chat.slash("start")
    chat.slash("card", name="Pell", pinned=True)
    chat.slash("card", name="Gull")
    chat.slash("pin", card=2)
    chat.slash("pin", card=1, pinned=False)
    first = open_session(chat)
    started = chat.click(chat.slash("sequel"), "Yes")
    assert "Her last case" in started["data"]["content"]
    assert chat.redeliver() == started
    sequel = open_session(chat)
    assert sequel.state["continues"] == first.id
    assert [card["name"] for card in sequel.read("/dossier", pinned=True)["items"]] == ["Gull"]
    assert open_session(chat, game=first.id).id == first.id


def test_a_sequel_that_is_refused_leaves_the_game_in_its_channel(chat):
    assert "no game" in chat.slash("sequel")["data"]["content"]
    chat.slash("start", prologue="guided")
    assert "Finish the prologue" in chat.slash("sequel")["data"]["content"]
    assert not is_private(chat.slash("sheet"))


def test_the_journal_can_be_one_chapter(chat, discord):
    chat.slash("start")
    chat.slash("note", text="Before")
    chat.slash("note", text="The docks", chapter=True)
    chat.slash("journal", style="story", chapter=1)
    page = discord.next_call().data["embeds"][0]["description"]
    assert ("The docks" in page, "Before" in page) == (True, False)
    assert "no chapter 2" in chat.slash("journal", chapter=2)["data"]["content"]


def test_the_table_names_whoever_it_is_waiting_for(chat, vey):
    assert blades(chat, "table")["data"]["content"] == "The table."
    declared = declare(vey)
    assert blades(chat, "table")["data"]["content"] == f"The table. It is waiting for <@{chat.user}>."
    click_and_submit(chat, declared, "Judge", position="risky", effect="standard")
    assert blades(chat, "table")["data"]["content"] == f"The table. It is waiting for <@{vey.user}>."
