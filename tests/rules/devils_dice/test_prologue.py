import pytest

from tests.rules.devils_dice.session import FULL, STATS, Session

QUESTIONS = ["identity", "incident", "health", "gear", "soul", "vices", "handler", "home"]
CONTACTS = {
    "medic": ["Sam Khan", "Zacharia Aum", "Dr. Taylor"],
    "supplier": ["Sister Marianna", "Dr. Chapman", "Chessa"],
    "haunt": ["The Garret", "Gilgamesh", "Morgan's coven"],
    "handler": ["Agent Jerusalem", "Luke Collins", "Jean Jules Pierre"],
}


@pytest.mark.parametrize(("face", "rating"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_each_die_sets_a_rating_and_a_contact(face, rating):
    game = Session.create(dice={"d6": [face] * 8})
    contacts = game.state["character"]["contacts"]
    assert game.ratings == dict.fromkeys(STATS, rating) | {"resonance": 0}
    assert {role: (contact["name"], contact["lost"]) for role, contact in contacts.items()} == {
        role: (names[rating - 1], False) for role, names in CONTACTS.items()
    }


@pytest.mark.parametrize(
    ("place", "decided"),
    list(
        enumerate(["identity", "incident", "health medic", "gear supplier", "soul haunt", "vices", "handler", "home"])
    ),
)
def test_the_eight_dice_are_read_in_the_order_of_the_questions(place, decided):
    def sheet(faces):
        character = Session.create(dice={"d6": faces}).state["character"]
        return character.pop("contacts") | character | {"conditions": None}

    low = sheet([1] * 8)
    high = sheet([6 if index == place else 1 for index in range(8)])
    assert {field for field in low if low[field] != high[field]} == set(decided.split())


def test_a_rolled_prologue_goes_straight_to_play():
    game = Session.create()
    state = game.state
    assert (state["phase"], state["character"]["name"], state["contracts"]) == ("play", "Kassandra King", [])
    assert [state[field] for field in ("prologue", "bonus", "foe", "pending", "ending")] == [None] * 5
    assert [die["sides"] for die in game.first_entry["dice"]] == [6] * 8
    game.refuses("wrong-phase", "prologue")


def test_a_guided_prologue_asks_one_question_at_a_time_and_makes_the_same_character():
    faces = [1, 4, 6, 2, 5, 6, 3, 4]
    game = Session.create(prologue="guided")
    for place, face in enumerate(faces):
        state = game.state
        assert (state["phase"], state["character"], game.next_ids) == ("prologue", None, ["prologue"])
        assert (state["prologue"]["question"], len(state["prologue"]["answers"])) == (QUESTIONS[place], place)
        game.play("prologue", **({"die": face} if place % 2 else {"dice": {"d6": [face]}}))
    assert (game.state["phase"], game.state["prologue"]) == ("play", None)
    assert game.state["character"] == Session.create(dice={"d6": faces}).state["character"]


def test_nothing_is_played_before_the_prologue_is_over():
    game = Session.create(prologue="guided")
    for move in ("face-danger", "heart-to-heart", "pay-the-price", "ask-the-devil", "devils-bargain"):
        game.refuses("wrong-phase", move)
    game.refuses("wrong-phase", "edit-character", **FULL)
    game.refuses("wrong-phase", "ending", reason="Love")


@pytest.mark.parametrize("body", [{"die": 0}, {"die": 7}, {"die": 2, "dice": {"d6": [2]}}])
def test_a_question_takes_a_real_face_in_one_way(body):
    Session.create(prologue="guided").refuses("invalid-request", "prologue", **body)


def test_a_question_takes_one_die():
    Session.create(prologue="guided").refuses("dice-count", "prologue", dice={"d6": [1, 2]})


def test_the_story_opens_with_a_contract(game):
    game.roll("face-danger", "success")
    assert game.next_ids[0] == "sign-a-contract"
    game.roll("sign-a-contract", "mixed")
    assert game.next_ids[0] != "sign-a-contract"


def test_the_guided_prologue_offers_each_answer_with_its_contact_and_its_rating():
    game = Session.create(prologue="guided")
    game.play("prologue", die=1)
    game.play("prologue", die=1)
    options = game.inputs("prologue")["die"]["options"]
    assert [option["value"] for option in options] == [1, 4, 6]
    assert (options[0]["label"][:9], "(Health 1)" in game.play("prologue", die=1)["summary"]) == ("Sam Khan.", True)


def test_the_opening_tells_the_place_and_the_job_and_asks_about_the_place(game):
    entry = game.play("opening")
    assert entry["oracle"]["oracle"] == "opening"
    assert all(game.state["opening"][part] in entry["summary"] for part in ("place", "job"))
    assert entry["envision"]["card"] == "place"


def test_an_opening_that_is_rolled_again_takes_back_the_first(game):
    summaries = [game.play("opening")["summary"] for _ in range(2)]
    assert ["somewhere else" in summary for summary in summaries] == [False, True]
