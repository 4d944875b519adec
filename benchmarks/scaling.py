"""Whether anything slows down as a log grows or as games pile up. Small and large take turns, one request at a time."""

from statistics import median

from benchmarks.rig import (
    export_of,
    export_with_cards,
    imported,
    milliseconds,
    new_games,
    peak_megabytes,
    report,
    serving,
    wrk,
)

STEPS = {"A move": ("POST", "/moves/reflect"), "An undo": ("POST", "/undo"), "A read": ("GET", "")}


def long_log(seconds, rounds):
    with serving() as server:
        files = {entries: export_of(server, entries) for entries in (20, 2_000, 20_000)}
        short = [imported(server, files[20]) for _ in range(20 * rounds)]
        _compare(short, [imported(server, files[20_000])] * len(short), "20,000 entries ÷ 20", 1.2)
        games = {entries: imported(server, files[entries]) for entries in (2_000, 20_000)}
        for name, work in {
            "Journal": lambda entries: games[entries].send("GET", "/journal").raise_for_status(),
            "Export": lambda entries: games[entries].send("GET", "/export").raise_for_status(),
            "Import": lambda entries: imported(server, files[entries]),
        }.items():
            times = [[milliseconds(lambda n=n, work=work: work(n)) for n in games] for _ in range(rounds)]
            small, large = map(median, zip(*times, strict=True))
            report(f"{name}, 20,000 entries ÷ 2,000", large / small, f"{large:,.0f} ms, {small:,.0f} ms", at_most=12)


def many_games(seconds, rounds):
    with serving() as few, serving() as many:
        sampled, stored = [], 0
        for _ in range(600):
            stored += wrk(many, ["POST /sessions - {}"], 1)["requests"]
            sampled += new_games(many, 2)
            if stored >= 100_000:
                break
        spread = [sampled[place * len(sampled) // 100] for place in range(100)]
        _compare(new_games(few, 100), spread, f"{round(stored, -4):,} games ÷ 100", 1.3)
        report("Peak resident memory with them, MB", peak_megabytes(many), at_most=150)


def _compare(small_games, large_games, what, at_most):
    times = {name: ([], []) for name in STEPS}
    for pair in [*zip(small_games, large_games, strict=True)] * 3:
        for side, game in enumerate(pair):
            for name, step in STEPS.items():
                times[name][side].append(milliseconds(lambda game=game, step=step: game.send(*step).raise_for_status()))
    for name, sides in times.items():
        small, large = map(median, sides)
        report(f"{name}, {what}", large / small, f"{large:.2f} ms, {small:.2f} ms", at_most=at_most)


def story(seconds, rounds):
    with serving() as server:
        bare, ten, thousand = (imported(server, export_with_cards(server, count)) for count in (0, 10, 1000))
        _compare([bare] * 20 * rounds, [thousand] * 20 * rounds, "1,000 cards ÷ none", 1.2)
        _compare_reads("Recap, 1,000 cards ÷ ten", "/recap", ten, thousand, 20 * rounds, at_most=2)
        games = {entries: imported(server, export_of(server, entries)) for entries in (200, 2_000, 20_000)}
        for name, path, smaller, at_most in (
            ("Recap", "/recap", 200, 1.5),
            ("A page of passages", "/passages?order=desc", 200, 1.5),
            ("Search", "/log?q=nowhere", 2_000, 12),
        ):
            measure = f"{name}, 20,000 entries ÷ {smaller:,}"
            _compare_reads(measure, path, games[smaller], games[20_000], 3 * rounds, at_most)


def _compare_reads(measure, path, small_game, large_game, count, at_most):
    reads = [lambda game=game: game.send("GET", path).raise_for_status() for game in (small_game, large_game)]
    small, large = map(median, zip(*(map(milliseconds, reads) for _ in range(count)), strict=True))
    report(measure, large / small, f"{large:,.1f} ms, {small:,.1f} ms", at_most=at_most)
