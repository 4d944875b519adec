"""What Codex, Gemini CLI and opencode each need of the server, checked with the SDK's client."""

import random
import subprocess
import sys

import pytest

from tests.adapters.short.host import over_http, over_stdio
from tests.http.kinds import BOT, unique
from tests.rules.devils_dice.table import Session
from tests.support.games import problem
from tests.support.server import DEVILS_DICE, ROOT, Server, environment
from tests.support.short import ShortGame
from tests.support.squad import Squad

pytestmark = pytest.mark.anyio


def sit_at(host, game):
    host.game = {"id": game.id, "token": game.token}


async def test_every_tool_has_a_title_and_none_is_destructive(connect):
    async with connect() as host:
        tools = (await host.client.list_tools()).tools
    assert len({tool.title for tool in tools if tool.title}) == 6
    assert [tool.annotations.destructive_hint for tool in tools] == [False] * 6


async def test_tools_are_listed_without_a_database_and_play_begins_once_there_is_one(tmp_path):
    obstacle = tmp_path / "folder"
    obstacle.write_text("This is a file.")
    async with over_stdio(f"sqlite:///{obstacle / 'games.db'}") as host:
        assert len((await host.client.list_tools()).tools) == 6
        assert (await host.client.list_resources()).resources
        assert await host.refusal("new_game", game="devils-dice") == "not-set-up"
        assert f"Cannot open the database at {obstacle}" in host.text.replace("sqlite:///", "")
        obstacle.unlink()
        await host.call("new_game", game="devils-dice")


