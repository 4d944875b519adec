"""Edits to the sheet, and the list of contracts."""

import pytest

from tests.rules.games import refused, verify_export


def import_with_200_contracts(game):
    export = game.export()
    (contract,) = export["session"]["contracts"]
    export["session"]["contracts"] = [contract | {"id": number} for number in range(1, 201)]
    export["engine"]["last_ids"]["contract"] = 200
    return game.import_copy(export)


def test_an_edit_changes_what_it_names_and_is_logged(game):
    before = game.state["character"]
    entry = game.edit(health=1, name="Kass", contacts={"medic": {"name": "Doc"}})
    after = game.state["character"]
    assert entry["kind"] == "edit"
    assert {"field": "/character/health", "before": 3, "after": 1, "item": None} in entry["changes"]
    assert (after["name"], after["soul"]) == ("Kass", 3)
    assert after["contacts"] == before["contacts"] | {"medic": before["contacts"]["medic"] | {"name": "Doc"}}


@pytest.mark.parametrize(
    "body",
    [{"health": 4}, {"vices": -1}, {"resonance": 7}, {"gear": True}, {"name": "x" * 201}, {"contacts": {"dog": {}}}],
)
def test_an_edit_stays_on_the_sheet(game, body):
    game.refuses("invalid-request", "edit-character", **body)


def test_contracts_are_numbered_and_undo_does_not_reuse_a_number(game):
    assert game.roll("sign-a-contract", "failure", task="Rob the morgue", contact="handler")["created_id"] == 1
    game.roll("sign-a-contract", "mixed")
    game.play("undo")
    game.roll("sign-a-contract", "mixed", task="Put it back")
    assert game.state["contracts"] == [
        {"id": 1, "task": "Rob the morgue", "contact": "handler", "status": "open"},
        {"id": 3, "task": "Put it back", "contact": None, "status": "open"},
    ]


def test_a_contract_can_be_closed_reopened_and_reworded(game):
    game.roll("sign-a-contract", "mixed")
    for change in ({"status": "fulfilled"}, {"status": "abandoned"}, {"status": "open"}, {"task": "Lie low"}):
        [before] = game.state["contracts"]
        game.play("edit-contract", 1, **change)
        assert game.state["contracts"] == [before | change]
    game.refuses("not-found", "edit-contract", 2, status="open")
    game.refuses("invalid-request", "edit-contract", 1, status="forgotten")


@pytest.mark.parametrize("body", [{}, {"task": ""}, {"task": "x" * 1001}])
def test_a_contract_needs_a_task(game, body):
    game.refuses("invalid-request", "sign-a-contract", **body)


def test_after_200_contracts_no_other_is_offered_or_taken(game):
    for _ in range(200):
        game.play("sign-a-contract", task="Find her", dice={"d6": [4, 4]})
    assert "sign-a-contract" not in game.next_ids
    game.refuses("game-full", "sign-a-contract", task="One more")
    game.edit(gear=0)
    game.roll("heart-to-heart", "mixed")
    assert game.options == {"accept"}


def test_an_edit_of_one_contract_leaves_the_others(game):
    game.roll("sign-a-contract", "mixed")
    game.roll("sign-a-contract", "mixed")
    game.play("edit-contract", 2, status="fulfilled")
    assert [contract["status"] for contract in game.state["contracts"]] == ["open", "fulfilled"]


def test_the_sheet_and_the_contracts_can_be_edited_until_the_story_ends(game):
    edits = {"edit-character", "edit-contract"}
    assert edits & set(game.also) == {"edit-character"}
    game.roll("sign-a-contract", "mixed")
    game.play("ending", reason="Love")
    assert edits <= set(game.also)
    game.roll("compel", "success")
    assert not edits & set(game.also)


@pytest.mark.parametrize(
    ("move", "body", "overrides"),
    [
        ("edit-character", {"gear": 1}, 1),
        ("edit-character", {"contacts": {"medic": {"lost": True}}}, 1),
        ("edit-character", {"name": "Kay"}, 0),
        ("waive", {}, 1),
        ("choice", {"option": "lose-gear"}, 0),
    ],
)
def test_only_a_waiver_or_an_edit_of_her_numbers_or_contacts_counts_as_an_override(game, move, body, overrides):
    game.roll("face-danger", "mixed")
    game.play(move, **body)
    assert verify_export(game.export())["overrides"] == overrides


def test_a_contract_that_is_sent_back_unchanged_leaves_the_bargain_open(game):
    game.roll("sign-a-contract", "mixed")
    assert game.play("edit-contract", 1, **game.state["contracts"][0])["changes"] == []
    assert "devils-bargain" in game.next_ids


def test_with_200_contracts_an_import_may_owe_a_price_but_not_a_contract(game):
    game.roll("sign-a-contract", "mixed")
    game.edit(gear=0)
    game.roll("heart-to-heart", "mixed")
    game.choose("sign-contract")
    assert refused("invalid-export", import_with_200_contracts, game)["pointers"] == ["#/session/contracts"]
    game.play("waive")
    game.roll("face-danger", "failure")
    assert import_with_200_contracts(game).pending == ("move", "pay-the-price")
