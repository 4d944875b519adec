import pytest

from tests.adapters.discord.chat import PUBLIC_KEY
from tests.adapters.discord.playing import blades, open_campaign
from tests.support.server import Server


@pytest.fixture
def bot(tmp_path, stand_in):
    """This server has no rate limit, so that the roster can be filled at once."""
    with Server(tmp_path, discord_public_key=PUBLIC_KEY, discord_api_url=stand_in.url, rate_limit=0) as server:
        yield server.client


def test_a_roster_of_200_fits_in_discords_messages_menus_and_forms(chat):
    blades(chat, "start")
    campaign = open_campaign(chat)
    for number in range(1, 200):
        status = "dead" if number <= 150 else "active"
        campaign.do("/characters", name=f"Soldier {number} of the long retreat", status=status)
    player = chat.beside(user="42")
    assert "joins the ranks" in blades(player, "join", name="Vey")["data"]["content"]
    assert "full" in blades(chat.beside(user="43"), "join", name="Osk")["data"]["content"]
    assert blades(chat, "table")["data"]["embeds"][0]["description"].startswith("Soldier 151")
    declared = chat.submit(chat.click(blades(chat, "act"), "Declare"), character="Vey", action="rig", goal="Hold")
    assert "Vey will Rig" in declared["data"]["content"]
    helped = player.submit(player.click(blades(player, "act"), "Assist"), target="199")
    assert "Vey assists Soldier 199" in helped["data"]["content"]
