import os
import re
import socket
import ssl
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from ipaddress import ip_address

import pytest
import uvloop
from standardwebhooks import Webhook

from api.webhooks.addresses import is_public
from api.webhooks.sending import read_retry_after, send
from domain.core.webhooks import retry_after
from tests.adapters.integrators.conftest import KEY, OTHER_KEY, SETTINGS
from tests.support import needs
from tests.support.games import Game, bearer, problem
from tests.support.postgres import Postgres
from tests.support.receiver import Receiver, eventually
from tests.support.server import ROOT, Server, free_port, run_cli

AUTH = bearer(KEY)


def register(client, url, **body):
    response = client.post("/webhooks", json={"url": url, **body}, headers=AUTH)
    assert response.status_code == 201, response.text
    return response.json()


def listed(client):
    return client.get("/webhooks", headers=AUTH).json()["items"]


@pytest.fixture
def client(keyed):
    yield keyed
    for webhook in listed(keyed):
        assert keyed.delete(f"/webhooks/{webhook['id']}", headers=AUTH).status_code == 204


def test_later_entries_of_the_keys_games_come_signed_and_in_order(client):
    game = Game.create(client, key=KEY, external_id="channel-1")
    with Receiver() as receiver, Receiver() as picky:
        secret = register(client, receiver.url)["secret"]
        register(client, picky.url, kinds=["import"])
        Game.create(client, key=OTHER_KEY)
        entry = game.do("/oracles/mystery")
        game.do("/notes", text="é" * 10_000)
        short, long = [Webhook(secret).verify(each.body, each.headers) for each in receiver.wait_for(2)]
        client.post("/sessions/import", json=game.read("/export"), headers=AUTH)
        assert [each.entry["kind"] for each in receiver.wait_for(3)] == ["oracle", "note", "import"]
        assert [each.entry["kind"] for each in picky.wait_for(1)] == ["import"]
    about = {"id": game.id, "game": "devils-dice", "external_id": "channel-1"}
    assert short == {"type": "entry.created", "timestamp": entry["at"], "data": {"game": about, "entry": entry}}
    assert list(long["data"]["entry"]) == ["seq", "kind", "summary"]


def test_failures_and_redirects_are_retried_under_one_id_while_others_go_on(client):
    with Receiver(500, 307) as failing, Receiver() as hanging:
        hanging.answering.clear()
        register(client, failing.url)
        register(client, hanging.url)
        Game.create(client, key=KEY).do("/notes", text="Second")
        assert "500" in eventually(lambda: listed(client)[0]["last_error"])
        heard = failing.wait_for(4)
        assert [(each.path, each.entry["seq"]) for each in heard] == [("/hook", 1)] * 3 + [("/hook", 2)]
        assert len({each.headers["webhook-id"] for each in heard}) == 2
        eventually(lambda: listed(client)[0]["status"] == "active")
        assert len(hanging.heard) == 1


def test_a_410_disables_it_and_switching_on_sends_what_was_missed_but_not_of_an_erased_game(client):
    with Receiver(410) as receiver:
        webhook = register(client, receiver.url)
        erased = Game.create(client, key=KEY)
        eventually(lambda: listed(client)[0]["status"] == "disabled")
        erased.send("DELETE")
        kept = Game.create(client, key=KEY)
        path = f"/webhooks/{webhook['id']}"
        problem(client.patch(path, json={"status": "active"}, headers=bearer(OTHER_KEY)), 404)
        assert "secret" not in client.patch(path, json={"status": "active"}, headers=AUTH).json()
        assert [each.entry for each in receiver.wait_for(2)[1:]] == [kept.first_entry]


def test_a_key_has_ten(client):
    with Receiver() as receiver:
        for _ in range(10):
            register(client, receiver.url)
        problem(client.post("/webhooks", json={"url": receiver.url}, headers=AUTH), 409, "too-many-webhooks")


