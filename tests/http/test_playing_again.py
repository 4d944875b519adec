"""The `again` of an undone play, tried on the rules alone."""

import pytest

from domain.journal.story.repeating import Again
from tests.http.bare_game import BareGame

MIXED = {"d6": [5, 4, 1], "d100": [12]}


@pytest.fixture
def session():
    return BareGame("session", dice={"d6": [6] * 8})


@pytest.fixture
def campaign():
    table = BareGame("campaign")
    table.play("add-character", name="Vey", actions={"skirmish": 2})
    table.play("add-character", name="Osk")
    return table


def test_a_fight_begins_again_with_its_foe_and_rank(session):
    again = session.take_back("get-bloody", foe="The dog", rank="troublesome", note="I swing")
    assert again == Again("get-bloody", {"rank": "troublesome", "foe": "The dog"})


def test_a_fight_that_went_on_sets_no_new_foe(session):
    session.play("get-bloody", foe="The dog", rank="troublesome", dice={"d6": [5, 4, 1, 1], "d100": [12]})
    session.play("waive")
    assert session.take_back("get-bloody") == Again("get-bloody", {})


def test_an_input_that_was_left_empty_does_not_get_its_default_back(session):
    session.play("opening")
    assert session.take_back("sign-a-contract", task="Find her").values == {"task": "Find her", "contact": None}


def test_a_way_of_asking_is_its_own_action(session):
    again = session.take_back("ask-the-devil", method="pick-two", likely="Run", otherwise="Hide")
    assert again == Again("ask-the-devil:pick-two", {"likely": "Run", "otherwise": "Hide"})


def test_an_answer_is_offered_again_only_for_the_choice_that_it_answered(session):
    opened = session.play("face-danger", dice=MIXED)
    answer = session.play("choice", option="lose-health", for_seq=opened.seq)
    session.undo()
    assert session.find_again(answer) == Again("choice:lose-health", {})
    session.undo()
    assert session.find_again(answer) is None
    session.play("face-danger", dice=MIXED)
    assert session.find_again(answer) is None


def test_a_prologues_answer_is_never_offered_for_another_question():
    session = BareGame("session", prologue="guided")
    session.play("prologue", die=1)
    second = session.play("prologue", die=4)
    session.undo()
    assert session.find_again(second) == Again("prologue", {"die": 4})
    session.undo()
    assert session.find_again(second) is None


def test_an_edit_is_no_action_of_next(session):
    assert session.take_back("edit-character", gear=1) is None


def test_nested_values_and_lists_are_flat(campaign):
    team = {"character": 1, "action": "skirmish", "members": [{"character": 2}]}
    again = campaign.take_back("teamwork", **team, push=["effect"], against={"threat": 3})
    sent = {"character": 1, "members.character": [2], "push": ["effect"], "against.threat": 3}
    assert (again.action, {name: again.values[name] for name in sent}) == ("teamwork", sent)


def test_a_setup_by_fortune_names_its_action(campaign):
    again = campaign.take_back("setup", character=1, benefit="effect", fortune=2)
    assert (again.values["action"], again.values["fortune"]) == ("fortune", 2)


def test_each_step_of_an_attempt_finds_its_action(campaign):
    campaign.play("declare", character=1, action="skirmish", goal="Hold")
    campaign.play("declare", character=2, action="scout", goal="Look")
    first = campaign.take_back("judge", attempt=2, position="desperate")
    assert (first.action, first.values["attempt"], first.values["position"]) == ("judge", 2, "desperate")
    campaign.play("judge", attempt=1)
    campaign.play("judge", attempt=2, against={"threat": 2})
    second = campaign.take_back("judge", attempt=2, position="controlled")
    assert (second.action, second.values["position"]) == ("judge:2", "controlled")
    assert second.values["against.threat"] is None
    assert campaign.take_back("roll", attempt=2, push=["die"]) == Again("roll:2", {"push": ["die"], "trade": False})


def test_suffering_finds_its_own_consequence(campaign):
    campaign.play("inflict", character=1, harm=1)
    campaign.play("inflict", character=2, harm=1)
    again = campaign.take_back("suffer", consequence=2, option="take", text="A cut")
    assert again == Again("suffer:2", {"option": "take", "text": "A cut"})


def test_a_soldier_who_is_gone_cannot_roll_again(campaign):
    rolled = campaign.play("action-roll", character=2, action="scout")
    campaign.undo()
    campaign.play("remove-character", 2)
    assert campaign.find_again(rolled) is None
