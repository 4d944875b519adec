"""Everything works behind a proxy that strips a prefix, and also when the same server is reached directly."""

from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.clicks import box, latest, press
from tests.browser.prefix_relay import PrefixRelay
from tests.support.games import Game, bearer
from tests.support.server import Server


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with (
        PrefixRelay(keeps_host=True) as relay,
        Server(tmp_path_factory.mktemp("hosted"), public_url=f"{relay.url}/") as server,
    ):
        relay.target_port = server.port
        yield SimpleNamespace(relay=relay, server=server)


@pytest.fixture(params=["proxy", "hidden proxy", "direct"])
def address(request, hosted):
    hosted.relay.keeps_host = request.param == "proxy"
    if request.param == "direct":
        return hosted.server
    return hosted.relay


def test_the_servers_own_links_lead_back_to_it(address, hosted):
    with httpx.Client(base_url=address.url, follow_redirects=True, trust_env=False) as client:
        for path, target in (
            ("/", "/docs"),
            ("/play/", "/play"),
            ("/oracles/action/?roll=5", "/oracles/action?roll=5"),
        ):
            assert client.get(path).raise_for_status().url == address.url + target
        export = Game.create(client).read("/export")
        for path, body in (("/sessions", {}), ("/games", {"game": "devils-dice"}), ("/sessions/import", export)):
            created = client.post(path, json=body)
            location = created.url.join(created.headers["Location"])
            assert str(location).startswith(address.url)
            assert client.get(location, headers=bearer(created.json()["token"])).status_code == 200
        assert client.get("/dice/3").json()["pool"] == 3, "This route begins as the prefix does."
        assert client.get("/openapi.json").json()["servers"] == [{"url": hosted.relay.url}]
        assert f"({hosted.relay.url}/openapi.json)" in client.get("/llms.txt").text
        assert client.get("/exports/datasworn").json()["url"] == f"{hosted.relay.url}/exports/datasworn"


def test_the_reference_loads_and_tries_a_call_at_the_same_address(visit, address):
    page = visit(f"{address.url}/docs#/Sessions/createSession", at=address)
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response(f"{address.url}/sessions") as answer:
        page.get_by_role("button", name="Execute").click()
    assert answer.value.status == 201


def test_the_table_and_its_library_play_live(visit, address, hosted):
    game = Game.create(hosted.server.client)
    page = visit(f"{address.url}/play#join/session/{game.id}/{game.token}", at=address)
    box(page).fill("The rain went up.")
    press(page, "Keep as a note")
    expect(latest(page)).to_contain_text("The rain went up.")
    game.do("/notes", text="Then it came down.")
    expect(latest(page)).to_contain_text("Then it came down.")
    play = """async ([url, id, token]) => {
        const game = await (await import(`${url}/client.js`)).open(url, { id, token });
        return (await game.play("face-danger")).kind;
    }"""
    assert page.evaluate(play, [address.url, game.id, game.token]) == "face-danger"
