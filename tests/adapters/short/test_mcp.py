"""The SDK's own client, over both transports."""

import json
import random

import mcp
import pytest

from tests.adapters.short.host import over_http, over_stdio
from tests.http.kinds import BOT
from tests.support.games import Game, bearer
from tests.support.server import Server, run_cli

pytestmark = pytest.mark.anyio
CALL = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/call",
    "params": {"name": "new_game", "arguments": {"game": "devils-dice"}},
}
ACCEPT = {"Accept": "application/json, text/event-stream"}


async def test_whole_games_of_both_kinds(connect):
    rng = random.Random(2)
    async with connect() as host:
        turn = await host.call("new_game", game="devils-dice")
        for number in range(200):
            if "next" not in turn:
                break
            ids = [each["id"] for each in turn["next"]]
            turn = await host.play(
                "ending" if number > 15 and "ending" in ids else ids[0 if number > 15 else rng.randrange(len(ids))], rng
            )
        assert "The end." in turn["summary"]

        await host.call("new_game", game="band-of-blades")
        await host.call("act", action="add-character", inputs={"name": "Vey", "actions.shoot": 1})
        turn = await host.call("act", action="inflict", inputs={"character": "Vey", "harm": 4})
        assert "kill Vey" in turn["next"][0]["warning"]
        turn = await host.call("act", action="suffer:1", inputs={"option": "take"}, note="The wall came down.")
        assert turn["next"][0]["id"] == "add-character"
        assert (await host.call("search", q="WALL"))["entries"][0]["seq"] == turn["seq"]
        assert "dead" in (await host.call("look"))["recap"]


async def test_a_strict_game_cannot_be_cheated(connect):
    async with connect() as host:
        for extra in ({"seed": "known"}, {"house_rules": {}}, {"dice": {"d6": [6] * 8}}, {"prologue": "guided"}):
            assert await host.refusal("new_game", game="devils-dice", **extra) == "invalid-request"
        await host.call("new_game", game="devils-dice")
        turn = await host.call("act", action="pay-the-price:obvious", inputs={"outcome": "Rain"})
        assert not {"undo", "redo", "waive", "edit-character"} & set(turn["also"])
        for code, arguments in [
            ("house-rule", {"action": "ask-the-devil:yes-no", "dice": {"d100": [99]}}),
            ("house-rule", {"action": "oracle", "inputs": {"oracle": "action"}, "dice": {"d100": [7]}}),
            *(("house-rule", {"action": action}) for action in ("undo", "redo", "waive", "edit-character")),
            ("invalid-request", {"action": "ask-the-devil:yes-no", "inputs": {"dice": {"d100": [99]}}}),
            ("invalid-request", {"action": "ask-the-devil:yes-no", "inputs": {"dice.d100": [99]}}),
            (
                "invalid-request",
                {"action": "ask-the-devil:yes-no", "inputs": {"method": "conclusion", "answer": "yes"}},
            ),
            ("invalid-request", {"action": "choice:lose-soul", "inputs": {"option": "no-cost"}}),
            ("invalid-request", {"action": "choice:no-cost", "seed": "known"}),
            ("not-listed", {"action": "settings", "inputs": {"house_rules.undo": "players"}}),
            *(("not-listed", {"action": action}) for action in ("reflect", "prologue", "import", "remove-note")),
        ]:
            assert (arguments, await host.refusal("act", **arguments)) == (arguments, code)
        assert (await host.call("look"))["version"] == turn["version"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_host_is_told_of_six_tools_and_two_prompts(server, mode):
    async with over_http(server, mode=mode) as host:
        tools = (await host.client.list_tools()).tools
        assert [tool.name for tool in tools] == ["new_game", "list_games", "look", "explain", "act", "search"]
        assert [tool.name for tool in tools if not tool.annotations.read_only_hint] == ["new_game", "act"]
        assert not any(word in json.dumps(tool.input_schema) for tool in tools for word in ("anyOf", "$ref"))
        assert "Never invent a roll" in host.client.instructions
        for prompt in (await host.client.list_prompts()).prompts:
            assert "invent a roll" in (await host.client.get_prompt(prompt.name)).messages[0].content.text
        with pytest.raises(mcp.MCPError, match="no tool"):
            await host.client.call_tool("roll", {})


async def test_stdio_finds_last_weeks_game_and_its_player_can_read_and_check_it(tmp_path):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    async with over_stdio(url) as host:
        await host.call("new_game", game="devils-dice", title="Last week")
        await host.call("act", action="reflect", note="Ice in the glass.")
    async with over_stdio(url) as again:
        (listed,) = (await again.call("list_games"))["items"]
        assert (listed["title"], host.game) == ("Last week", {"id": listed["id"]})
        await again.call("act", id=listed["id"], action="reveal")
    assert "Ice in the glass." in run_cli("journal", listed["id"], database_url=url).stdout
    (tmp_path / "game.json").write_text(run_cli("export", listed["id"], database_url=url).stdout)
    assert "0 wrong, 0 unchecked" in run_cli("verify", tmp_path / "game.json").stdout
    assert run_cli("journal", "0", database_url=url).returncode == 2


async def test_a_strangers_game_is_not_there(connect, api):
    async with connect() as host:
        await host.call("new_game", game="devils-dice")
        assert await host.refusal("look", id=Game.create(api).id) == "not-found"


async def test_over_http_the_gate_holds_and_a_game_outlasts_a_restart(tmp_path):
    with Server(tmp_path, api_keys=f"bot:{BOT}", rate_limit=12, cors_origins="https://a.example") as server:
        async with over_http(server, BOT) as host:
            await host.call("new_game", game="devils-dice")
        server.stop()
        server.start()
        async with over_http(server) as other:
            assert await other.refusal("new_game", game="devils-dice") == "unauthorized"
            assert await other.refusal("look", id=host.game["id"]) == "unauthorized"
            assert len((await other.call("list_games", token=BOT))["items"]) == 1
            for _ in range(12):
                await other.call("look", **host.game)
            assert await other.refusal("look", **host.game) == "rate-limited"

        def status(**headers):
            return server.client.post("/mcp", json=CALL, headers=ACCEPT | bearer(BOT) | headers).status_code

        assert [
            status(Host="dice.example"),
            status(Origin="https://a.example"),
            status(Origin="https://b.example"),
        ] == [200, 200, 403]
        assert server.client.post("/mcp", content=b" " * 600_000).status_code == 413
        assert server.client.get("/mcp").status_code == 405
