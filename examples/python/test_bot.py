"""Tests the bot against a real server. Run `pytest` in this folder."""

import httpx
from bot import Bot


def read_rolls(dice, game):
    return dice.get(f"{game}/log", params={"kind": "dice"}).json()["items"]


def test_each_channel_has_one_campaign_and_each_person_one_seat(dice):
    bot = Bot(dice)
    for number, person in enumerate(["ann", "Zoë", "ann"]):
        assert "2d6" in bot.roll("tavern", person, "2d6", message_id=f"m{number}")
    game = bot.find_or_create("tavern")
    assert [entry["actor"]["external_id"] for entry in read_rolls(dice, game)] == ["ann", "Zoë", "ann"]
    assert len(dice.get(f"{game}/seats").json()["items"]) == 3, "The owner, Ann and Zoë each have one."
    assert bot.find_or_create("cellar") != game


def test_a_slip_gets_the_servers_own_advice(dice):
    assert "banana" in Bot(dice).roll("kitchen", "ann", "banana", message_id="m1")


def test_a_lost_answer_and_a_repeated_message_roll_once(dice):
    lost = []

    def lose_the_first_roll(response):
        if response.url.path.endswith("/rolls") and response.is_success and not lost:
            lost.append(response)
            raise httpx.ReadError("The line dropped.")

    dice.event_hooks["response"] = [lose_the_first_roll]
    bot = Bot(dice)
    replies = {bot.roll("attic", "ann", "d1000", message_id="m1") for _ in range(2)}
    assert lost
    assert [entry["summary"] for entry in read_rolls(dice, bot.find_or_create("attic"))] == list(replies)


def test_other_peoples_plays_are_heard_once_and_their_secrets_never(dice):
    game = Bot(dice).find_or_create("porch")
    dice.post(f"{game}/notes", json={"text": "This was before the bot started."})
    bot = Bot(dice)
    bot.roll("porch", "ann", "d6", message_id="m1")
    for number in range(101):
        dice.post(f"{game}/notes", json={"text": f"Knock {number}."})
    dice.post(f"{game}/notes", json={"text": "The guide is a traitor.", "secret": True})

    *knocks, (_, secret) = bot.poll()
    assert knocks == [("porch", f"Noted: Knock {number}.") for number in range(101)]
    assert "traitor" not in secret
    assert list(bot.poll()) == []
