"""A game that is only handed to the application in its list gets all that the shipped games have."""

import json
from dataclasses import dataclass
from typing import Annotated

import pytest
from openapi_spec_validator import validate

from api.app import create_app
from api.discord.definitions import define_commands
from api.games import GAMES
from api.http.dependencies import ANYONE
from api.http.routing import Router
from api.runtime.settings import Settings
from domain.core.game import Rules
from domain.core.play.inputs import Ask
from domain.core.play.moves import DeclarationError, Move
from domain.services.actions import get_all_moves
from domain.services.moves.settings import index_moves
from schemas.game_types import GameType, GameTypes, Prompt
from schemas.shapes import SavedGame
from tests.support.games import Game, bearer, problem
from tests.support.in_process import events_of, running_app
from tests.third_game.tug_of_war import Pull, Rope, TugOfWar

KEY = "third-game-key-0123456789abcdef0123456789"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Runs a server that referees the shipped games and Tug of War."""
    url = f"sqlite:///{tmp_path_factory.mktemp('third-game') / 'games.db'}"
    with running_app(url, GameTypes([*GAMES, TugOfWar()]), api_keys=f"bot:{KEY}") as running:
        yield running


@pytest.fixture
def bout(client):
    return Game.create(client, "bout", KEY, title="The final")


def pull(bout, face):
    return bout.do("/moves/pull", dice={"d6": [face]})


def send_import(client, path, export):
    return client.post(f"{path}/import", json=export, headers=bearer(KEY))


def call_mcp(client, method, **params):
    """Sends one JSON-RPC request to MCP, and returns its result."""
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    headers = {"Accept": "application/json, text/event-stream", **bearer(KEY)}
    response = client.post("/mcp", json=message, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()["result"]


def call_tool(client, name, **arguments):
    """Calls an MCP tool that must succeed, and returns its answer."""
    result = call_mcp(client, "tools/call", name=name, arguments=arguments)
    assert not result.get("isError"), result
    return result["structuredContent"]


def test_it_is_played_to_its_end_by_what_next_lists(bout):
    while bout.state["next"]:
        (action,) = bout.state["next"]
        assert action["path"] == f"{bout.path}/moves/pull"
        assert action["operation"] == "pull"
        bout.do("/moves/pull", **action["body"])
    assert bout.state["paces"] == 10
    bout.refused(409, "already-won", "/moves/pull")


def test_it_is_listed_and_deleted_and_no_other_game_s_route_opens_it(client, bout):
    assert bout.id in [item["id"] for item in client.get("/bouts", headers=bearer(KEY)).json()["items"]]
    problem(client.get(f"/sessions/{bout.id}", headers=bearer(bout.token)), 404)
    problem(client.get(f"/sessions/{bout.id}", headers=bearer(KEY)), 404)
    assert bout.send("DELETE").status_code == 204


def test_it_starts_with_house_rules(client):
    bout = Game.create(client, "bout", KEY, house_rules={"entered_dice": "nobody"})
    bout.refused(403, "house-rule", "/moves/pull", dice={"d6": [6]})


def test_its_settings_are_patched(bout):
    pull(bout, 2)
    bout.do("", "PATCH", title="The rematch", house_rules={"undo": "nobody"})
    assert bout.state["title"] == "The rematch"
    assert bout.state["house_rules"] == {"entered_dice": "players", "undo": "nobody"}
    bout.refused(403, "house-rule", "/undo")


def test_a_play_is_undone_and_redone(bout):
    pull(bout, 4)
    bout.do("/undo")
    assert bout.state["paces"] == 0
    assert len(bout.read("/outtakes")["items"]) == 1
    bout.do("/redo")
    assert bout.state["paces"] == 4


def test_it_has_a_log_a_stream_a_recap_and_a_journal(bout):
    entry = bout.do("/moves/pull", dice={"d6": [3]}, note="I dig my heels in.")
    assert [(change["field"], change["after"]) for change in entry["changes"]] == [("/paces", 3)]
    assert [item["kind"] for item in bout.read("/log")["items"]] == ["start", "pull"]
    assert events_of(bout, 1, after=1)[0]["bout"]["paces"] == 3
    assert "3 of 10 paces" in bout.send("GET", "/recap").text
    for style in ("full", "story"):
        journal = bout.send("GET", "/journal", params={"style": style}).text
        assert journal.startswith("# The final")
        assert "I dig my heels in." in journal
        assert "You pull the rope to 3." in journal


def test_its_words_are_erased(bout):
    entry = bout.do("/moves/pull", note="Something regrettable")
    bout.do("/erase", entries=[entry["seq"]])
    assert "regrettable" not in bout.send("GET", "/export").text


def test_its_export_is_imported_by_a_worker_process_and_plays_on(client, bout):
    pull(bout, 5)
    copy = Game.created(client, "bout", send_import(client, "/bouts", bout.read("/export")))
    assert copy.state["title"] == "The final"
    assert copy.state["paces"] == 5
    pull(copy, 1)
    assert copy.state["paces"] == 6


def test_an_export_that_breaks_a_declared_limit_is_refused(client, bout):
    export = bout.read("/export")
    export["bout"]["paces"] = 11
    refusal = problem(send_import(client, "/bouts", export), 422, "invalid-export")
    assert [fault["pointer"] for fault in refusal["errors"]] == ["#/bout/paces"]


def test_its_export_is_refused_as_another_game_s(client, bout):
    refusal = problem(send_import(client, "/sessions", bout.read("/export")), 422, "invalid-export")
    assert "POST /bouts/import" in refusal["detail"]


def test_the_short_way_starts_it_strictly_and_lists_it(client):
    started = client.post("/games", json={"game": "Tug of War"}, headers=bearer(KEY)).json()
    assert [action["id"] for action in started["next"]] == ["pull"]
    short = Game(client, "game", started["id"], started["token"])
    assert short.send("POST", "/actions/pull", {}).json()["summary"].startswith("You pull")
    problem(short.send("POST", "/actions/undo", {}), 403, "house-rule")
    listing = client.get("/games", params={"game": "tug-of-war"}, headers=bearer(KEY)).json()
    assert {item["game"] for item in listing["items"]} == {"tug-of-war"}
    assert '{"game": "tug-of-war"}' in client.get("/llms.txt").text


def test_mcp_plays_it_undoes_it_and_reads_its_journal(client):
    tools = {tool["name"]: tool for tool in call_mcp(client, "tools/list")["tools"]}
    assert "tug-of-war" in tools["new_game"]["inputSchema"]["properties"]["game"]["enum"]
    game_id = call_tool(client, "new_game", game="tug-of-war", strict=False)["id"]
    assert call_tool(client, "explain", id=game_id, action="pull")["description"] == Pull.__doc__
    assert "4 of 10" in call_tool(client, "act", id=game_id, action="pull", dice={"d6": [4]})["sheet"]
    assert "0 of 10" in call_tool(client, "act", id=game_id, action="undo")["sheet"]
    call_tool(client, "act", id=game_id, action="redo")
    assert "4 of 10" in call_tool(client, "look", id=game_id)["recap"]
    assert game_id in [item["id"] for item in call_tool(client, "list_games", game="tug-of-war")["items"]]
    journal = call_mcp(client, "resources/read", uri=f"devils-dice://games/{game_id}/journal")
    assert "You pull the rope to 4." in journal["contents"][0]["text"]


def test_the_openapi_document_is_valid_and_describes_it(client):
    document = client.get("/openapi.json").json()
    validate(document)
    names = {"Bout", "SavedBout", "BoutAnswer", "CreatedBout", "BoutList", "BoutLog", "BoutExport", "BoutEvent"}
    assert names <= document["components"]["schemas"].keys()
    assert document["paths"]["/bouts/{id}"]["patch"]["operationId"] == "editBout"
    assert "*Tug of War* (`/bouts`)" in document["info"]["description"]


class TugOfWarWithExtras(TugOfWar):
    """Adds an MCP prompt and a route of its own."""

    prompt = Prompt(description="Play Tug of War.", text="Pull for me.")

    def load_router(self):
        router = Router(dependencies=[ANYONE])
        router.get("/rules/tug-of-war", operation_id="getRope", summary="Read the rules")(lambda: None)
        return router


def test_a_server_of_one_game_has_its_extras_and_nothing_of_the_others(tmp_path):
    games = GameTypes([TugOfWarWithExtras()])
    with running_app(f"sqlite:///{tmp_path / 'games.db'}", games, api_keys=f"bot:{KEY}") as client:
        assert [prompt["name"] for prompt in call_mcp(client, "prompts/list")["prompts"]] == ["tug-of-war"]
        document = client.get("/openapi.json").json()
    assert "/rules/tug-of-war" in document["paths"]
    assert "session" not in json.dumps(document).lower()
    assert [command["name"] for command in define_commands(games)] == ["roll"]


def test_a_state_without_house_rules_is_refused():
    @dataclass(frozen=True)
    class Lawless:
        paces: int = 0

    with pytest.raises(DeclarationError, match="house_rules"):
        Rules(kind="brawl", name="Brawl", state=Lawless, moves=index_moves([]))


def test_a_state_with_a_text_of_any_length_is_refused():
    @dataclass(frozen=True)
    class Wordy(Rope):
        chant: str = ""

    with pytest.raises(TypeError, match="chant"):
        Rules(kind="brawl", name="Brawl", state=Wordy, moves=index_moves([]))


def test_a_state_with_a_field_that_has_no_default_is_refused():
    @dataclass(frozen=True, kw_only=True)
    class Unready(Rope):
        knots: int

    with pytest.raises(DeclarationError, match=r"Unready\.knots needs a default"):
        Rules(kind="brawl", name="Brawl", state=Unready, moves=index_moves([]))


@pytest.mark.parametrize(
    ("annotation", "default", "complaint"),
    [
        (int, 1, r"Heave\.effort is not an input"),
        (Annotated[int, Ask()], 1, r"Heave\.effort takes a number of any size"),
        (Annotated[str, Ask(typed=True)], "", r"Heave\.effort takes text of any length"),
        (Annotated[str, Ask(length=9)], "", r"Heave\.effort must say whether"),
        (Annotated[int, Ask(span=range(1, 4))], 0, r"default of Heave\.effort is outside"),
    ],
)
def test_a_slip_in_an_input_is_refused_by_name(annotation, default, complaint):
    class Heave(Move[Rope], id="heave", title="Heave", needs="player"):
        effort: annotation = default

    with pytest.raises(TypeError, match=complaint):
        Rules(kind="brawl", name="Brawl", state=Rope, moves=index_moves([Heave]))


@pytest.mark.parametrize("taken_id", ["pull", "undo"])
def test_a_move_cannot_take_the_id_of_another_or_of_one_that_every_game_has(taken_id):
    class Heave(Move[Rope], id=taken_id, title="Heave", needs="player"):
        """Heaves."""

    with pytest.raises(DeclarationError, match=f'both have the id "{taken_id}"'):
        get_all_moves(Rules(kind="brawl", name="Brawl", state=Rope, moves=index_moves([Pull, Heave])))


def test_any_games_journal_has_the_phrases_of_its_moves():
    class Heave(Move[Rope], id="heave", title="Heave", needs="player"):
        phrases = {"heave": ["I heave."]}

    rules = Rules(kind="brawl", name="Brawl", state=Rope, moves=index_moves([Heave]))
    assert rules.phrases == {"heave": ["I heave."]}


def test_a_game_without_a_slug_is_refused():
    class Nameless(GameType[Rope]):
        rules = TugOfWar.rules

    with pytest.raises(DeclarationError, match="Nameless needs both a `slug`"):
        Nameless()


def test_a_saved_class_that_would_lose_a_field_is_refused():
    class Forgetful(TugOfWar):
        saved = SavedGame

    with pytest.raises(DeclarationError, match="paces"):
        Forgetful()


def test_two_games_cannot_share_a_noun_or_an_operation_id():
    class Heave(Move[Rope], id="pull", title="Heave", needs="player"):
        """Heaves."""

    class Rival(GameType[Rope]):
        slug = "rival"
        rules = Rules(kind="heat", name="Rival", state=Rope, moves=index_moves([Heave]))

    with pytest.raises(DeclarationError, match="kind"):
        GameTypes([TugOfWar(), TugOfWar()])
    with pytest.raises(DeclarationError, match="operation id pull"):
        create_app(Settings.model_construct(), GameTypes([TugOfWar(), Rival()]))
