"""The routes that only Devil's Dice has. Its rules are tested in `tests/rules/devils_dice`."""

from tests.rules.devils_dice.session import ACTIONS, CRISES, FULL
from tests.rules.devils_dice.test_pools import DICE_AT
from tests.rules.devils_dice.test_prologue import QUESTIONS
from tests.support.forms import plainest_body
from tests.support.games import bearer, problem
from tests.support.session import Session


def test_the_menu_lists_every_move_with_their_pools(api):
    items = {item["id"]: item for item in api.get("/moves").json()["items"]}
    assert set(items) == {*ACTIONS, *CRISES, "devils-bargain", "pay-the-price", "ask-the-devil"}
    assert len({item["operation"] for item in items.values()}) == len(items)
    assert all(api.get(f"/moves/{move}").json() == item for move, item in items.items())
    for move, spans in DICE_AT.items():
        lines = items[move]["pool"]["lines"]
        served = {line["attribute"]: "".join(map(str, range(line["min"], line["max"] + 1))) for line in lines}
        assert tuple(served.get(attribute, "") for attribute in FULL) == spans
    problem(api.get("/moves/moonwalk"), 404)


def test_the_menu_gives_guidance_and_the_ranks_of_foe(api):
    moves = {move["id"]: move for move in api.get("/moves").json()["items"]}
    assert all(moves[move]["guidance"] for move in ACTIONS)
    assert [rank["harm"] for rank in moves["get-bloody"]["ranks"]] == [1, 2, 3]


def test_the_questions_are_served_as_data(api):
    items = api.get("/prologue").json()["items"]
    assert [item["question"] for item in items] == QUESTIONS
    for item in items:
        assert [(option["min"], option["max"]) for option in item["options"]] == [(1, 3), (4, 5), (6, 6)]


def test_the_odds_are_those_of_the_pool_that_next_promises(api):
    game = Session.at_full_strength(api)
    (odds,) = [item for item in game.read("/odds")["items"] if item["move"] == "face-danger"]
    assert odds["pool"] == game.action("face-danger")["pool"] == 3
    assert odds["odds"] == api.get("/dice/3/odds").json()


def test_each_kind_of_refusal_has_its_status(api):
    game = Session.create(api, dice={"d6": [6] * 8}, house_rules={"overrides": "nobody"})
    game.refused(403, "house-rule", "/waive")
    game.refused(404, "not-found", "/contracts/1", "PATCH", status="open")
    game.refused(409, "no-bargain", "/moves/devils-bargain")
    game.refused(422, "invalid-request", "/moves/compel", contact="handler")
    assert game.refused(422, "dice-count", "/moves/face-danger", dice={"d6": []})["dice_needed"] == {"d6": 3}


def test_a_client_that_only_follows_the_paths_in_next_reaches_the_end(api):
    game = Session.create(api, seed="0", prologue="guided")
    state = game.state
    for turn in range(300):
        actions = [action for action in state["next"] if not action["id"].startswith("ask-the-devil")]
        if not actions:
            break
        action = actions[turn % len(actions)]
        if turn > 50 and actions[-1]["id"] == "ending":
            action = actions[-1]
        response = api.request(action["method"], action["path"], json=plainest_body(action), headers=bearer(game.token))
        assert response.status_code == 200, response.text
        state = response.json()["session"]
    assert state["phase"] == "ended"
