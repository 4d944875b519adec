"""What one seat may do to another's work."""

import json

from tests.http.kinds import BOT, JSON
from tests.http.wire import listening
from tests.support.games import problem


def test_the_only_owner_stays_unless_a_key_owns_the_game(kind, game, keyed):
    mine = f"/tokens/{game.state['you']['id']}"
    game.refused(409, "last-owner", mine, "PATCH", role="player")
    problem(game.send("DELETE", mine), 409, "last-owner")
    game.invite("owner")
    assert game.send("DELETE", mine).status_code == 204
    keys = kind.start(keyed, BOT)
    assert keys.send("DELETE", f"/tokens/{keys.state['you']['id']}").status_code == 204


def test_a_changed_seat_is_logged_and_undo_passes_over_it(kind, game):
    player = game.invite("player")
    played = kind.roll(game)["seq"]
    with listening(player, passages=True) as events:
        for change in ({"label": "Ann"}, {"role": "spectator"}, {"role": "owner"}):
            game.send("PATCH", f"/tokens/{player.seat}", change).raise_for_status()
            if "role" in change:
                ((_, event),) = events.take(1)
                assert (event["entry"]["kind"], event[game.noun]["you"]["role"]) == ("seat", change["role"])
    assert (event["passages"], event["entry"]["seq"], game.state["undo_seq"]) == (None, played + 2, played)


def test_only_an_owner_reverses_an_owner(kind, game):
    player = game.invite("player")
    kind.roll(game)
    player.refused(403, "forbidden", "/undo")
    kind.roll(player)
    game.do("/undo")
    player.refused(403, "forbidden", "/redo")
    game.do("/redo")
    player.refused(403, "forbidden", "/undo")
    note = f"/notes/{player.do('/notes', text='Rude')['seq']}"
    for method, body in (("PUT", {"text": "Polite"}), ("DELETE", {})):
        game.do(note, method, **body)
        player.refused(403, "forbidden", note, "PUT", text="Rude")


def test_a_player_removes_only_the_cards_that_they_filed(game):
    player = game.invite("player")
    for seat in (game, player):
        seat.do("/dossier", kind="clue", name="A key")
    player.refused(403, "forbidden", "/dossier/1", "DELETE")
    game.do("/dossier/2", "PATCH", text="Brass")
    player.do("/dossier/2", "DELETE")


def test_undo_and_redo_pass_over_an_edit_that_changes_nothing(kind, game):
    path, echo = ("/character", {"health": 3}) if kind.noun == "session" else ("/characters/1", {"actions": {"rig": 0}})
    player = game.invite("player")
    played = kind.roll(player)["seq"]
    game.do(path, "PATCH", **echo)
    assert player.do("/undo")["undoes"] == played
    game.do(path, "PATCH", **echo)
    assert player.do("/redo")["redoes"] == game.read("/passages")["items"][-1]["seq"] == played


def test_the_longest_request_fits_however_it_is_escaped(game):
    card = {"kind": "clue", "name": "🎲" * 200, "text": "🎲" * 10_000, "note": "🎲" * 10_000}
    assert game.send("POST", "/dossier", content=json.dumps(card), headers=JSON).status_code == 200


def test_an_import_with_a_blank_name_is_refused(kind, game, api):
    export = game.read("/export")
    saved = export[game.noun]
    (saved.get("character") or saved["characters"][0])["name"] = " "
    assert "must not be blank" in problem(kind.send_import(api, json.dumps(export)), 422)["detail"]


def test_an_upload_replaces_only_a_table_of_the_same_given_name(game):
    def upload(name, **query):
        body = {"rows": [{"min": 1, "max": 2, "text": "Rain"}]} | ({"name": name} if name else {})
        answer = game.send("POST", "/tables", body, params=query).json()
        return answer.get("entry", answer)

    names = [None, None, "Loot +1", "Loot -1", "Погода 1", "Имена 1"]
    assert [upload(name)["tables"][0]["id"] for name in names] == ["table", "table-2", "loot-1", "loot-1-2", "1", "1-2"]
    assert upload("Loot 1", dry_run=True)["tables"][0]["id"] == "loot-1-3"
    again = upload("Loot -1")
    assert (again["request"]["slugs"], "replaces" in again["summary"]) == (["loot-1-2"], True)
    assert len(game.read("/tables")["items"]) == len(names)
