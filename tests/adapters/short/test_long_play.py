"""Tests what a model needs in order to play for months."""

import mcp
import pytest

from tests.adapters.short.host import over_http
from tests.http.kinds import BOT
from tests.support.games import problem
from tests.support.short import ShortGame

pytestmark = pytest.mark.anyio


def test_a_search_without_words_lists_the_cards_ten_at_a_time(api):
    game = ShortGame.start(api)
    for number in range(1, 22):
        game.act("add-card", {"kind": "person", "name": f"Bartender {number}"})
    game.act("add-card", {"kind": "thread", "name": "The plot", "pinned": True, "secret": True})
    game.act("edit-card", {"card": 1, "status": "closed"})

    def list_ids(seat, **query):
        page = seat.read("/search", **query)
        return [card["id"] for card in page["cards"]], page["next_cursor"]

    assert list_ids(game) == (list(range(22, 12, -1)), 13)
    assert list_ids(game, cursor=3) == ([2, 1], None)
    assert list_ids(game, kind="person", status="open", cursor=12) == (list(range(11, 1, -1)), None)
    assert list_ids(game, q="bartender") == (list(range(21, 11, -1)), 12)
    assert game.read("/search", kind="thread")["cards"][0]["pinned"]
    assert list_ids(ShortGame.of(game.full.invite("player")), kind="thread") == ([], None)
    for query in ({"cursor": "soon"}, {"kind": "dog"}, {"card": 1, "kind": "person"}):
        problem(game.send("GET", "/search", params=query), 422)


async def test_a_model_is_told_of_more_cards_of_guesses_and_of_a_shorter_word(connect):
    async with connect() as host:
        await host.call("new_game", game="devils-dice")
        for name in ("Mr. Pell", "Mrs. Pell", *"ABCDEFGHI"):
            await host.call("act", action="add-card", inputs={"kind": "person", "name": name})
        await host.call("search")
        assert "send cursor=2" in host.text
        assert [card["name"] for card in (await host.call("search", cursor=2))["cards"]] == ["Mr. Pell"]
        assert [entry.get("guess") for entry in (await host.call("search", card=2))["entries"]] == [None, True]
        assert "(a guess from the name)" in host.text
        await host.call("search", q="the Pellinores")
        assert "shorter part of the word, such as “Pelli”" in host.text


async def test_a_model_starts_a_sequel_and_reads_one_chapter(connect):
    async with connect() as host:
        await host.call("new_game", game="devils-dice")
        await host.call("act", action="add-card", inputs={"kind": "thread", "name": "The plot", "pinned": True})
        first = dict(host.game)
        credential = {"token": first["token"]} if "token" in first else {}
        await host.refusal("new_game", continues="0" * 24, **credential)
        await host.call("new_game", continues=first["id"], **credential)
        assert "The plot" in (await host.call("look"))["recap"]

        for inputs in ({"text": "Before."}, {"text": "One", "chapter": True}, {"text": "Inside."}):
            await host.call("act", action="note", inputs=inputs)
        uri = f"devils-dice://games/{host.game['id']}/journal?token={host.game.get('token', '')}&style=story"
        for part in ("chapter=1", "after=2&before=5"):
            text = (await host.client.read_resource(f"{uri}&{part}")).contents[0].text
            assert ("Inside." in text, "Before." in text) == (True, False)
        for part in ("chapter=2", "after=soon"):
            with pytest.raises(mcp.MCPError, match=r"no chapter 2|after"):
                await host.client.read_resource(f"{uri}&{part}")


async def test_a_hosts_key_starts_the_sequel_even_if_the_model_also_sends_its_token(twin):
    async with over_http(twin, BOT) as host:
        await host.call("new_game", game="devils-dice")
        first = dict(host.game)
        await host.call("new_game", continues=first["id"], token=first["token"])
    async with over_http(twin) as host:
        assert await host.refusal("new_game", continues=first["id"], token=first["token"]) == "forbidden"
