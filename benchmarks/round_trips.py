"""How often one request waits for PostgreSQL, counted on the wire."""

import socket
import time
import uuid
from contextlib import contextmanager, suppress
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from statistics import median_high
from threading import Thread

from benchmarks.rig import KEY, report, serving
from tests.support.games import Game
from tests.support.postgres import Postgres

QUIET_SECONDS = 0.01
REQUESTS = 15


def round_trips(seconds, rounds):
    with Postgres() as cluster, _relay_to(cluster.port) as relay:
        url = cluster.new_database().replace(f":{cluster.port}/", f":{relay.server_address[1]}/")
        with serving(database_url=url, api_keys=f"bench:{KEY}") as server:
            game = Game.create(server.client, key=KEY)
            for name, request, target in (
                ("a move with an Idempotency-Key and a game's token", lambda: _move(game), 5),
                ("a move with an Idempotency-Key and an API key", lambda: _move(game.through(token=KEY)), 5),
                ("a read", game.read, 3),
            ):
                counts = [_waits_in(relay, request) for _ in range(REQUESTS)]
                detail = f"{min(counts)} to {max(counts)}"
                report(f"Round trips to PostgreSQL, {name}", median_high(counts), detail, at_most=target)


def _move(game):
    game.send("POST", "/moves/ask-the-devil", {}, {"Idempotency-Key": uuid.uuid4().hex}).raise_for_status()


def _waits_in(relay, request):
    before = relay.waits
    request()
    # What a connection does on its way back to the pool counts too.
    time.sleep(5 * QUIET_SECONDS)
    return relay.waits - before


@contextmanager
def _relay_to(port):
    with ThreadingTCPServer(("127.0.0.1", 0), _Relaying) as relay:
        relay.database, relay.waits, relay.daemon_threads = ("127.0.0.1", port), 0, True
        Thread(target=relay.serve_forever).start()
        try:
            yield relay
        finally:
            relay.shutdown()


class _Relaying(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.database) as database, suppress(ConnectionError):
            while self._pass_on(self.request, database):
                pass

    def _pass_on(self, client, database):
        if database in select([client, database], [], [])[0]:
            client.sendall(sent := database.recv(65536))
        else:
            database.sendall(sent := _until_quiet(client))
            self.server.waits += bool(sent)
        return sent


def _until_quiet(client):
    """A client that falls silent is waiting. Statements that it sends without waiting are one trip."""
    sent = b""
    while select([client], [], [], QUIET_SECONDS)[0] and (chunk := client.recv(65536)):
        sent += chunk
    return sent
