import pytest

from tests.rules.band_of_blades.squad import Squad, assessed
from tests.support.games import problem
from tests.support.short import ShortGame

TERMS = {"position": "risky", "effect": "standard"}


def seat(squad, *characters):
    return Squad(squad.client, "campaign", squad.id, squad.invite("player", characters=characters).token)


def declared(squad, character=1, **terms):
    number = squad.move("declare", character=character, action="skirmish", goal="Hold the gate")["created_id"]
    return number, squad.move("judge", attempt=number, **TERMS | terms)["seq"]


def test_the_whole_conversation_ends_in_the_very_roll_that_one_request_makes(api):
    table, direct = (Squad.muster(api, seed="twins") for _ in range(2))
    vey, osk = seat(table, 1), seat(table, 2)
    terms = {"position": "desperate", "effect": "great", "against": {"threat": 3}, "bonus_dice": 1, "clock": 1}
    vey.move("declare", character=1, action="skirmish", goal="Hold the gate")
    assert (table.next_ids[0], "roll:1" in vey.next_ids) == ("judge", False)
    table.move("judge", attempt=1, **terms)
    offer = osk.move("offer-bargain", attempt=1, price="gain-corruption", amount=2)["created_id"]
    joined = osk.move("join", attempt=1, character=2, push=["die"])
    action = vey.state["next"][0]
    assert (action["id"], action["body"], action["pool"]) == ("roll:1", {"attempt": 1, "for_seq": joined["seq"]}, 3)
    assert "roll:1" not in osk.next_ids
    rolled = vey.move("roll", **action["body"], bargain=offer, push=["effect"])
    same = direct.roll(
        move="teamwork", goal="Hold the gate", push=["effect"], members=[{"character": 2, "push": ["die"]}],
        bargain={"price": "gain-corruption", "amount": 2}, **terms,
    )  # fmt: skip
    for field in ("kind", "summary", "rolls", "assessment", "dice", "created_id"):
        assert rolled[field] == same[field]
    for field in ("characters", "clocks", "consequences", "attempts"):
        assert table.state[field] == direct.state[field]
    passages = [each for each in table.send("GET", "/journal").text.split("\n\n") if "gate" in each and "Vey" in each]
    assert len(passages) == 1


def test_a_step_out_of_turn_says_whose_turn_it_is(squad):
    vey, osk = seat(squad, 1), seat(squad, 2)
    vey.move("declare", character=1, action="skirmish", goal="Hold")
    for caller, status, code, move, body in [
        (vey, 409, "not-judged", "roll", {"attempt": 1}),
        (vey, 403, "forbidden", "judge", {"attempt": 1, **TERMS}),
        (vey, 409, "already-declared", "declare", {"character": 1, "action": "sway", "goal": "Talk"}),
    ]:
        assert "game master" in caller.refused(status, code, f"/moves/{move}", **body)["detail"]
    first = squad.move("judge", attempt=1, **TERMS)["seq"]
    for move in ("roll", "drop"):
        assert "Vey's turn" in osk.refused(403, "forbidden", f"/moves/{move}", attempt=1)["detail"]
    squad.move("judge", attempt=1, position="desperate", effect="limited")
    vey.refused(409, "stale-action", "/moves/roll", attempt=1, for_seq=first)
    detail = vey.no_roll(403, "forbidden", "teamwork", members=[{"character": 2, "push": ["die"]}])["detail"]
    assert ("Osk" in detail, "can join" in detail) == (True, True)


def test_who_may_join_and_who_drops_out(squad):
    osk = seat(squad, 2)
    number, _ = declared(squad, clock=1)
    setup = squad.move("declare", character=3, action="shoot", goal="Cover", benefit="effect")["created_id"]
    osk.refused(409, None, "/moves/join", attempt=setup, character=2)
    osk.refused(403, None, "/moves/join", attempt=number, character=3)
    osk.move("join", attempt=number, character=2)
    osk.move("drop", attempt=number, character=2)
    for character in (2, 3):
        squad.move("join", attempt=number, character=character)
    squad.take(2, harm=3)
    assert squad.state["attempts"][0]["members"] == [{"character": 3, "push": []}]
    osk.refused(409, "incapacitated", "/moves/join", attempt=number, character=2)
    squad.move("offer-bargain", attempt=number, price="troublesome-clock", clock=1)
    squad.do("/clocks/1", "DELETE")
    squad.take(3, harm=4)
    (attempt,) = squad.state["attempts"]
    assert (attempt["members"], attempt["bargains"], attempt["terms"]["clock"]) == ([], [], None)
    for _ in range(5):
        squad.move("offer-bargain", attempt=number, price="betrayal")
    squad.refused(409, None, "/moves/offer-bargain", attempt=number, price="betrayal")
    squad.roll(6, 1)
    assert squad.state["attempts"] == []


