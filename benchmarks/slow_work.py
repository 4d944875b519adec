"""The longest that a caller waits for slow work of their own, or for a move, beside another caller's slow work."""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from statistics import median

import httpx
import openpyxl

from benchmarks import heavy
from benchmarks.neighbours import LONGEST_WAIT, MOST_ROUNDS
from benchmarks.rig import JSON, export_of, imported, milliseconds, new_games, report, serving, tree_megabytes
from benchmarks.sheets import full_campaign
from benchmarks.streams import stalled_at
from domain.core.chance.distributions import is_countable
from domain.core.chance.expressions import parse_expression
from domain.core.limits import KIB, MIB, NARRATION
from tests.support.games import Game, bearer, problem

WORKBOOK = {"Content-Type": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
COSTLY_ODDS = (
    "100d{}kh1",
    "100d{}",
    "30d{}",
    "10d{}",
    "2d{}kh1",
    "10d{}kh5",
    "100d{}kh20",
    "5d{0}kh4+5d{0}kh4",
    "{}d66",
    "10d10kh3+10d{}",
)
BURST = 80


def odds(*_):
    """Each shape is taken at the largest size that is accepted, and at the four below, so that none is cached."""
    with serving() as server:
        times = {}
        for shape in COSTLY_ODDS:
            sizes = _largest_sizes(shape)
            runs = [milliseconds(partial(_ask_odds, server.client, shape.format(size))) for size in sizes]
            times[shape.format(sizes[0])] = median(runs)
    slowest = max(times, key=times.get)
    report("The costliest odds that are accepted, ms", times[slowest], slowest.replace("d0", "d"), at_most=50)


def tangled(*_):
    with serving() as server:
        (game,) = new_games(server, 1)
        before = tree_megabytes(server)
        for name, work in _refusals(game):
            with ThreadPoolExecutor(1) as pool:
                refusal = pool.submit(milliseconds, work)
                peak = before
                while not refusal.done():
                    peak = max(peak, tree_megabytes(server))
                    time.sleep(0.005)
            report(f"Refusal of {name}, ms", refusal.result(), at_most=1500)
            report("Memory that it added, with the processes aside, MB", peak - before, at_most=100)


def beside_slow_work(seconds, rounds):
    with serving() as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        errands = _errands(client)
        for name, work in _loads(server):
            waits = {errand: [] for errand in errands}
            for _ in range(min(rounds, MOST_ROUNDS)):
                _run_errands_beside(work, errands, waits)
            detail = ", ".join(f"{errand} {max(times):.0f}" for errand, times in waits.items())
            report(f"Longest wait beside {name}, ms", max(map(max, waits.values())), detail, at_most=LONGEST_WAIT)
    with serving() as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        for errand in _errands(client).values():
            errand()
        time.sleep(11)
        report("Memory when idle after slow work, with the processes aside, MB", tree_megabytes(server), at_most=150)


def _errands(client):
    """The neighbour sends each from an address of its own."""
    client.headers["X-Forwarded-For"] = "192.0.2.1"
    game = Game.create(client)
    sizes = cycle(range(45, 65))
    reader = Game.create(client)
    upload = partial(game.send, "POST", "/tables?dry_run=true", headers={"Content-Type": "text/plain"})
    return {
        "a move": partial(game.do, "/moves/ask-the-devil"),
        "an HTML journal": lambda: reader.send("GET", "/journal?format=html").raise_for_status(),
        "odds": lambda: _ask_odds(client, f"10d{next(sizes)}kh3"),
        "a small upload": lambda: upload(content="Rain\nFog\n").raise_for_status(),
    }


def _run_errands_beside(work, errands, waits):
    # Once alone, since the start of the first process is the neighbour's own cost.
    for errand in errands.values():
        errand()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while True:
            for name, errand in errands.items():
                waits[name].append(milliseconds(errand))
                time.sleep(0.005)
            if working.done():
                break
    working.result()


def _loads(server):
    sides = _largest_sizes("100d{}kh1")[0]
    costly = cycle([f"100d{sides}kh1+{number}" for number in range(1000)])
    yield "eight costly odds at once", partial(_at_once, 8, lambda: _ask_odds(server.client, next(costly)))
    (game,) = new_games(server, 1)
    for _ in range(20):
        game.do("/notes", text="*_[`<#|&\n-" * (NARRATION // 10))
    journal = partial(game.send, "GET", "/journal?format=html&prose=markdown")
    yield "eight HTML journals of Markdown marks", partial(_at_once, 8, lambda: journal().raise_for_status())
    for name, work in _refusals(game):
        yield f"four times {name}", partial(_at_once, 4, work)
    yield "a 31 MiB import", partial(imported, server, heavy.largest_export(server))
    long_game = imported(server, export_of(server, 1000))
    yield f"{BURST} searches at once", partial(_at_once, BURST, partial(long_game.read, "/log", q="nowhere"))
    campaign = full_campaign(server)
    yield f"{BURST} reads of 50 full sheets at once", partial(_at_once, BURST, partial(campaign.send, "GET"))
    note = partial(campaign.send, "POST", "/notes", {"text": "Rain"})
    yield f"{BURST} commands to them at once", partial(_at_once, BURST, lambda: note().raise_for_status())
    yield f"{BURST} streams of them that stall", partial(_stall, server, campaign.invite("spectator"))


def _refusals(game):
    preview = f"{game.path}/tables?dry_run=true"
    for unit in (b"[[]],", b"{},"):
        tangle = b"[" + unit * (8 * MIB // len(unit) - 2) + b"0]"
        yield f"8 MiB of {unit.decode()} as tables", partial(_refuse, game, preview, JSON, tangle)
    yield "the same as an import", partial(_refuse, game, "/sessions/import", JSON, tangle)
    yield "512 KiB of it as a note", partial(_refuse, game, f"{game.path}/notes", JSON, tangle[: 512 * KIB])
    yield "a workbook with a cell at Z1048576", partial(_refuse, game, preview, WORKBOOK, _far_cell_workbook())


def _refuse(game, path, headers, content):
    problem(game.client.post(path, headers=headers | bearer(game.token), content=content), 422)


def _far_cell_workbook():
    book = openpyxl.Workbook()
    book.active["A1"] = "Rain"
    book.active["Z1048576"] = "Fog"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _stall(server, game):
    with stalled_at(server, game, range(BURST)):
        pass


def _at_once(count, work):
    with ThreadPoolExecutor(count) as pool:
        for each in [pool.submit(work) for _ in range(count)]:
            each.result()


def _ask_odds(client, expression):
    client.get("/rolls/odds", params={"expression": expression}).raise_for_status()


def _largest_sizes(shape):
    """Leading zeros keep a die of 66 sides from being read as a d66."""
    size = 2
    while is_countable(parse_expression(shape.format(f"0{size + 1}"))):
        size += 1
    return [f"0{each}" for each in range(size, size - 5, -1)]
