"""The tutorials for a bot and an automated client work when they are followed in an empty folder."""

import re

from tests.support.server import ROOT, Server
from tests.support.transcripts import follow_tutorial


def test_the_bot_plays_as_each_person_and_rolls_a_repeated_message_once(tmp_path):
    page = "docs/tutorials/bot.md"
    keys = re.search(r"DEVILS_DICE_API_KEYS=(\S+) scripts/serve", (ROOT / page).read_text())[1]
    with Server(tmp_path, api_keys=keys) as server:
        follow_tutorial(page, server, tmp_path)
        server.client.headers["Authorization"] = f"Bearer {keys.partition(':')[2]}"
        (game,) = server.client.get("/games").json()["items"]
        log = server.client.get(f"/sessions/{game['id']}/log", params={"after": 1}).json()["items"]
    assert [(entry["kind"], entry["actor"]["external_id"]) for entry in log] == [
        ("sign-a-contract", "ann"),
        ("get-bloody", "bo"),
        ("choice", "bo"),
        ("dice", "ann"),
    ]


def test_the_automated_client_plays_a_whole_game_and_saves_its_story(server, tmp_path):
    follow_tutorial("docs/tutorials/automated-client.md", server, tmp_path)
    assert "missing archivist" in (tmp_path / "story.md").read_text()
