"""Event streams: what an event holds, resuming, and when a stream ends."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.http.kinds import BOT, CAMPAIGN
from tests.http.wire import listening


@pytest.fixture(params=["same process", "another process"])
def far(request, api, keyed):
    """The server that the listener is connected to."""
    return api if request.param == "same process" else keyed


def test_an_event_is_the_entry_and_the_game_for_this_listener(kind, game, far):
    spectator = game.invite("spectator")
    with listening(game.through(far)) as owners, listening(spectator.through(far)) as spectators:
        entry = kind.roll(game, note="Two\n\ndata: lines \u00e9")
        assert owners.take(1) == [(entry["seq"], {"entry": entry, kind.noun: game.state})]
        assert spectators.take(1) == [(entry["seq"], {"entry": entry, kind.noun: spectator.state})]


def test_a_listener_that_keeps_reconnecting_misses_and_repeats_nothing(kind, game, keyed):
    last = game.state["version"] + 60
    seen = [0]
    with ThreadPoolExecutor(2) as pool:
        writers = [pool.submit(kind.roll, sender) for sender in [game, game.through(keyed)] * 30]
        for listener in [game.through(keyed), game] * 5:
            # EventSource keeps its first URL, and adds the header.
            with listening(listener, {"Last-Event-ID": str(seen[-1])}, after=0) as events:
                seen += events.seqs(min(7, last - seen[-1]))
    assert [writer.exception() for writer in writers] == [None] * 60
    assert seen == list(range(last + 1))


def test_a_long_backlog_runs_on_into_live_events(kind, game, far):
    for _ in range(45):
        last = kind.roll(game)["seq"]
    with listening(game.through(far), after=1) as events:
        assert events.seqs(last - 1) == list(range(2, last + 1))
        kind.roll(game)
        assert events.seqs(1) == [last + 1]


def test_revoking_a_token_ends_its_stream_and_no_other(kind, game, far):
    issued = game.send("POST", "/tokens", {"role": "spectator"}).json()
    with listening(game.through(far), token=issued["token"]) as revoked, listening(game.through(far)) as kept:
        game.send("DELETE", f"/tokens/{issued['id']}")
        assert list(revoked) == []
        seq = kind.roll(game)["seq"]
        assert kept.seqs(1) == [seq]


@pytest.mark.parametrize(("before", "after"), [("player", "spectator"), ("spectator", "owner")])
def test_an_open_stream_follows_its_tokens_role(kind, game, far, before, after):
    issued = game.send("POST", "/tokens", {"role": before}).json()
    guest = game.through(far, issued["token"])
    with listening(guest) as events:
        for role in (before, after):
            game.send("PATCH", f"/tokens/{issued['id']}", {"role": role})
            if role == before:
                kind.roll(game)
            ((_, event),) = events.take(1)
            assert event[kind.noun] == guest.state
            assert bool(event[kind.noun]["next"]) == (role != "spectator")


def test_each_open_stream_follows_its_own_tokens_characters(api, far):
    game = CAMPAIGN.start(api)
    game.do("/characters", name="Vey")
    moved, kept = (game.send("POST", "/tokens", {"role": "player", "characters": [1]}).json() for _ in range(2))
    with listening(game.through(far, moved["token"])) as one, listening(game.through(far, kept["token"])) as other:
        for characters in ([1], [2], []):
            game.send("PATCH", f"/tokens/{moved['id']}", {"characters": characters})
            if characters == [1]:
                CAMPAIGN.roll(game)
            seen = [event["campaign"]["you"]["characters"] for _, event in one.take(1) + other.take(1)]
            assert seen == [characters, [1]]


def test_erasing_a_game_ends_its_streams(kind, keyed, far):
    game = kind.start(keyed, BOT)
    with listening(game.through(far)) as by_token, listening(game.through(token=BOT)) as by_key:
        game.send("DELETE")
        assert (list(by_token), list(by_key)) == ([], [])


def test_a_listener_that_stops_reading_holds_up_nobody(game, server):
    request = f"GET {game.path}/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {game.token}\r\n\r\n"
    with socket.socket() as stalled:
        stalled.settimeout(30)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(request.encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        with listening(game) as events:
            # About 8 MiB, which is more than the sockets between can hold.
            for _ in range(100):
                seq = game.do("/notes", text="🎲" * 10_000)["seq"]
                assert events.seqs(1) == [seq]


def test_a_game_of_many_pieces_comes_whole_in_each_event(api):
    game = CAMPAIGN.start(api)
    for number in range(2, 7):
        game.do("/characters", name=f"Soldier {number}")
        last = game.do(f"/characters/{number}", "PATCH", items=["🎲" * 200] * 20, abilities=['},{"' * 50] * 20)["seq"]
    with listening(game, after=0, passages=True) as events:
        taken = events.take(last)
    assert [seq for seq, _ in taken] == list(range(1, last + 1))
    assert [event["campaign"] for _, event in taken] == [game.state] * last
    assert [event["entry"] for _, event in taken] == game.read("/log")["items"]


def test_a_stream_opens_with_the_id_to_resume_from(kind, game):
    with listening(game) as events:
        assert events.opened_at == game.state["version"]
    missed = kind.roll(game)["seq"]
    with listening(game, {"Last-Event-ID": str(events.opened_at)}) as again:
        assert again.seqs(1) == [missed]
