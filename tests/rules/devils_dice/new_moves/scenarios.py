"""Plays the new moves. `test_new_moves.py` runs this in a process whose rules have them."""

from api.games import GAMES
from schemas.codec import get_adapter
from schemas.devils_dice.reference import build_menu
from tests.rules.devils_dice.session import ACTIONS, CRISES, Session


def check_that_an_action_is_offered_with_its_pool():
    game = Session.at_full_strength()
    assert game.action("pick-a-lock")["pool"] == 2
    assert game.pools["pick-a-lock"] == 2
    assert build_menu()["pick-a-lock"].outcomes[1].text == "It opens, loudly."
    game.roll("compel", "failure")
    assert "pick-a-lock" not in game.next_ids
    game.refuses("pending", "pick-a-lock")


def check_that_an_action_is_followed_by_its_choice_and_undone():
    game = Session.at_full_strength()
    before = game.position
    assert game.roll("pick-a-lock", "mixed")["summary"].endswith("it opens, loudly. Choose what it takes.")
    assert game.pending == ("choice", "pick-a-lock")
    assert game.next_ids[:2] == ["choice:heard", "choice:lose-gear"]
    assert game.import_copy().position == game.position
    game.choose("lose-gear")
    assert game.ratings["gear"] == 2
    game.play("undo")
    assert game.pending == ("choice", "pick-a-lock")
    game.play("undo")
    assert game.position == before


def check_that_an_action_is_told_in_both_styles():
    game = Session.at_full_strength()
    game.roll("pick-a-lock", "mixed")
    game.choose("heard")
    passage = "The lock gives, with a shriek. Upstairs, somebody stops snoring."
    assert f"**Pick a Lock:** a mixed success (5, 4). {passage}" in game.journal()
    assert f"\n{passage}\n" in game.journal("story")


def check_that_an_action_can_be_bargained_over_and_give_a_bonus():
    game = Session.at_full_strength()
    game.roll("pick-a-lock", "mixed")
    assert "Pick a Lock becomes a success" in game.play("devils-bargain")["summary"]
    assert game.odds()["compel"]["sources"][-1]["reason"] == "bonus from Pick a Lock"


def check_that_a_crisis_is_open_only_while_it_is_due():
    game = Session.at_full_strength()
    game.refuses("not-due", "see-things")
    game.edit(resonance=5)
    assert game.pending == ("move", "see-things")
    assert game.next_ids[0] == "see-things"
    game.refuses("nothing-to-waive", "waive")
    game.roll("see-things", "success")
    assert game.pending is None
    assert "The walls stop breathing." in game.journal("story")


def check_that_a_move_with_no_roll_is_offered_last_and_told():
    game = Session.at_full_strength()
    assert game.next_ids[-1] == "sigh"
    game.play("sigh")
    assert "I let out a long breath." in game.journal("story")


def check_that_the_published_enums_gain_the_new_ids_at_their_ends():
    schemas = get_adapter(GAMES.by_noun["session"].shapes.export).json_schema()["$defs"]
    assert schemas["Bonus"]["properties"]["source"]["enum"] == [*ACTIONS, "pick-a-lock"]
    assert schemas["Streak"]["properties"]["move"]["enum"] == [*ACTIONS, *CRISES, "pick-a-lock", "see-things"]
    assert schemas["OpenChoice"]["properties"]["kind"]["enum"][-2:] == ["night-out", "noise"]


if __name__ == "__main__":
    for name, check in list(globals().items()):
        if name.startswith("check_that_"):
            check()
            print(name)
