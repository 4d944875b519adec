"""The table plays on when the host changes every game's seed."""

from playwright.sync_api import expect

from tests.browser.clicks import joining, latest, press
from tests.support.games import Game
from tests.support.server import Server, run_cli


def test_an_open_page_passes_over_a_reseed(visit, tmp_path):
    with Server(tmp_path) as server:
        game = Game.create(server.client, dice={"d6": [6] * 8})
        play = game.do("/moves/reflect", note="Red string.", dice={"d6": [6, 1, 1, 1]})
        page = visit(joining(game), at=server, failing_requests=True)
        expect(latest(page)).to_contain_text("Red string.")
        assert run_cli("reseed", **server.settings).returncode == 0
        game.do("/notes", text="And then.")
        expect(latest(page)).to_contain_text("And then.")
        page.get_by_role("button", name="Undo", exact=True).click()
        with page.expect_response("**/undo") as undone:
            press(page, "Undo it")
        assert undone.value.json()["entry"]["undoes"] == play["seq"]
        page.close()
