import re

import pytest

from tests.adapters.discord.chat import Chat, is_private, sign
from tests.adapters.discord.playing import open_session, play_to_the_end
from tests.support.games import problem

PING = b'{"type":1}'
KNOWN_SIGNATURE = (
    "c1098e97d711377f30225d53d94b89d43537f92e5b3afaddc590781b1f9f9d4b"
    "2eeab335d370be3b9a090bc61a85b86448bc140dcd195f1569c2bff181257607"
)


def test_a_ping_with_a_known_signature_is_answered(bot):
    headers = {"X-Signature-Ed25519": KNOWN_SIGNATURE, "X-Signature-Timestamp": "1700000000"}
    assert bot.post("/discord/interactions", content=PING, headers=headers).json() == {"type": 1}


def test_a_signature_is_enough_at_any_host(bot):
    host = {"Host": "dice.example"}
    assert bot.post("/discord/interactions", content=PING, headers=sign(PING) | host).json() == {"type": 1}
    problem(bot.post("/discord/interactions", content=PING, headers=sign(b"{}") | host), 401)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        sign(b"{}"),
        sign(PING) | {"X-Signature-Timestamp": "1"},
        *(sign(PING) | {"X-Signature-Ed25519": bad} for bad in ("zz", "00", "0" * 128)),
    ],
    ids=["none", "another body", "another time", "not hex", "short", "zeros"],
)
def test_a_bad_or_missing_signature_is_401(bot, headers):
    problem(bot.post("/discord/interactions", content=PING, headers=headers), 401)


def test_the_bot_is_off_without_a_key(api):
    problem(api.post("/discord/interactions", content=PING, headers=sign(PING)), 404)


@pytest.mark.parametrize("dm", [False, True])
def test_a_whole_game_by_clicking(bot, dm):
    chat = Chat(bot, [], dm=dm)
    assert "The end." in play_to_the_end(chat, dm)["data"]["content"]
    assert open_session(chat).state["phase"] == "ended"


def test_a_game_belongs_to_one_user_in_one_channel(chat):
    reply = chat.slash("start")
    stranger = chat.beside(user="42")
    assert "someone else's" in stranger.click(reply, "Reflect")["data"]["content"]
    for elsewhere in (stranger, chat.beside(channel="43")):
        assert is_private(elsewhere.slash("sheet"))
    assert open_session(chat).state["version"] == 1


def test_an_old_button_is_explained_and_a_note_does_not_make_one_old(chat):
    first = chat.slash("start")
    chat.slash("note", text="Rain.")
    assert not is_private(chat.click(first, "Reflect"))
    for label in ("Reflect", "Sign a Contract"):
        assert is_private(chat.click(first, label))
    assert open_session(chat).state["version"] == 3


def test_a_redelivered_interaction_rolls_nothing(chat):
    first = chat.slash("start")
    assert chat.redeliver() == first
    for send in (lambda: chat.click(first, "Reflect"), lambda: chat.slash("ask"), lambda: chat.slash("undo")):
        assert send() == chat.redeliver()
    assert chat.slash("roll", "blades", dice=10) == chat.redeliver()
    assert open_session(chat).state["version"] == 4


def test_starting_again_asks_first_and_keeps_the_old_game(chat):
    first = chat.slash("start")
    old = open_session(chat)
    question = chat.slash("start")
    assert is_private(question)
    assert open_session(chat).id == old.id
    assert old.id in chat.click(question, "Yes")["data"]["content"]
    assert open_session(chat).id != old.id
    assert is_private(chat.click(question, "Yes"))
    assert is_private(chat.click(first, "Reflect"))
    assert open_session(chat, game=old.id).state["character"] == old.state["character"]
    assert "Token" not in chat.beside(user="42").slash("token", game=old.id)["data"]["content"]