def test_two_replicas_send_each_once_and_take_over_after_kill_9(tmp_path):
    with Postgres() as cluster, Receiver() as receiver:
        settings = SETTINGS | {"database_url": cluster.new_database()}
        with Server(tmp_path, **settings) as one, Server(tmp_path, **settings) as other:
            register(one.client, receiver.url)
            game = Game.create(one.client, key=KEY)
            for turn in range(29):
                game.through((one, other)[turn % 2].client).do("/notes", text="A note")
            assert [each.entry["seq"] for each in receiver.wait_for(30)] == list(range(1, 31))
            receiver.answering.clear()
            game.do("/notes", text="Cut off")
            game.do("/notes", text="Never begun")
            receiver.wait_for(31)
            one.kill()
            other.kill()
        receiver.answering.set()
        with Server(tmp_path, **settings):
            cut_off, again, last = receiver.wait_for(33, seconds=60)[30:]
    assert (again.headers["webhook-id"], last.entry["seq"]) == (cut_off.headers["webhook-id"], 32)


def test_the_guard_holds_on_registering_and_on_each_delivery(tmp_path):
    with Receiver() as receiver:
        secure = receiver.url.replace("http", "https")
        with Server(tmp_path, **SETTINGS) as lenient:
            register(lenient.client, secure)
        with Server(tmp_path, api_keys=SETTINGS["api_keys"]) as strict:
            names = [secure.replace("127.0.0.1", each) for each in ("localhost", "127.1", "[::1]")]
            for url in (receiver.url, secure, *names, "nonsense", "https://[", "https://127.0.0.1:99999"):
                refusal = problem(strict.client.post("/webhooks", json={"url": url}, headers=AUTH), 422)
                assert refusal["errors"][0]["pointer"] == "#/url"
            Game.create(strict.client, key=KEY)
            assert "public address" in eventually(lambda: listed(strict.client)[0]["last_error"])


