"""`devils-dice reseed` changes every game's seed, and nothing else about it."""

import json

from api.games import GAMES
from domain.core import limits
from domain.core.chance.dice import compute_commitment, draw_face
from domain.services.checks.verify import verify
from schemas.export import parse_export
from tests.http.kinds import KINDS, SESSION, position
from tests.storage.direct import log_of, query
from tests.support.server import Server, run_cli


def reseed(server):
    done = run_cli("reseed", **server.settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_game_plays_on_with_a_new_seed_and_the_old_one_is_not_told(tmp_path, database_url):
    with Server(tmp_path, database_url=database_url) as server:
        games = [kind.start(server.client, seed="foreseen") for kind in KINDS]
        plays = [kind.roll(game) for kind, game in zip(KINDS, games, strict=True)]
        positions = [position(game) for game in games]
        journals = [game.send("GET", "/journal?style=story").text for game in games]
        assert "2 games" in reseed(server)
        assert [position(game) for game in games] == positions
        assert [game.send("GET", "/journal?style=story").text for game in games] == journals
        for kind, game, play in zip(KINDS, games, plays, strict=True):
            entry = log_of(game)[-1]
            assert (entry["kind"], entry["seed"]) == ("reseed", None)
            assert game.state["commitment"] == entry["commitment"] != compute_commitment("foreseen")
            assert game.do("/undo")["undoes"] == play["seq"]

            dice = game.do("/rolls", expression="20d20")["dice"]
            seed = game.do("/reveal")["seed"]
            assert compute_commitment(seed) == entry["commitment"]
            assert [die["face"] for die in dice] == [draw_face(seed, draw, 20) for draw in range(20)]

            export = game.send("GET", "/export").content
            verdict = verify(parse_export(export, GAMES)[1].log)
            assert (verdict.wrong, verdict.checked, verdict.unchecked) == ([], 20, len(play["dice"]))
            assert log_of(kind.imported(server.client, export))[:-1] == json.loads(export)["log"]


def test_full_and_ended_games_are_reseeded_and_so_are_more_than_fit_in_one_transaction(server):
    full, ended, *others = [SESSION.start(server.client) for _ in range(45)]
    url = server.settings["database_url"]
    query(url, f"UPDATE games SET size = {limits.FULL_GAME_BYTES} WHERE id = '{full.id}'")
    query(url, f"UPDATE games SET state = json_set(state, '$.phase', 'ended') WHERE id = '{ended.id}'")
    full.refused(409, "game-full", "/reveal")
    assert ended.state["phase"] == "ended"
    reseed(server)
    for game in (full, ended, *others):
        assert [entry["kind"] for entry in log_of(game)] == ["start", "reseed"]


def test_a_later_reveal_does_not_show_the_secret_dice_of_the_seed_that_was_replaced(server):
    game = SESSION.start(server.client)
    secret = game.do("/rolls", expression="1d20", secret=True)
    reseed(server)
    game.do("/reveal")
    assert log_of(game.invite("player"))[secret["seq"] - 1]["dice"] == []