def test_a_form_carries_choices_and_narration(chat):
    modal = chat.click(chat.slash("start"), "form: Get Bloody")
    chat.submit(modal, rank="extraordinary", foe="A minor god", note="I swing first.")
    entry = open_session(chat).read("/log")["items"][-1]
    assert (entry["request"], entry["note"]) == ({"rank": "extraordinary", "foe": "A minor god"}, "I swing first.")
    assert entry["actor"]["label"] == "kass"


def test_a_move_that_lacks_its_text_asks_for_it_and_keeps_what_was_typed(chat):
    chat.slash("start")
    modal = chat.slash("move", move="sign-a-contract", note="Over cold coffee.")
    assert modal["data"]["components"][-1]["component"]["value"] == "Over cold coffee."
    assert "Find her" in chat.submit(modal, task="Find her")["data"]["content"]


def test_a_form_that_has_gone_stale_hands_back_what_was_typed(chat):
    modal = chat.click(chat.slash("start"), "Sign a Contract")
    chat.slash("ask")
    reply = chat.submit(modal, task="Find her")
    assert is_private(reply)
    assert "Find her" in reply["data"]["content"]


def test_a_refusal_is_explained_privately(chat):
    chat.slash("start")
    assert "crisis" in chat.slash("move", move="face-to-face")["data"]["content"]
    assert "Reflect takes no rank" in chat.slash("move", move="reflect", rank="dangerous")["data"]["content"]
    assert "no oracle" in chat.slash("oracle", oracle="weather")["data"]["content"]
    assert all(map(is_private, chat.replies[1:]))


def test_a_players_text_is_escaped(chat, discord):
    chat.slash("start")
    reply = chat.slash("note", text="2d6*2*3 <@1> [a](b) `c` ||d|| _e_ ~~f~~ \\\n# g\n> h\n- i\n1. j")
    assert reply["data"]["content"].removeprefix("Noted: ").splitlines() == [
        r"2d6\*2\*3 \<@1> \[a](b) \`c\` \|\|d\|\| \_e\_ \~\~f\~\~ \\",
        r"\# g",
        r"\> h",
        r"\- i",
        r"1\. j",
    ]
    chat.slash("journal")
    assert r"\<@1\>" in discord.next_call().data["embeds"][0]["description"]


@pytest.mark.parametrize("letter", ["*", "\\", "🎲"])
def test_the_longest_answers_fit_with_the_outcome_intact(chat, discord, letter):
    chat.slash("start")
    game = open_session(chat)
    name = letter * 200
    long_text = letter * 1000
    contacts = {role: {"name": name} for role in ("medic", "supplier", "haunt", "handler")}
    game.do("/character", "PATCH", name=name, contacts=contacts)
    for _ in range(6):
        signing = chat.slash("move", move="sign-a-contract", task=long_text, contact="handler")
        assert re.search(r"A (failure|mixed success|success|critical success):", signing["data"]["content"])
    assert re.search(r"rolls \d+: (Yes|No)\.", chat.slash("ask", question=long_text)["data"]["content"])
    chat.slash("move", move="get-bloody", foe=name)
    chat.slash("note", text=letter * 4000)
    chat.slash("recap")
    chat.slash("journal")
    discord.next_call()


@pytest.mark.parametrize(
    ("subcommand", "options", "pattern"),
    [
        (
            "roll",
            {"dice": 0, "threat": 2, "their_threat": 3},
            r"lower of two.*(\+1 for threat: harm 3|-1 for threat: effect 1)",
        ),
        ("resist", {"dice": 1}, r"1 die: (\d)\. 6 less \1: \d stress"),
        ("fortune", {"dice": 2, "question": "Rain?"}, r"2 dice: \d, \d\. “Rain\?” A "),
    ],
)
def test_quick_blades_rolls_show_their_working(chat, subcommand, options, pattern):
    reply = chat.slash(subcommand, "blades", **options)
    assert re.search(pattern, reply["data"]["content"])
    assert not is_private(reply)
