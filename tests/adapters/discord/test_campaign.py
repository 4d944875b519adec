import pytest

from tests.adapters.discord.chat import CLICK, Chat, find_controls, is_private
from tests.adapters.discord.playing import (
    blades,
    click_and_submit,
    declare,
    open_campaign,
    play_whatever_is_offered,
    roll,
)
from tests.support.server import Server


def test_an_attempt_is_declared_judged_and_rolled_by_clicking(chat, vey):
    declared = declare(vey)
    assert is_private(vey.click(declared, "Judge"))
    judged = click_and_submit(chat, declared, "Judge", position="risky", effect="standard")
    assert "no seat" in chat.beside(user="43").click(judged, "Roll")["data"]["content"]
    rolled = click_and_submit(vey, judged, "Roll", push=["die", "effect"], trade=False)
    assert "3 dice" in rolled["data"]["content"]
    assert vey.redeliver() == rolled
    assert is_private(vey.click(judged, "Roll"))


def test_a_consequence_calls_for_resisting(chat, vey):
    inflicted = click_and_submit(chat, blades(chat, "act"), "Inflict", harm="2")
    assert "harm 2" in str(blades(vey, "table"))
    assert "Vey resists" in click_and_submit(vey, inflicted, "Resist", attribute="prowess")["data"]["content"]


def test_a_private_menu_sets_what_a_modal_has_no_room_for(chat, vey):
    declare(vey)
    menu = chat.click(blades(chat, "act"), "more: Judge")
    assert is_private(menu)
    menu = click_and_submit(chat, menu, "Potency", potency=True)
    menu = click_and_submit(chat, menu, "Bonus effect", bonus_effect="-1")
    click_and_submit(chat, menu, "Continue", position="risky", effect="great")
    terms = open_campaign(chat).state["attempts"][0]["terms"]
    assert (terms["potency"], terms["bonus_effect"], terms["effect"]) == (True, -1, "great")


def test_every_form_fits_at_a_crowded_table(chat, vey):
    for number in range(30):
        blades(vey, "join", name=f"{number} {'*' * 150}")
    blades(chat, "table")
    choices = blades(chat, "act")
    for label in find_controls(choices):
        chat.click(choices, label)
    assert "Vey will" in click_and_submit(vey, blades(vey, "act"), "Declare", character="vey")["data"]["content"]


def test_a_seat_keeps_its_id_and_only_its_latest_secret(chat, vey):
    blades(vey, "join", name="Oru")
    old = open_campaign(vey)
    first_request = vey.last_interaction
    new = open_campaign(vey)
    vey.last_interaction = first_request
    vey.redeliver()
    assert new.state["you"].items() >= {"role": "player", "characters": [1, 2]}.items()
    assert chat.client.get(f"/campaigns/{old.id}", headers={"Authorization": f"Bearer {old.token}"}).status_code == 401
    assert len(open_campaign(chat).read("/tokens")["items"]) == 2


def test_only_the_game_master_or_a_manager_replaces_a_campaign(chat, vey):
    old = open_campaign(chat)
    question = blades(chat, "start")
    assert not find_controls(blades(vey, "start"))
    assert is_private(vey.click(question, "Yes"))
    vey.permissions = "16"
    assert vey.click(blades(vey, "start"), "Yes") == vey.redeliver()
    new = open_campaign(vey).state
    assert (new["you"]["role"], new["house_rules"]["terms"]) == ("owner", "owner")
    assert new["id"] != old.id
    assert is_private(chat.click(question, "Yes"))


@pytest.mark.parametrize(
    ("owners", "permissions", "dm", "is_hidden"),
    [
        ({"1": "42"}, 1 << 49, False, True),
        ({"1": "42"}, 1 << 50, False, False),
        ({"0": "1", "1": "42"}, 0, False, False),
        ({"1": "42"}, 0, True, False),
    ],
    ids=["external apps forbidden", "external apps allowed", "installed on the server", "a group DM"],
)
def test_starting_says_so_where_nobody_else_will_see_the_replies(chat, owners, permissions, dm, is_hidden):
    chat.dm = dm
    chat.installation = {"authorizing_integration_owners": owners, "app_permissions": str(permissions)}
    started = blades(chat, "start")
    assert chat.redeliver() == started
    question = blades(chat, "start")
    for reply in (started, question, chat.click(question, "Yes")):
        assert ("Use External Apps" in reply["data"]["content"]) == is_hidden
    assert "Use External Apps" not in chat.slash("start")["data"]["content"]