def test_with_the_owners_terms_a_player_sets_none(api):
    squad = Squad.muster(api, house_rules={"terms": "owner"})
    vey = seat(squad, 1)
    squad.move("inflict", character=1, harm=1)
    assert not {"action-roll", "teamwork", "setup"} & set(vey.next_ids)
    vey.no_roll(403, "house-rule")
    vey.refused(403, "house-rule", "/moves/resist", consequence=1, attribute="prowess", bonus_dice=2)
    vey.refused(403, "house-rule", "/moves/fortune-roll", pool=2, clock=1)
    number, _ = declared(squad)
    for offerer in (vey, squad):
        offerer.move("offer-bargain", attempt=number, price="betrayal")
    assert [each["allowed"] for each in squad.state["attempts"][0]["bargains"]] == [False, True]
    vey.refused(403, "house-rule", "/moves/roll", attempt=number, bargain=1)
    squad.move("judge", attempt=number, **TERMS)
    assert vey.move("roll", attempt=number, bargain=1)["roll"]["pool"] == 3


@pytest.mark.parametrize(
    ("stated", "threat", "position", "harm"),
    [("risky", 3, "desperate", 4), ("risky", 0, "controlled", 0), ("desperate", 4, "desperate", 5)],
)
def test_the_gap_can_move_the_position(api, stated, threat, position, harm):
    squad = Squad.muster(api, house_rules={"gap_moves_position": True})
    assert assessed(squad.roll(4, 1, position=stated, against={"threat": threat}))[::3] == (position, harm)


def test_a_risky_opportunity_is_that_roll_again_at_risky(api):
    squad = Squad.muster(api, house_rules={"gap_moves_position": True})
    squad.roll(1, 1, against={"threat": 1}, effect="great", clock=1)
    entry = squad.move("suffer", consequence=1, option="risky-opportunity")
    (attempt,) = squad.state["attempts"]
    assert (attempt["character"], attempt["goal"], attempt["terms"]["seq"]) == (1, None, entry["seq"])
    assert assessed(squad.move("roll", 4, 1, attempt=attempt["id"])) == ("risky", 4, 4, 1)


def test_a_worse_position_is_remembered_until_the_next_roll(squad):
    for position, footing in (("controlled", "risky"), ("risky", "desperate")):
        opened = squad.roll(4, 1, position=position)["created_id"]
        assert squad.sheet()["footing"] is None
        squad.move("suffer", consequence=opened, option="worse-position")
        assert squad.sheet()["footing"] == footing
    declare = next(each for each in squad.state["next"] if each["id"] == "declare")
    assert "desperate" in declare["inputs"][0]["options"][0]["label"]


def test_the_game_master_adds_to_a_consequence_and_fortune_ticks_a_clock(squad):
    squad.roll(1, 1)
    both = {"consequence": 1, "option": "harm", "also": ["complication"], "clock": 1}
    seat(squad, 1).refused(403, None, "/moves/suffer", **both)
    squad.move("suffer", **both)
    assert (squad.harm(), squad.filled) == ([2], 2)
    squad.move("fortune-roll", 6, 6, pool=2, clock=1)
    assert squad.filled == 7


@pytest.mark.parametrize("first", ["resist", "use-armor"])
def test_armor_can_be_instead_of_resisting(api, first):
    squad = Squad.muster(api, house_rules={"armor_stacks": False})
    squad.edit(armor=1)
    squad.move("inflict", character=1, harm=3)
    bodies = {
        "resist": {"consequence": 1, "attribute": "prowess", "dice": {"d6": [6]}},
        "use-armor": {"consequence": 1},
    }
    squad.do(f"/moves/{first}", **bodies.pop(first))
    ((other, body),) = bodies.items()
    squad.refused(409, None, f"/moves/{other}", **body)
    assert other not in squad.next_ids


def test_next_lists_every_action_however_many_there_are(squad):
    for number in range(4, 13):
        squad.do("/characters", name=f"Rookie {number}")
    for character in range(1, 13):
        declared(squad, character)
    squad.move("inflict", character=1, harm=1)
    ids = squad.next_ids
    assert (ids[:4], ids[-1]) == (["suffer:1", "resist", "protect", "roll:1"], "add-clock")
    assert [each for each in ids if each.startswith("roll:")] == [f"roll:{n}" for n in range(1, 13)]


def test_it_works_the_short_way(squad):
    master, vey = ShortGame.of(squad), ShortGame.of(seat(squad, 1))
    master.act("engagement", {"goal": "The bridge", "squad": ["Vey", "Osk"], "pool": 1})
    turn = vey.act("declare", {"character": "Vey", "action": "Skirmish", "goal": "Hold the gate"})
    assert "game master's turn" in turn["sheet"]
    problem(vey.attempt("roll:1"), 409, "not-listed")
    master.act("judge", {"attempt": 1, "against.threat": 2, **TERMS})
    assert vey.read("/actions/roll:1")["odds"]["failure"] == 1 / 4
    assert "Vey rolls Skirmish" in vey.act("roll:1", {"push": ["die"]})["summary"]
    master.act("debrief")
    master.act("campaign-action:recruit", {"names": "Ana\nBo"})
    master.act("edit-tracks", {"stores.food": 2})
    assert (len(squad.state["characters"]), squad.state["stores"]) == (5, {"food": 2})