def test_the_command_says_why_it_has_no_database_and_fails(tmp_path):
    (tmp_path / "games.db").write_text("Not a database. " * 100)
    env = environment(database_url=f"sqlite:///{tmp_path / 'games.db'}")
    done = subprocess.run([DEVILS_DICE, "mcp"], env=env, input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Cannot open the database at")
    assert len(done.stderr.splitlines()) == 1


def test_what_lists_the_tools_imports_no_storage():
    program = "import sys, api.cli.mcp_command, api.wiring, api.mcp.stdio; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"api.storage", "sqlalchemy", "alembic", "fastapi"} & set(done.stdout.split())


async def test_the_first_line_of_the_instructions_has_a_players_words(server):
    async with over_http(server) as host:
        first_line = host.client.instructions.splitlines()[0]
    for words in ("Play", "tabletop", "role-playing", "Devil's Dice", "Band of Blades", "roll dice"):
        assert words in first_line


async def test_there_is_a_resource_to_read_before_there_is_a_game(server, tmp_path):
    for connection in (over_http(server), over_stdio(f"sqlite:///{tmp_path / 'games.db'}")):
        async with connection as host:
            (guide,) = (await host.client.list_resources()).resources
            assert "`new_game`" in (await host.client.read_resource(guide.uri)).contents[0].text


async def test_text_and_data_both_hold_warnings_and_advice(connect):
    async with connect() as host:
        await host.call("new_game", game="band-of-blades")
        await host.call("act", action="add-character", inputs={"name": "Vey"})
        turn = await host.call("act", action="inflict", inputs={"character": "Vey", "harm": 4})
        assert "kill Vey" in turn["next"][0]["warning"]
        assert "kill Vey" in host.text
        explained = await host.call("explain", action="suffer:1")
        assert "kill Vey" in explained["warning"]
        assert f"WARNING: {explained['warning']}" in host.text
        await host.call("act", action="add-card", inputs={"kind": "clue", "name": "The mole", "secret": True})
        turn = await host.call("act", action="note", inputs={"text": "It is Osk."}, about=[1])
        assert "is secret" in turn["advice"]
        assert turn["advice"] in host.text


async def test_refusals_in_a_game_speak_of_tools_and_arguments(connect):
    async with connect() as host:
        await host.call("new_game", game="devils-dice")
        await host.call("act", action="note", inputs={"text": "Rain."})
        words = {"text": "More rain."}
        for code, arguments, hint in [
            ("stale-version", {"inputs": words, "version": 1}, "`version`"),
            ("unknown-card", {"inputs": words, "about": [9]}, "`search`"),
            ("unknown-passage", {"inputs": words | {"follows": 99}}, "`search`"),
            ("invalid-request", {"inputs": '{"text": '}, "“inputs”"),
        ]:
            assert await host.refusal("act", action="note", **arguments) == code
            assert hint in host.text


async def test_a_server_without_keys_does_not_say_that_a_credential_would_list_games(server):
    async with over_http(server) as host:
        await host.call("new_game", game="devils-dice")
        for credential in ({}, {"token": host.game["token"]}, {"token": "unknown"}):
            await host.refusal("list_games", **credential)
            assert "has no API keys" in host.text
            assert "token" not in host.text
        await host.refusal("new_game", game="devils-dice", token="unknown")
        assert "leave `token` out" in host.text
        await host.refusal("look", token="")
        assert "as `token`" in host.text


async def test_a_key_is_told_which_game_has_its_external_id_and_how_to_turn_the_page(tmp_path):
    with Server(tmp_path, api_keys=f"bot:{BOT}") as server:
        async with over_http(server, BOT) as host:
            name = unique()
            first = await host.call("new_game", game="devils-dice", external_id=name)
            assert await host.refusal("new_game", game="devils-dice", external_id=name) == "external-id-taken"
            assert first["id"] in host.text
            second = await host.call("new_game", game="devils-dice")
            cursor = (await host.call("list_games", limit=1))["next_cursor"]
            assert f"cursor={cursor}" in host.text
            assert [each["id"] for each in (await host.call("list_games", cursor=cursor))["items"]] == [second["id"]]


async def test_a_roll_that_could_kill_has_stakes_and_a_warning(server, api):
    squad = Squad.muster(api)
    squad.move("declare", character=1, action="skirmish", goal="Hold the gate")
    async with over_http(server) as host:
        sit_at(host, squad)

        async def judge(**terms):
            squad.move("judge", attempt=1, **terms)
            (listed,) = [each for each in (await host.call("look"))["next"] if each["id"] == "roll:1"]
            return listed, await host.call("explain", action="roll:1")

        listed, explained = await judge(position="risky")
        assert ("warning" in listed, explained["stakes"]["death"]) == (False, 0)

        # A desperate roll against a greater threat deals level 4 harm, and two dice miss a 6 in 25 throws of 36.
        listed, explained = await judge(position="desperate", against={"threat": 3})
        assert "could kill Vey" in listed["warning"]
        assert explained["stakes"] == pytest.approx({"harm": 25 / 36, "death": 25 / 36, "lost": 0})
        assert "death 69%" in host.text


async def test_a_teams_stakes_are_those_of_its_preview(server, api):
    squad = Squad.muster(api)
    squad.move("declare", character=1, action="skirmish", goal="Hold the gate")
    squad.move("join", attempt=1, character=2)
    squad.move("judge", attempt=1, position="desperate", against={"threat": 3}, clock=1)
    async with over_http(server) as host:
        sit_at(host, squad)
        explained = await host.call("explain", action="roll:1")
    assert explained["stakes"] == squad.send("POST", "/attempts/1/preview", {}).json()["stakes"]


async def test_the_answer_to_a_roll_has_the_roll(connect):
    async with connect() as host:
        await host.call("new_game", game="band-of-blades", strict=False)
        roll = (await host.call("act", action="fortune-roll", inputs={"pool": 2}, dice={"d6": [2, 5]}))["roll"]
        assert (roll["faces"], roll["kept"], roll["outcome"]) == ([2, 5], 5, "mixed")
        assert "roll" not in await host.call("act", action="add-character", inputs={"name": "Vey"})


@pytest.mark.parametrize("strict", [True, False])
async def test_an_ended_game_advises_undo_only_where_it_is_allowed(server, api, strict):
    game = ShortGame.start(api, strict=strict)
    rng = random.Random(1)
    async with over_http(server) as host:
        sit_at(host, game)
        turn = await host.call("look")
        while "next" in turn:
            ids = [each["id"] for each in turn["next"]]
            turn = await host.play("ending" if "ending" in ids else ids[0], rng)
        for action in ("oracle", "dice", "ask-the-devil:yes-no"):
            await host.refusal("act", action=action)
            assert ("undo" in host.text.lower()) is not strict
    for path, body in [("/oracles/action", {}), ("/rolls", {"expression": "d6"})]:
        detail = problem(game.full.send("POST", path, body), 409, "wrong-phase")["detail"]
        assert ("undo the last move" in detail) is not strict
    assert "undo" not in problem(game.full.send("POST", "/moves/reflect", {}), 409, "wrong-phase")["detail"]


async def test_a_player_is_not_advised_to_make_a_card_public(server, api):
    master = Squad.muster(api)
    player = master.invite("player", characters=[1])
    whisper = master.do("/notes", text="Osk is the mole.", secret=True, to=[player.state["you"]["id"]])
    async with over_http(server) as host:
        sit_at(host, player)
        turn = await host.call("act", action="note", inputs={"text": "I knew it.", "follows": whisper["seq"]})
    assert "is secret" in turn["advice"]
    assert "edit-card" not in turn["advice"]


async def test_the_text_of_a_note_or_a_card_gives_only_what_changed(connect):
    async with connect() as host:
        await host.call("new_game", game="devils-dice")
        card = await host.call("act", action="add-card", inputs={"kind": "clue", "name": "A key"})
        assert "New id: 1" in host.text
        assert "edit-card" in host.text
        assert card["sheet"] not in host.text
        note = await host.call("act", action="note", inputs={"text": "Rain."})
        assert "version 3" in host.text
        assert not any(part in host.text for part in (note["sheet"], "face-danger", "edit-card"))
        assert note["next"] == card["next"]
        play = await host.call("act", action="face-danger")
        assert play["sheet"] in host.text


async def test_a_long_journal_is_its_last_hundred_thousand_characters(server, api):
    game = Session.create(api)
    for number in range(12):
        game.do("/notes", text=f"Page {number}. {'word ' * 1900}End of page {number}.")
    async with over_http(server) as host:
        journal = await host.client.read_resource(f"devils-dice://games/{game.id}/journal?token={game.token}")
    text = journal.contents[0].text
    assert len(text) == 100_000
    assert "The beginning is left out" in text
    assert "End of page 11." in text
    assert "Page 0." not in text
