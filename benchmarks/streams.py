"""What 1,000 idle streams cost, how soon an event arrives beside them, and what listeners cost that stop reading."""

import random
import resource
import socket
import time
from contextlib import ExitStack, contextmanager
from statistics import median

from benchmarks.rig import asking, milliseconds, new_games, peak_megabytes, report, report_ratios, serving, wrk
from benchmarks.sheets import full_campaign

STREAMS = 1000
STALLED = 20
STALLED_AT_CURSORS = 80


def streams(seconds, rounds):
    allow_many_files()
    with serving() as server, serving(database_url=server.settings["database_url"]) as replica:
        lines, watched, kept = asking(new_games(server)), new_games(server, STREAMS), []
        for _ in range(rounds):
            alone = wrk(server, lines, seconds, "play")["rate"]
            with listening(server, watched):
                kept.append(wrk(server, lines, seconds, "play")["rate"] / alone)
        report_ratios("Commands with 1,000 idle streams ÷ without", kept, at_least=0.8)
        with listening(server, watched) as listeners:
            for name, writer, limit in (("same process", server, 50), ("another replica", replica, 500)):
                pairs = zip(watched[:40], listeners, strict=False)
                delays = [_delay(game.through(writer.client), listener) for game, listener in pairs]
                detail = f"median {median(delays):.0f} ms"
                report(f"Slowest of 40 events from {name}, ms", max(delays), detail, at_most=limit)


def stalled(seconds, rounds):
    """The first notes fill the sockets between. A queue for each listener would then grow by all of the rest."""
    with serving() as server:
        (game,) = new_games(server, 1)
        with listening(server, [game] * STALLED):
            filled, later = (_peak_after(server, game, notes) for notes in (750, 750))
    measure = f"Memory added by 750 more notes for {STALLED} stalled listeners, MB"
    report(measure, later - filled, f"{later:.0f} MB, {filled:.0f} MB", at_most=5)


def stalled_on_full_sheets(*_):
    """In the second run the game changes before each stream opens, so that no two hold the same version of it."""
    for name, is_changing in (("", False), (" and versions", True)):
        with serving() as server, ExitStack() as stack:
            game = full_campaign(server)
            spectator = game.invite("spectator")
            before = peak_megabytes(server)
            for after in range(STALLED_AT_CURSORS):
                if is_changing:
                    game.do("/notes", text="Rain")
                stack.enter_context(stalled_at(server, spectator, [after]))
            each = (peak_megabytes(server) - before) / STALLED_AT_CURSORS
        measure = f"Memory for each of {STALLED_AT_CURSORS} stalled streams of 50 full sheets, at different cursors"
        report(f"{measure}{name}, MB", each, at_most=0.5)


@contextmanager
def stalled_at(server, game, cursors):
    """Opens a stream at each cursor, and reads no further than the start of its first event."""
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.socket()) for _ in cursors]
        for after, listener in zip(cursors, listeners, strict=True):
            listener.settimeout(30)
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            listener.connect(("127.0.0.1", server.port))
            listener.sendall(_request(game, f"/events?after={after}"))
        for listener in listeners:
            read_until(listener, b"data: ")
        yield


def _peak_after(server, game, notes):
    for _ in range(notes):
        game.do("/notes", text="x" * 10_000)
    return peak_megabytes(server)


def allow_many_files():
    """Servers that start later inherit it."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8 * STREAMS), most_files))


def _request(game, path):
    return f"GET {game.path}{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {game.token}\r\n\r\n".encode()


@contextmanager
def listening(server, games):
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)) for _ in games]
        for game, listener in zip(games, listeners, strict=True):
            listener.sendall(_request(game, "/events"))
            read_until(listener, b"\n\n")
        time.sleep(0.5)
        yield listeners


def _delay(game, listener):
    """From sending the command to reading its event."""
    time.sleep(random.uniform(0, 0.2))
    return milliseconds(lambda: read_until(listener, f"id: {game.do('/moves/ask-the-devil')['seq']}\n".encode()))


def read_until(listener, mark):
    received = b""
    while mark not in received:
        chunk = listener.recv(65536)
        if not chunk:
            raise ConnectionError("The stream closed")
        received += chunk


def unread_pages(*_):
    with serving() as server, ExitStack() as stack:
        (game,) = new_games(server, 1)
        for _ in range(300):
            game.do("/notes", text="🎲" * 10_000)
        before = peak_megabytes(server)
        for path in ["/log?limit=1000", "/export", "/journal", "/log?limit=1000"] * 10:
            reader = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            reader.sendall(_request(game, path))
            assert reader.recv(12) == b"HTTP/1.1 200"
        game.read("/log", limit=1000)
        report("Memory added by 40 unread pages of long notes, MB", peak_megabytes(server) - before, at_most=80)


def unread_tables(*_):
    rows = "".join(f"{face},{'A long result. ' * 6}\n" for face in range(1, 10_001))
    with serving() as server, ExitStack() as stack:
        (game,) = new_games(server, 1)
        for number in range(5):
            game.send(
                "PUT", f"/tables/t{number}", content=rows, headers={"Content-Type": "text/csv"}
            ).raise_for_status()
        before = peak_megabytes(server)
        for path in ["/tables", "/export", "/log", "/tables"] * 15:
            reader = stack.enter_context(socket.socket())
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            reader.connect(("127.0.0.1", server.port))
            reader.sendall(_request(game, path))
            read_until(reader, b"HTTP/1.1 200")
        game.read("/export")
        report("Memory added by 60 unread downloads of large tables, MB", peak_megabytes(server) - before, at_most=150)
