"""What a restart ends, and what outlives it."""

from tests.http.kinds import KINDS
from tests.http.wire import listening
from tests.support.server import Server


def test_shutdown_closes_streams_and_keys_outlive_it(tmp_path):
    key = {"Idempotency-Key": "once"}
    with Server(tmp_path) as server:
        games = [(kind, kind.start(server.client)) for kind in KINDS]
        answers = [kind.send_roll(game, key).json() for kind, game in games]
        with listening(games[0][1]) as events:
            assert server.stop() == 0
            assert list(events) == []
        server.start()
        repeats = [kind.send_roll(game, key) for kind, game in games]
        assert [response.json() for response in repeats] == answers
        assert {response.headers["idempotent-replayed"] for response in repeats} == {"true"}
