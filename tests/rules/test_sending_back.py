"""What was read can be sent back. Its read-only fields are ignored, and cannot be changed."""

import pytest

from tests.rules.band_of_blades.squad import Squad
from tests.support.games import Game


@pytest.fixture
def campaign(api):
    squad = Squad.muster(api)
    squad.edit(1, playbook="medic", harm=[{"level": 2}], items=["Rope"], external_id="a", metadata={"b": "c"})
    squad.roll(4, clock=1)
    squad.move("assist", character=2, target=1)
    squad.edit(2, status="dead")
    squad.do("/tracks", "PATCH", stores={"Food": 2, "food": 1, "Horse": 1})
    squad.do("/dossier", kind="place", name="The pass")
    squad.do("/dossier", kind="person", name="Blighter", links=[1], clock={"segments": 4, "filled": 1})
    return squad


@pytest.fixture
def session(api):
    game = Game.create(api, "session")
    game.do("/character", "PATCH", health=3, resonance=0)
    game.do("/moves/sign-a-contract", task="Find the lantern", contact="handler")
    return game


def refused_at(game, path, method, body):
    (fault,) = game.refused(422, "invalid-request", path, method, **body)["errors"]
    assert "read-only" in fault["detail"]
    return fault["pointer"]


@pytest.mark.parametrize("nouns", ["characters", "clocks", "consequences"])
def test_a_campaigns_things_go_back_as_they_came_but_not_with_another_id(campaign, nouns):
    read = campaign.state[nouns][0]
    entry = campaign.do(f"/{nouns}/1", "PATCH", **read)
    assert (entry["changes"], entry["request"].keys() & {"id", "attributes"}) == ([], set())
    assert refused_at(campaign, f"/{nouns}/1", "PATCH", read | {"id": 2}) == "#/id"


def test_tracks_stores_and_settings_go_back_as_they_came(campaign, session):
    state = campaign.state
    assert campaign.do("/tracks", "PATCH", **state["tracks"], stores=state["stores"])["changes"] == []
    settings = {name: state[name] for name in ("title", "trauma_on", "house_rules")}
    assert campaign.do("", "PATCH", **settings)["changes"] == []
    assert session.do("", "PATCH", house_rules=session.state["house_rules"])["changes"] == []


def test_a_soldiers_attributes_follow_their_actions_and_cannot_be_set(campaign):
    read = campaign.read("/characters/1")
    campaign.edit(1, **read | {"actions": {"shoot": 1}})
    assert campaign.sheet(1)["attributes"] == {"insight": 1, "prowess": 2, "resolve": 0}
    campaign.edit(1, **read | {"actions": {"shoot": 0}})
    assert campaign.sheet(1)["attributes"] == read["attributes"]
    wrong = read | {"attributes": read["attributes"] | {"resolve": 3}}
    assert refused_at(campaign, "/characters/1", "PATCH", wrong) == "#/attributes/resolve"


def test_a_copy_of_a_card_a_soldier_or_a_clock_gets_an_id_of_its_own(campaign):
    card, soldier, clock = campaign.read("/dossier/2"), campaign.read("/characters/3"), campaign.state["clocks"][0]
    assert campaign.do("/dossier", **card)["card"] == card | {"id": 3}
    assert campaign.sheet(campaign.do("/characters", **soldier)["created_id"]) == soldier | {"id": 4}
    campaign.do("/clocks", **clock)
    assert campaign.state["clocks"][1] == clock | {"id": 2}
    assert refused_at(campaign, "/characters", "POST", soldier | {"actions": {}}) == "#/attributes/prowess"


def test_a_card_goes_back_with_its_own_id_only(campaign):
    read = campaign.read("/dossier/2")
    assert campaign.do("/dossier/2", "PATCH", **read | {"text": "Coughs"})["card"] == read | {"text": "Coughs"}
    assert refused_at(campaign, "/dossier/1", "PATCH", read) == "#/id"


def test_a_player_may_send_the_read_only_fields_and_no_more_than_before(campaign):
    player = campaign.invite("player", characters=[1])
    sheet, card = player.read("/characters/1"), player.read("/dossier/2")
    player.do("/characters/1", "PATCH", id=1, attributes=sheet["attributes"], name="Vee")
    player.refused(403, "forbidden", "/characters/1", "PATCH", **sheet)
    player.refused(403, "forbidden", "/dossier/2", "PATCH", **card)
    del card["secret"]
    player.do("/dossier/2", "PATCH", **card)


def test_kassandras_conditions_follow_her_ratings_and_cannot_be_set(session):
    read = session.state["character"]
    assert session.do("/character", "PATCH", **read)["changes"] == []
    session.do("/character", "PATCH", **read | {"health": 1})
    assert session.state["character"]["conditions"]["health"] == "broken"
    session.do("/character", "PATCH", **read)
    assert session.state["character"] == read
    for condition in ("bruised", None):
        wrong = read | {"conditions": read["conditions"] | {"health": condition}}
        assert refused_at(session, "/character", "PATCH", wrong) == "#/conditions/health"


def test_a_contract_goes_back_with_its_own_contact_only(session):
    (read,) = session.state["contracts"]
    session.do("/contracts/1", "PATCH", **read | {"status": "fulfilled"})
    assert session.state["contracts"] == [read | {"status": "fulfilled"}]
    for contact in ("medic", None):
        assert refused_at(session, "/contracts/1", "PATCH", read | {"contact": contact}) == "#/contact"


@pytest.mark.parametrize(
    ("answer", "body", "read_only"),
    [
        ("DossierCard", "CardEdit", {"id"}),
        ("DossierCard", "NewCard", {"id"}),
        ("Legionnaire", "CharacterEdit", {"id", "attributes"}),
        ("Legionnaire", "NewCharacter", {"id", "attributes"}),
        ("Clock", "ClockEdit", {"id"}),
        ("Consequence", "ConsequenceEdit", {"id"}),
        ("Sheet", "SheetEdit", {"conditions"}),
        ("Contract", "ContractEdit", {"id", "contact"}),
    ],
)
def test_the_openapi_document_takes_each_field_that_it_gives_and_marks_the_read_only(api, answer, body, read_only):
    schemas = api.get("/openapi.json").json()["components"]["schemas"]
    taken = schemas[body]["properties"]
    assert schemas[answer]["properties"].keys() <= taken.keys()
    assert {name for name, field in taken.items() if field.get("readOnly")} == read_only
