"""The routes that only Band of Blades has. Its rules are tested in `tests/rules/band_of_blades`."""

import pytest

from tests.rules.band_of_blades.campaign import AID
from tests.support.forms import plainest_body
from tests.support.games import problem
from tests.support.short import ShortGame
from tests.support.squad import Squad, assert_imports, export_with_a_full_roster


@pytest.fixture
def squad(api):
    return Squad.muster(api)


def test_the_play_aid_is_served(api):
    assert api.get("/rules/band-of-blades").json() == AID


def test_every_path_in_next_takes_its_own_form(squad):
    squad.edit(armor=1)
    squad.move("inflict", character=1, harm=1)
    actions = squad.state["next"]
    assert {"suffer:1", "teamwork", "add-clock"} <= {action["id"] for action in actions}
    for action in actions:
        entry = squad.do(action["path"].removeprefix(squad.path), **plainest_body(action))
        assert entry["kind"] == action["id"].partition(":")[0]
        squad.do("/undo")


def test_both_previews_and_the_odds_are_served(squad):
    terms = {"position": "desperate", "effect": "standard", "against": {"threat": 3}, "clock": 1}
    squad.move("declare", character=1, action="skirmish", goal="Hold")
    squad.move("judge", attempt=1, **terms)
    direct = squad.send("POST", "/preview", {"character": 1, "action": "skirmish", **terms}).json()
    assert squad.send("POST", "/attempts/1/preview").json() == direct
    assert direct["stakes"] == {"clock_filled": 0, "harm": 25 / 36, "death": 25 / 36, "lost": 0}
    squad.move("roll", 1, 1, attempt=1)
    odds = squad.read("/consequences/1/odds")
    assert (odds["fatal"], odds["resist"]["prowess"]) == (True, {"pool": 1, "stress": 2.5, "trauma": 0, "lost": 0})


def test_a_preview_changes_nothing_and_is_refused_as_its_roll_would_be(squad):
    before = squad.state
    assert squad.send("POST", "/preview", {"character": 1, "action": "skirmish"}).json()["pool"] == 2
    problem(squad.send("POST", "/preview", {"character": 9, "action": "skirmish"}), 409, "unknown-character")
    assert squad.state == before


def test_the_odds_of_resisting_count_grit_on_request(squad):
    squad.edit(playbook="soldier")
    squad.move("inflict", character=1, harm=2)
    assert squad.read("/consequences/1/odds", specialist=True)["resist"]["prowess"]["pool"] == 3


def test_a_player_is_told_what_is_the_game_masters_to_do(squad):
    assert "game master" in squad.invite("player").refused(403, "forbidden", "/moves/judge", attempt=1)["detail"]


def test_a_sheet_shows_its_external_id_to_the_owner_alone_and_a_clash_names_its_holder(squad):
    squad.edit(2, external_id="Actor.1")
    assert [seat.read("/characters/2")["external_id"] for seat in (squad, squad.invite("player"))] == ["Actor.1", None]
    assert squad.refused(409, "external-id-taken", "/characters/1", "PATCH", external_id="Actor.1")["id"] == "2"


def test_a_full_roster_is_imported_and_one_seat_may_act_for_half_of_it(api):
    export = export_with_a_full_roster(Squad.create(api, "campaign"))
    squad = Squad.created(api, "campaign", api.post("/campaigns/import", json=export))
    squad.invite("player", characters=list(range(100, 201))).do("/moves/action-roll", character=200, action="skirmish")
    assert len(assert_imports(squad).state["characters"]) == 200


def test_it_works_the_short_way(squad):
    master = ShortGame.of(squad)
    vey = ShortGame.of(squad.invite("player", characters=[1]))
    master.act("engagement", {"goal": "The bridge", "squad": ["Vey", "Osk"], "pool": 1})
    turn = vey.act("declare", {"character": "Vey", "action": "Skirmish", "goal": "Hold the gate"})
    assert "game master's turn" in turn["sheet"]
    problem(vey.attempt("roll:1"), 409, "not-listed")
    master.act("judge", {"attempt": 1, "against.threat": 2, "position": "risky", "effect": "standard"})
    assert vey.read("/actions/roll:1")["odds"]["failure"] == 1 / 4
    assert "Vey rolls Skirmish" in vey.act("roll:1", {"push": ["die"]})["summary"]
    master.act("debrief")
    master.act("campaign-action:recruit", {"names": "Ana\nBo"})
    master.act("edit-tracks", {"stores.food": 2})
    assert (len(squad.state["characters"]), squad.state["stores"]) == (5, {"food": 2})


def test_the_short_way_judges_again_and_reaches_the_end_of_a_long_next(squad):
    squad.move("declare", character=1, action="skirmish", goal="Hold")
    squad.move("judge", attempt=1, effect="great", against={"threat": 3}, clock=1, ignore_harm=[2])
    before = squad.state["attempts"][0]["terms"]
    seq = ShortGame.of(squad).act("judge:1", {"position": "desperate"})["seq"]
    assert squad.state["attempts"][0]["terms"] == before | {"position": "desperate", "seq": seq}
    for _ in range(30):
        squad.move("inflict", character=1, harm=1)
    assert "One more" in ShortGame.of(squad).act("add-clock", {"name": "One more"})["summary"]
