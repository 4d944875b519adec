import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.http.kinds import KINDS
from tests.http.wire import listening
from tests.support.games import problem


def add(game, name="Mr. Pell", kind="person", **fields):
    return game.do("/dossier", kind=kind, name=name, **fields)


def ids(game, **query):
    return [card["id"] for card in game.read("/dossier", **query)["items"]]


def test_a_card_is_added_edited_and_removed_and_its_id_is_never_reused(game):
    entry = add(game, text="Night clerk")
    card = {"id": 1, "kind": "person", "name": "Mr. Pell", "text": "Night clerk", "status": "open"}
    assert entry["card"] == game.read("/dossier/1") == card | {"links": [], "clock": None, "secret": False}
    assert add(game, "The archive", "Place", links=[1], clock={"segments": 6})["created_id"] == 2
    edit = game.do("/dossier/2", "PATCH", status="closed", clock={"filled": 2})
    assert ("closed" in edit["summary"], "2 of 6" in edit["summary"], edit["card"]["links"]) == (True, True, [1])
    assert game.do("/dossier/2", "PATCH", clock=None)["card"]["clock"] is None
    game.do("/dossier/1", "DELETE")
    assert game.read("/dossier/2")["links"] == game.read("/dossier")["items"][0]["links"] == []
    game.do("/dossier/2", "DELETE")
    problem(game.send("GET", "/dossier/2"), 404)
    assert add(game)["created_id"] == 3


def test_wrong_cards_are_refused_and_change_nothing(kind, game):
    add(game)
    game.refused(409, "unknown-card", "/dossier", kind="clue", name="x", links=[7])
    game.refused(422, None, "/dossier/1", "PATCH", clock={"filled": 1})
    game.refused(422, None, "/dossier/1", "PATCH", links=[1])
    game.refused(422, None, "/dossier/1", "PATCH", clock={"segments": 4, "filled": 5})
    game.refused(409, "unknown-card", "/notes", text="x", about=[2])
    game.refused(422, None, "/notes", text="x", about=list(range(1, 12)))
    problem(kind.send_roll(game, about=[1, 2]), 409, "unknown-card")
    assert kind.roll(game, about=[1])["about"] == [1]


def test_the_dossier_is_filtered_in_any_letter_case(game):
    add(game, "Café Noir", "place")
    add(game, "Pell", text="Drinks at the CAFÉ", status="closed")
    add(game, "Gull")
    assert [ids(game, q="É"), ids(game, kind="person"), ids(game, status="open", kind="person")] == [
        [1, 2],
        [2, 3],
        [3],
    ]
    assert ids(game, q="%") == []


def test_a_draw_is_among_the_open_cards_that_are_not_secret(game):
    game.refused(409, "nothing-to-draw", "/dossier/draw")
    for fields in ({}, {"secret": True}, {"status": "closed"}, {"kind": "clue"}, {"name": "Gull"}):
        add(game, **fields)
    assert [game.do("/dossier/draw", dice={"d3": [face]})["about"] for face in (1, 2, 3)] == [[1], [4], [5]]
    drawn = game.do("/dossier/draw", kind="person", dice={"d2": [2]})
    assert (drawn["about"], drawn["oracle"]["text"]) == ([5], "Gull")


def test_undo_passes_over_cards_and_they_leave_a_choice_open(kind, game):
    played, offered = kind.open_choice(game), game.next_ids
    add(game)
    game.do("/dossier/draw")
    assert game.next_ids == offered
    assert game.do("/undo")["undoes"] == played["seq"]
    assert ids(game) == [1]


def test_for_anyone_but_the_owner_a_secret_does_not_exist(kind, game):
    player = game.invite("player")
    add(game)
    hidden = add(game, "The mole", secret=True, about=[1])
    assert (hidden["created_id"], hidden["card"], hidden["request"], hidden["about"]) == (2, None, {}, [])
    add(game, "Gull")
    linked = game.do("/dossier/1", "PATCH", links=[2, 3], about=[2, 3])
    assert linked["card"]["links"] == linked["request"]["links"] == linked["about"] == [3]
    for method in ("GET", "PATCH", "DELETE"):
        secret, missing = (problem(player.send(method, f"/dossier/{n}"), 404)["detail"] for n in (2, 9))
        assert secret == missing.replace("9", "2")
    player.refused(409, "unknown-card", "/notes", text="x", about=[2])
    player.refused(403, None, "/dossier", kind="clue", name="x", secret=True)
    narrated = game.do("/dossier/2", "PATCH", text="x", note="A slip")
    assert (narrated["note"], narrated["secret"]["note"]) == (None, "A slip")
    assert game.do(f"/notes/{hidden['seq']}", "PUT", text="A slip")["face_down"]
    assert "A slip" not in player.send("GET", "/log").text
    player.do("/dossier/1", "PATCH", links=[])
    assert (game.read("/dossier/1")["links"], ids(game), ids(player)) == ([2], [1, 2, 3], [1, 3])
    assert game.do("/dossier/2", "PATCH", secret=False)["card"]["name"] == "The mole"
    assert player.read("/dossier/1")["links"] == [2]


