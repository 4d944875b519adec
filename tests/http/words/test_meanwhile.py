"""What happens to one request when another changes the game before it is done."""

import json

from api.games import GAMES
from api.shared.exporting import stream_export
from domain.core.access import Caller
from domain.services.queries.games import load_game
from tests.http.kinds import BOT, SESSION, whole_log
from tests.http.wire import at_once
from tests.support.in_process import running_app, stored_text


def test_a_note_that_is_rewritten_while_a_players_export_downloads_is_in_the_file(database_url):
    with running_app(database_url) as client:
        game, services = SESSION.start(client), client.app.state.services
        first, second = (game.do("/notes", text=text)["seq"] for text in ("First words", "A draft"))
        game.do(f"/notes/{second}", "PUT", text="Second words")
        as_it_began = client.portal.call(load_game, services, game.id)
        for seq in (first, second):
            game.do(f"/notes/{seq}", "PUT", text="Too late")

        async def download():
            return b"".join(
                [
                    part
                    async for part in stream_export(
                        services, GAMES.get_type_of(as_it_began), as_it_began, Caller("someone", "player")
                    )
                ]
            )

        notes = [entry["note"] for entry in json.loads(client.portal.call(download))["log"]]
        assert notes == [None, "First words", None, "Second words"]


def test_erasures_and_plays_that_come_at_once_are_all_made_in_some_order(host):
    game = SESSION.start(host.client, BOT)
    notes = [game.do("/notes", text=f"Xyzzy {number}")["seq"] for number in range(4)]
    erasures = [lambda seq=seq: game.do("/erase", entries=[seq]) for seq in notes]
    plays = [lambda: SESSION.roll(game, question="Kept?")] * 4
    answered = at_once(erasures + plays)
    assert [entry["request"].get("entries") for entry in answered[:4]] == [[seq] for seq in notes]
    assert sorted(entry["seq"] for entry in answered) == [entry["seq"] for entry in whole_log(game)[notes[-1] :]]
    assert "Xyzzy" not in stored_text(host.settings["database_url"], game.id)
