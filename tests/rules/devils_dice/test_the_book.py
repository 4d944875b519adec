"""Where the game follows its book beyond the numbers: the opening, its questions, its advice and its warnings."""

import pytest

from tests.rules.devils_dice.session import ACTIONS, Session


def defaults(game):
    return {field["name"]: field["default"] for field in game.action("sign-a-contract")["inputs"]}


def test_the_opening_fills_in_the_first_contract(game):
    assert (game.next_ids[:2], game.state["opening"]) == (["sign-a-contract", "opening"], None)
    game.play("opening")
    results = game.play("opening", dice={"d100": [1, 1, 1, 2]})["oracle"]["results"]
    assert [result["table"] for result in results] == ["location", "hidden", "action", "target"]
    assert game.state["opening"] == {"place": "Oasis, hidden inside a mall", "job": "Search / Angel"}
    assert defaults(game) == {"task": "Search / Angel", "contact": "handler"}
    game.roll("face-danger", "failure")
    game.refuses("pending", "opening")
    game.play("waive")
    game.roll("sign-a-contract", "success")
    assert (game.state["contracts"][0]["contact"], "opening" in game.next_ids) == (None, False)
    game.refuses("already-begun", "opening")


@pytest.mark.parametrize(
    ("move", "outcome", "devil", "card"),
    [
        ("gather-information", "mixed", 12, "clue"),
        ("gather-information", "critical", 12, "clue"),
        ("gather-information", "success", 33, "thread"),
        ("reflect", "success", 12, "clue"),
        ("compel", "mixed", 12, "thread"),
        ("sign-a-contract", "failure", 12, "thread"),
        ("change-the-scene", "success", 12, "place"),
        ("face-danger", "failure", 100, "thread"),
        ("face-danger", "success", 12, None),
        ("gather-information", "failure", 12, None),
    ],
)
def test_a_result_asks_the_books_question(game, move, outcome, devil, card):
    envision = game.roll(move, outcome, devil)["envision"]
    assert (envision and envision["card"]) == card


def test_a_bargain_asks_for_the_new_outcome(game):
    game.roll("reflect", "failure")
    assert game.play("devils-bargain")["envision"]["card"] == "clue"


@pytest.mark.parametrize("move", ["compel", "face-danger"])
def test_four_or_more_gets_her_out_of_a_fight_if_she_means_it_to(game, move):
    game.roll("get-bloody", "mixed")
    game.choose("lose-initiative")
    game.roll(move, "success")
    game.roll(move, "failure", to_end_fight=True)
    assert game.state["foe"]
    game.play("devils-bargain")
    assert game.state["foe"] is None
    game.play("undo")
    game.play("undo")
    assert [field["name"] for field in game.action(move)["inputs"]] == ["to_end_fight"]
    game.roll(move, "mixed", to_end_fight=True)
    assert game.state["foe"] is None


def test_a_quiet_move_in_a_fight_is_advised_on_and_the_escape_leads_with_running_or_fighting(game):
    assert game.roll("stake-out", "success")["advice"] is None
    game.roll("get-bloody", "mixed")
    game.choose("lose-initiative")
    assert "fight" in game.roll("stake-out", "success")["advice"]
    game.play("ending", reason="Love")
    assert (game.next_ids[:2], game.open_rolls) == (["face-danger", "get-bloody"], set(ACTIONS))


def test_what_would_bring_on_a_crisis_carries_a_warning(game):
    game.edit(health=2, vices=1, resonance=5)
    game.roll("get-bloody", "mixed")
    warnings = {action["id"]: action["warning"] for action in game.state["next"] if action["warning"]}
    assert {name: "Face to Face" in text for name, text in warnings.items()} == {
        "choice:lose-health": False,
        "choice:lose-vices": True,
        "choice:gain-resonance": True,
    }
    game.edit(resonance=6)
    game.choose("lose-initiative")
    game.roll("reflect", "mixed")
    assert "overflow" in game.action("devils-bargain")["warning"]


@pytest.mark.parametrize(("rule", "crisis"), [("that-contact", "heart-to-heart"), ("every-contact", "face-to-face")])
def test_the_last_straw_is_a_house_rule(game, rule, crisis):
    game.play("settings", house_rules={"last_straw": rule})
    game.edit(health=0)
    game.roll("heart-to-heart", "failure")
    game.edit(gear=0)
    assert game.pending == ("move", crisis)


def test_overrides_can_be_forbidden_but_not_the_guided_prologues_dice_or_her_story():
    game = Session.create(prologue="guided", house_rules={"overrides": "nobody", "entered_dice": "nobody"})
    for _ in range(8):
        game.play("prologue", die=6)
    game.refuses("house-rule", "waive")
    for fields in ({"health": 1}, {"contacts": {"medic": {"lost": True}}}):
        game.refuses("house-rule", "edit-character", **fields)
    summary = game.edit(name="Kay", identity="A liar", incident="A fire", home="A tent")["summary"]
    assert all(word in summary for word in ("Kay", "A liar", "A fire", "A tent"))


def test_the_opening_suggests_no_handler_who_is_lost(game):
    game.lose("handler")
    game.play("opening")
    assert defaults(game)["contact"] is None
