"""What was read can be sent back. Its read-only fields are ignored, and cannot be changed."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.devils_dice.session import Session


@pytest.fixture
def campaign():
    squad = Campaign.muster()
    squad.edit(1, playbook="medic", harm=[{"level": 2}], items=["Rope"], external_id="a", metadata={"b": "c"})
    squad.roll(4, clock=1)
    squad.play("assist", character=2, target=1)
    squad.edit(2, status="dead")
    squad.play("edit-tracks", stores={"Food": 2, "food": 1, "Horse": 1})
    squad.play("add-card", kind="place", name="The pass")
    squad.play("add-card", kind="person", name="Blighter", links=[1], clock={"segments": 4, "filled": 1})
    return squad


@pytest.fixture
def session():
    game = Session.create()
    game.play("edit-character", health=3, resonance=0)
    game.roll("sign-a-contract", "mixed", task="Find the lantern", contact="handler")
    return game


def refused_at(game, move, target, body):
    problem = game.refuses("invalid-request", move, target, **body)
    assert "read-only" in problem["detail"]
    (pointer,) = problem["pointers"]
    return pointer


@pytest.mark.parametrize("noun", ["character", "clock", "consequence"])
def test_a_campaigns_things_go_back_as_they_came_but_not_with_another_id(campaign, noun):
    read = campaign.state[f"{noun}s"][0]
    entry = campaign.play(f"edit-{noun}", 1, **read)
    assert (entry["changes"], entry["request"].keys() & {"id", "attributes"}) == ([], set())
    assert refused_at(campaign, f"edit-{noun}", 1, read | {"id": 2}) == "#/id"


def test_tracks_stores_and_settings_go_back_as_they_came(campaign, session):
    state = campaign.state
    assert campaign.play("edit-tracks", **state["tracks"], stores=state["stores"])["changes"] == []
    settings = {name: state[name] for name in ("title", "trauma_on", "house_rules")}
    assert campaign.play("settings", **settings)["changes"] == []
    assert session.play("settings", house_rules=session.state["house_rules"])["changes"] == []


def test_a_soldiers_attributes_follow_their_actions_and_cannot_be_set(campaign):
    read = campaign.sheet(1)
    campaign.edit(1, **read | {"actions": {"shoot": 1}})
    assert campaign.sheet(1)["attributes"] == {"insight": 1, "prowess": 2, "resolve": 0}
    campaign.edit(1, **read | {"actions": {"shoot": 0}})
    assert campaign.sheet(1)["attributes"] == read["attributes"]
    wrong = read | {"attributes": read["attributes"] | {"resolve": 3}}
    assert refused_at(campaign, "edit-character", 1, wrong) == "#/attributes/resolve"


def test_a_copy_of_a_card_a_soldier_or_a_clock_gets_an_id_of_its_own(campaign):
    card = campaign.card(2)
    soldier = campaign.sheet(3)
    clock = campaign.state["clocks"][0]
    assert campaign.play("add-card", **card)["card"] == card | {"id": 3}
    assert campaign.sheet(campaign.play("add-character", **soldier)["created_id"]) == soldier | {"id": 4}
    campaign.play("add-clock", **clock)
    assert campaign.state["clocks"][1] == clock | {"id": 2}
    assert refused_at(campaign, "add-character", None, soldier | {"actions": {}}) == "#/attributes/prowess"


def test_a_card_goes_back_with_its_own_id_only(campaign):
    read = campaign.card(2)
    assert campaign.play("edit-card", 2, **read | {"text": "Coughs"})["card"] == read | {"text": "Coughs"}
    assert refused_at(campaign, "edit-card", 1, read) == "#/id"


def test_a_player_may_send_the_read_only_fields_and_no_more_than_before(campaign):
    player = campaign.invite("player", characters=[1])
    sheet = player.sheet(1)
    card = player.card(2)
    player.play("edit-character", 1, id=1, attributes=sheet["attributes"], name="Vee")
    player.refuses("forbidden", "edit-character", 1, **sheet)
    player.refuses("forbidden", "edit-card", 2, **card)
    del card["secret"]
    player.play("edit-card", 2, **card)


def test_kassandras_conditions_follow_her_ratings_and_cannot_be_set(session):
    read = session.state["character"]
    assert session.play("edit-character", **read)["changes"] == []
    session.play("edit-character", **read | {"health": 1})
    assert session.state["character"]["conditions"]["health"] == "broken"
    session.play("edit-character", **read)
    assert session.state["character"] == read
    for condition in ("bruised", None):
        wrong = read | {"conditions": read["conditions"] | {"health": condition}}
        assert refused_at(session, "edit-character", None, wrong) == "#/conditions/health"


def test_a_contract_goes_back_with_its_own_contact_only(session):
    (read,) = session.state["contracts"]
    session.play("edit-contract", 1, **read | {"status": "fulfilled"})
    assert session.state["contracts"] == [read | {"status": "fulfilled"}]
    for contact in ("medic", None):
        assert refused_at(session, "edit-contract", 1, read | {"contact": contact}) == "#/contact"