def test_addresses_are_classified():
    private = (
        "10.0.0.1 127.0.0.1 169.254.0.9 100.64.0.1 0.0.0.0 224.0.0.1 192.0.0.8 ::1 fe80::1 fec0::1 ff0e::1 "
        "::ffff:100.64.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    )
    public = ["8.8.8.8", "::ffff:8.8.8.8", "2606:4700::1"]
    assert [each for each in (*private.split(), *public) if is_public(ip_address(each))] == public


def test_retries_are_eager_for_ten_minutes_and_end_after_three_days():
    assert retry_after(0) <= 4
    assert max(map(retry_after, range(600))) <= 14
    assert retry_after(3 * 86_400) > 3_600
    assert retry_after(4 * 86_400) is None


def test_the_example_receiver_prints_plays(client):
    port = free_port()
    environment = os.environ | {"WEBHOOK_SECRET": register(client, f"http://127.0.0.1:{port}")["secret"]}
    command = ["timeout", "30", sys.executable, ROOT / "examples/webhooks/receiver.py", str(port)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as example:
        game = Game.create(client, "campaign", key=KEY, external_id="table-1")
        printed = example.stdout.readline()
        example.terminate()
    assert printed == f"table-1: {game.first_entry['summary']}\n"


def test_a_receiver_that_asks_for_a_rest_hears_nothing_of_any_game_until_then(client):
    with Receiver(429, headers={"Retry-After": "4"}) as receiver:
        register(client, receiver.url)
        Game.create(client, key=KEY)
        eventually(lambda: listed(client)[0]["status"] == "failing")
        Game.create(client, key=KEY)
        first, second, _ = receiver.wait_for(3)
    assert second.at - first.at >= 4


@pytest.fixture(params=["PST8", "CET-1", "UTC0"])
def time_zone(request, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("time_zone")
def test_every_form_of_retry_after_means_the_same_in_every_time_zone():
    now = datetime(2026, 11, 6, 8, 0, tzinfo=UTC).timestamp()
    forms = ["120", "Fri, 06 Nov 2026 08:02:00 GMT", "Friday, 06-Nov-26 08:02:00 GMT", "Fri Nov  6 08:02:00 2026"]
    assert [read_retry_after(form, now) for form in forms] == [120] * 4
    assert [read_retry_after(form, now) for form in ("", "soon", "-5", "Fri Nov  6 07:00:00 2026")] == [0] * 4


def test_a_receiver_that_resets_each_connection_at_once_is_an_ordinary_failure():
    attempts = 200

    def reset_each(listener):
        for _ in range(attempts):
            with listener.accept()[0] as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    async def send_each(url):
        return [await send(url, "whsec_AAAA", "msg_1", b"{}", allows_private=True) for _ in range(attempts)]

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        listener.settimeout(10)
        threads.submit(reset_each, listener)
        failures = uvloop.run(send_each(f"http://127.0.0.1:{listener.getsockname()[1]}"))
    assert all("could not be reached" in failure.why for failure in failures)


def test_a_retry_keeps_its_id_though_the_entry_is_erased_and_the_seed_changes_meanwhile(client):
    game = Game.create(client, key=KEY)
    with Receiver(500) as receiver:
        receiver.answering.clear()
        register(client, receiver.url)
        note = game.do("/notes", text="Regretted")
        receiver.wait_for(1)
        game.do("/erase", entries=[note["seq"]])
        game.do("/reveal")
        receiver.answering.set()
        first, retry = receiver.wait_for(2)[:2]
    assert first.body != retry.body
    assert first.headers["webhook-id"] == retry.headers["webhook-id"]


def test_entries_made_after_a_restore_have_other_ids_than_the_lost_ones(tmp_path):
    with Receiver() as receiver, Server(tmp_path, **SETTINGS) as server:
        game = Game.create(server.client, key=KEY)
        register(server.client, receiver.url)
        assert run_cli("backup", tmp_path / "backup.db", **server.settings).returncode == 0
        game.do("/notes", text="The same words")
        game.do("/notes", text="The same words")
        receiver.wait_for(2)
        server.stop()
        assert run_cli("restore", tmp_path / "backup.db", **server.settings).returncode == 0
        server.start()
        game.do("/notes", text="The same words")
        heard = receiver.wait_for(4)
    entries = [(each.entry["seq"], each.entry["kind"]) for each in heard]
    assert entries == [(2, "note"), (3, "note"), (2, "reseed"), (3, "note")]
    assert len({each.headers["webhook-id"] for each in heard}) == 4


def test_the_owner_and_webhooks_are_told_whose_seat_acted(client):
    game = Game.create(client, key=KEY)
    zoe = game.through(token=KEY).invite("player", external_id="user-42")
    with Receiver() as receiver:
        register(client, receiver.url)
        assert zoe.do("/notes", text="Here")["actor"]["external_id"] is None
        assert receiver.wait_for(1)[0].entry["actor"]["external_id"] == "user-42"
    assert [each["seq"] for each in game.read("/log", actor="user-42")["items"]] == [2]
    assert [len(zoe.read("/log", actor=each)["items"]) for each in ("user-42", zoe.seat)] == [0, 1]
    assert game.read("/passages")["items"][-1]["actor"]["external_id"] == "user-42"
    assert "user-42" not in game.send("GET", "/export").text + zoe.send("GET", "/passages").text
    assert [each["id"] for each in client.get("/games?seat=user-42", headers=AUTH).json()["items"]][-1:] == [game.id]
    assert client.get("/games?seat=nobody", headers=AUTH).json()["items"] == []


def test_a_delivery_over_https_checks_the_certificate_and_names_what_is_wrong(tmp_path, monkeypatch):
    def secure(receiver, name):
        certificate, key = tmp_path / f"{name}.crt", tmp_path / f"{name}.key"
        making = f"req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
        openssl = needs.program("openssl", "apt install openssl")
        subprocess.run([openssl, *making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        receiver.socket = context.wrap_socket(receiver.socket, server_side=True)
        receiver.url = receiver.url.replace("http:", "https:")
        return receiver

    trusted, stranger = secure(Receiver(), "trusted"), secure(Receiver(), "stranger")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.crt"))
    with trusted, stranger, Server(tmp_path, **SETTINGS) as server:
        for each in (trusted, stranger):
            register(server.client, each.url)
        Game.create(server.client, key=KEY)
        assert trusted.wait_for(1)[0].entry["kind"] == "start"
        assert re.search("TLS.*self.signed", eventually(lambda: listed(server.client)[1]["last_error"]))
    assert stranger.heard == []
