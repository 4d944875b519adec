"""Every MCP request and every Discord subcommand, ready to be timed, in the form that `http_operations` describes."""

from functools import partial
from urllib.parse import parse_qsl

from benchmarks.http_operations import BOTH, SHORT_WAY_QUERIES, list_actions
from benchmarks.rig import KEY
from benchmarks.short_way import MCP
from benchmarks.sized_games import CARD, COMMANDS, SPARE_CARD
from tests.adapters.discord.chat import AUTOCOMPLETE, COMMAND, Chat, build_options, find_controls
from tests.support.games import bearer

SUBCOMMANDS = {
    BOTH: [
        ("start", {}),
        ("note", {"text": "The rain let up."}),
        ("card", SPARE_CARD),
        ("pin", {"card": CARD}),
        ("undo", {}),
        ("recap", {}),
        ("journal", {}),
        ("journal", {"style": "story", "chapter": 2}),
        ("erase", {}),
    ],
    ("session",): [
        ("sequel", {}),
        ("sheet", {}),
        ("move", {"move": "face-danger"}),
        ("ask", {"question": "Is the door locked?"}),
        ("oracle", {"oracle": "omens-1"}),
        ("redo", {}),
    ],
    ("campaign",): [
        ("roll", {"dice": 2}),
        ("resist", {"dice": 2}),
        ("fortune", {"dice": 2}),
        ("join", {"name": "Ilse", "playbook": "soldier"}),
        ("seat", {"user": "42"}),
        ("table", {}),
        ("act", {}),
    ],
}
DEFERRED = 5
"""Discord's number for a reply which says that the real one will follow."""


def list_mcp_operations():
    for method in ("tools/list", "prompts/list", "resources/list", "resources/templates/list"):
        yield method, (), partial(_prepare_mcp, method, {})
    yield "prompts/get", (), partial(_prepare_mcp, "prompts/get", {"name": "devils-dice"})
    yield (
        "new_game",
        (),
        partial(_prepare_mcp, "tools/call", {"name": "new_game", "arguments": {"game": "devils-dice"}}),
    )
    yield "list_games", (), partial(_prepare_mcp, "tools/call", {"name": "list_games", "arguments": {}})
    yield "look", BOTH, partial(_prepare_tool, "look", {})
    for query in SHORT_WAY_QUERIES:
        arguments = {name: int(value) if value.isdigit() else value for name, value in parse_qsl(query)}
        yield f"search {query}".strip(), BOTH, partial(_prepare_tool, "search", arguments)
    for nouns, action, inputs in list_actions():
        yield f"explain {action}", nouns, partial(_prepare_tool, "explain", {"action": action})
        yield f"act {action}", nouns, partial(_prepare_tool, "act", {"action": action, "inputs": inputs})
    for query in ("", "?style=story&chapter=2"):
        yield f"journal{query}", BOTH, partial(_prepare_journal, query)


def _call_mcp(client, secret, method, params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    answer = client.post("/mcp", json=message, headers=MCP | bearer(secret)).json()
    assert "result" in answer, answer
    assert not answer["result"].get("isError"), answer


def _prepare_mcp(method, params, client):
    return partial(_call_mcp, client, KEY, method, params)


def _prepare_tool(name, arguments, sized):
    game = sized.game
    params = {"name": name, "arguments": {"id": game.id, **arguments}}
    return partial(_call_mcp, game.client, game.token, "tools/call", params)


def _prepare_journal(query, sized):
    game = sized.game
    params = {"uri": f"devils-dice://games/{game.id}/journal{query}"}
    return partial(_call_mcp, game.client, game.token, "resources/read", params)


def list_discord_operations(stand_in):
    for nouns, subcommands in SUBCOMMANDS.items():
        for name, options in subcommands:
            label = " ".join([name, *(option for option in options if name == "journal")])
            yield label, nouns, partial(_prepare_subcommand, stand_in, name, options)
    yield "token", BOTH, _prepare_token
    yield "/roll", BOTH, _prepare_any_dice
    yield "suggestions for oracle", ("session",), _prepare_suggestions
    yield "a button", BOTH, _prepare_click


def _prepare_subcommand(stand_in, name, options, sized):
    chat = sized.chat
    if name in ("undo", "redo"):
        _prepare_any_dice(sized)()
    if name == "redo":
        sized.game.do("/undo")
    if name == "join":
        chat = Chat(chat.client, [], channel=chat.channel)

    def type_it():
        if chat.slash(name, COMMANDS[sized.game.noun], **options)["type"] == DEFERRED:
            stand_in.webhooks[chat.token].next_call()

    return type_it


def _prepare_token(sized):
    # A new token takes the place of the one that the game was being reached with.
    return sized.open_over_http


def _prepare_any_dice(sized):
    return partial(sized.chat.send, COMMAND, {"name": "roll", "options": build_options({"expression": "2d6"})})


def _prepare_suggestions(sized):
    return partial(sized.chat.slash, "oracle", interaction_type=AUTOCOMPLETE, oracle="om")


def _prepare_click(sized):
    noun = sized.game.noun
    reply = sized.chat.slash("sheet" if noun == "session" else "act", COMMANDS[noun])
    label = "Face Danger" if noun == "session" else next(iter(find_controls(reply)))
    return partial(sized.chat.click, reply, label)
