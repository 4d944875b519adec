"""Tests `devils-dice discord register` against a mock on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from api.discord import register as registering
from api.discord.definitions import define_commands
from api.games import GAMES
from tests.support.server import run_cli


@pytest.fixture
def mock():
    class Handler(BaseHTTPRequestHandler):
        def do_PUT(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append((self.path, self.headers, body))
            if not server.answers:
                server.answers.append((200, {}, "[]"))
            status, headers, answer = server.answers.pop(0)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.answers = []
        server.url = f"http://127.0.0.1:{server.server_port}/v10"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def list_option_names(definition):
    return [option["name"] for option in definition["options"]]


def register(mock, *more):
    return run_cli(
        "discord", "register", "--api-url", mock.url, "--application-id", "7", *more, discord_bot_token="hush"
    )


@pytest.mark.parametrize(("more", "path"), [((), "/commands"), (("--guild-id", "9"), "/guilds/9/commands")])
def test_it_uploads_both_commands(mock, more, path):
    assert register(mock, *more).stdout == "Registered /devils-dice, /blades and /roll.\n"
    ((sent_to, headers, body),) = mock.requests
    assert (sent_to, headers["Authorization"]) == (f"/v10/applications/7{path}", "Bot hush")
    assert headers["User-Agent"].startswith("DiscordBot (https://")
    story = ["note", "card", "pin", "undo", "recap", "journal", "erase"]
    assert {command["name"]: list_option_names(command) for command in body} == {
        "devils-dice": ["start", "sequel", "sheet", "move", "ask", "oracle", *story, "redo", "token"],
        "blades": ["roll", "resist", "fortune", "start", "join", "seat", "table", "act", *story, "token"],
        "roll": ["expression", "note", "secret"],
    }


def test_an_empty_guild_id_replaces_nothing(mock):
    done = register(mock, "--guild-id", "")
    assert (done.returncode, mock.requests) == (2, [])
    assert "--guild-id is empty" in done.stderr


def test_it_waits_as_long_as_a_429_says(mock, monkeypatch):
    waits = []
    monkeypatch.setattr(registering.time, "sleep", waits.append)
    mock.answers += [(429, {"Retry-After": "9"}, '{"retry_after": 1.5}'), (429, {"Retry-After": "3"}, "slow down")]
    registering.register(GAMES, mock.url, "7", "hush", None)
    assert (waits, len(mock.requests)) == ([1.5, 3], 3)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([(401, {}, "Unauthorized")], "Check the bot token"),
        ([(429, {}, '{"retry_after": 0}')] * 5, "limiting"),
        ([(429, {}, '{"retry_after": 3600}')], "3600 seconds"),
    ],
)
def test_it_gives_up_with_the_cause(mock, answers, cause):
    mock.answers += answers
    done = register(mock)
    assert (done.returncode, len(mock.requests)) == (2, len(answers))
    assert cause in done.stderr
    assert "hush" not in done.stderr + done.stdout


def count_characters(definition):
    """Checks the limits that the schema misses, and returns how much of a command's 8,000 characters this uses."""
    options = definition.get("options", [])
    choices = definition.get("choices", [])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", definition["name"])
    assert 1 <= len(definition["description"]) <= 100
    assert len({option["name"] for option in options}) == len(options)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    assert not (choices and definition.get("autocomplete"))
    count = len(definition["name"]) + len(definition["description"])
    count += sum(len(choice["name"]) + len(choice["value"]) for choice in choices)
    count += sum(count_characters(option) for option in options)
    return count


def test_the_commands_keep_the_limits_that_the_schema_misses():
    assert max(map(count_characters, define_commands(GAMES))) <= 8000