def test_a_secret_card_never_reaches_the_channel(chat, vey):
    blades(chat, "card", name="Mole", secret=True)
    assert is_private(blades(vey, "card", name="Mole", secret=True))
    assert "Mole" not in str([blades(vey, "recap"), blades(chat, "table")])
    assert "Mole" in str(blades(chat, "recap"))
    assert all(is_private(reply) for reply in chat.replies if "Mole" in str(reply))


def test_whatever_is_offered_can_be_played_with_its_first_values(chat, vey):
    blades(vey.beside(user="43"), "join", name="Oru")
    assert len(play_whatever_is_offered(chat, vey, 120)) >= 12


def test_a_revoked_player_waits_for_the_game_master(chat, vey):
    game = open_campaign(chat)
    for give_back in (
        lambda: blades(chat, "seat", user="42"),
        lambda: game.invite("player", external_id="42"),
    ):
        (seat,) = [token for token in game.read("/tokens")["items"] if token["external_id"] == "42"]
        game.send("DELETE", f"/tokens/{seat['id']}").raise_for_status()
        assert is_private(blades(vey, "join", name="Again"))
        assert is_private(blades(vey, "seat", user="42"))
        give_back()
        assert not is_private(blades(vey, "join", name="Again"))


def test_a_replayed_token_request_restores_nothing_even_on_another_replica(chat, vey, bot_server):
    old = open_campaign(vey)
    request = vey.last_interaction
    new = open_campaign(vey)
    with Server(bot_server.folder, **bot_server.settings) as replica:
        again = Chat(replica.client, [])
        again.last_interaction = request
        assert "replaced" in again.redeliver()["data"]["content"]
    assert (old.send("GET").status_code, new.send("GET").status_code) == (401, 200)


def test_every_action_is_within_reach_however_many_there_are(chat, vey):
    game = open_campaign(chat)
    for _ in range(30):
        game.do("/moves/inflict", character=1, harm=1)
    assert "Add a clock" in find_controls(chat.click(blades(chat, "act"), "More…"))


def test_a_replaced_campaign_still_opens(chat, vey):
    old = open_campaign(chat).id
    assert old in chat.click(blades(chat, "start"), "Yes")["data"]["content"]
    assert old in blades(vey, "token", game=old)["data"]["content"]


def test_any_dice_are_rolled_in_the_game_if_there_is_one(chat, vey):
    assert roll(vey, expression="2d6+1") == vey.redeliver()
    assert is_private(roll(vey, expression="d20", secret=True))
    passerby = chat.beside(user="77")
    assert "Rolls d1+4 (1): 5." in roll(passerby, expression="d1+4")["data"]["content"]
    assert "For the door" in roll(passerby, expression="d1 # For the door")["data"]["content"]
    assert "character 3" in roll(passerby, expression="d6x")["data"]["content"]
    assert [entry["face_down"] for entry in open_campaign(chat).read("/log", kind="dice")["items"]] == [False, True]


def test_a_whisper_is_answered_privately_and_read_in_a_recap(chat, vey):
    osk = chat.beside(user="43")
    blades(osk, "join", name="Osk")
    assert is_private(blades(chat, "note", text="The well is poisoned", to=vey.user))
    assert ["poisoned" in str(blades(player, "recap")) for player in (vey, osk)] == [True, False]


def test_people_erase_what_they_wrote(chat, vey):
    for author, text in [(vey, "My address"), (vey, "My other words"), (chat, "The master's words")]:
        blades(author, "note", text=text)
    menu = blades(vey, "erase")
    assert "The master's words" not in find_controls(menu)
    question = vey.click(menu, "My address")
    assert "“My address”" in question["data"]["content"]
    assert vey.click(question, "Yes") == vey.redeliver()
    assert [entry["note"] for entry in open_campaign(chat).read("/log", kind="note")["items"]] == [
        None,
        "My other words",
        "The master's words",
    ]
    vey.click(vey.click(blades(vey, "erase"), "Everything"), "Yes")
    assert [entry["note"] for entry in open_campaign(chat).read("/log", kind="note")["items"]] == [
        None,
        None,
        "The master's words",
    ]


def test_the_question_before_an_erasure_says_where_the_same_words_would_stay(chat, vey):
    for author in (chat, vey):
        blades(author, "note", text="The well is poisoned")
    masters = open_campaign(chat).read("/log", kind="note")["items"][0]["seq"]
    question = vey.click(blades(vey, "erase"), "The well is poisoned")
    assert f"would still be in entry {masters}" in question["data"]["content"]
    assert len(open_campaign(chat).read("/log", q="poisoned")["items"]) == 2


def test_a_button_from_before_the_upgrade_says_to_run_the_command_again(chat):
    reply = chat.send(CLICK, {"custom_id": "b:act:d6875fe9", "component_type": 2})
    assert "Run the command again" in reply["data"]["content"]