def test_an_export_holds_the_cards_that_its_reader_may_see_and_the_counter(kind, game, api):
    add(game)
    add(game, "The mole", secret=True, links=[1])
    game.do("/dossier/1", "PATCH", links=[2])
    for reader in (game, game.invite("player")):
        copy = kind.imported(api, json.dumps(reader.read("/export")))
        assert copy.read("/dossier") == reader.read("/dossier")
        assert add(copy)["created_id"] == 3
    export = game.read("/export")
    for wrong in ({"last_card": 1}, {"dossier": [export["dossier"][0] | {"links": [9]}]}):
        problem(kind.send_import(api, json.dumps(export | wrong)), 422, "invalid-export")


def test_a_dossier_holds_1000_cards(kind, game, api):
    cards = [{"id": n, "kind": "clue", "name": f"Clue {n}"} for n in range(1, 1001)]
    full = kind.imported(api, json.dumps(game.read("/export") | {"dossier": cards, "last_card": 1000}))
    assert ids(full) == list(range(1, 1001))
    full.refused(409, "game-full", "/dossier", kind="clue", name="One more")
    full.do("/dossier/5", "DELETE")
    assert add(full)["created_id"] == 1001


CARD = st.integers(1, 5)
CARDS = st.lists(CARD, unique=True, max_size=3)
STEPS = st.tuples(
    st.sampled_from(["add", "hide", "edit", "link", "remove", "note", "roll", "draw", "undo", "redo"]), CARD, CARDS
)


@settings(max_examples=25)
@given(kind=st.sampled_from(KINDS), steps=st.lists(STEPS, min_size=8, max_size=20))
def test_no_byte_of_a_secret_reaches_a_player_or_a_spectator(api, kind, steps):
    game, secrets = kind.start(api), set()
    secrets.add(add(game, "hush", text="hush", secret=True)["created_id"])
    for verb, card, cards in steps:
        words = "hush" if verb == "hide" or card in secrets else "plain"
        method, path, body = {
            "add": ("POST", "/dossier", {"kind": "clue", "name": "plain", "links": cards, "about": cards}),
            "hide": ("POST", "/dossier", {"kind": "thread", "name": words, "text": words, "secret": True}),
            "edit": ("PATCH", f"/dossier/{card}", {"name": f"{words} 2", "text": words, "clock": {"segments": 4}}),
            "link": ("PATCH", f"/dossier/{card}", {"links": cards}),
            "remove": ("DELETE", f"/dossier/{card}", None),
            "note": ("POST", "/notes", {"text": "plain", "about": cards}),
            "roll": ("POST", kind.rolling[0], kind.rolling[1] | {"about": cards}),
        }.get(verb) or ("POST", "/dossier/draw" if verb == "draw" else f"/{verb}", None)
        answer = game.send(method, path, body)
        if verb == "hide":
            secrets.add(answer.json()["entry"]["created_id"])
    paths = ["", "/log", "/log?q=hush", "/dossier", "/dossier?q=hush", "/recap", "/export"]
    journals = ["/journal", "/journal?style=story&format=html"]
    for reader in (game.invite("player"), game.invite("spectator")):
        seen = [reader.send("GET", path).text for path in [*paths, *journals, *(f"/dossier/{n}" for n in secrets)]]
        with listening(reader, after=0) as events:
            seen.append(json.dumps(events.take(game.state["version"])))
        assert "hush" not in "".join(seen)
        log, cards = reader.read("/log")["items"], reader.read("/dossier")["items"]
        named = [each["links"] for each in [*cards, *(entry["card"] for entry in log if entry["card"])]]
        named += [entry["about"] + entry["request"].get("links", []) + [entry["request"].get("card")] for entry in log]
        assert not {number for numbers in named for number in numbers} & secrets
    assert "hush" not in "".join(game.send("GET", path).text for path in journals)
