from playwright.sync_api import expect

from tests.web.clicks import enter_dice, latest, press, submit


def invited(master, visit, who):
    master.get_by_label("Who").select_option(label=who)
    with master.expect_response("**/tokens") as issued:
        press(master, "Make a link")
    expect(master.get_by_label("Send them this link")).to_have_value(
        f"{master.url.partition('#')[0]}#join/campaign/{issued.value.url.split('/')[-2]}/{issued.value.json()['token']}"
    )
    return visit(master.get_by_label("Send them this link").input_value())


def test_a_game_master_a_player_and_a_spectator_at_one_campaign(visit):
    master = visit()
    press(master, "Muster a Legion")
    press(master, "Add a character")
    for label, value in {"Name": "Vey", "Skirmish": "2", "Threat": "2"}.items():
        master.get_by_label(label, exact=True).fill(value)
    submit(master)
    press(master, "Add a clock")
    master.get_by_label("Name", exact=True).fill("The gate")
    submit(master)
    player, spectator = invited(master, visit, "Vey"), invited(master, visit, "A spectator")

    press(player, "Action roll")
    player.get_by_role("combobox", name="Action").select_option(label="Skirmish")
    player.get_by_label("Clock to tick").select_option(index=1)
    player.get_by_label("Their threat").fill("3")
    player.get_by_label("Goal").fill("Hold the line")
    expect(player.locator(".preview")).to_contain_text("+1 for threat: harm 3")
    press(master, "Pass time")
    expect(latest(player)).to_contain_text("Time passes")
    expect(player.get_by_label("Goal")).to_have_value("Hold the line")
    enter_dice(player, "4 2")
    submit(player)

    for page in (master, player, spectator):
        expect(page.get_by_role("img", name="The gate: 1 of 6")).to_be_visible()
        expect(page.locator(".looming")).to_contain_text("harm 3")
    press(player, "Suffer")
    submit(player)
    expect(master.locator(".soldier")).to_contain_text("Harm 3")
    master.get_by_role("button", name="Heal", exact=True).click()
    expect(spectator.locator(".soldier")).not_to_contain_text("Harm 3")
    expect(player.get_by_role("button", name="Pass time")).to_have_count(0)
    expect(spectator.locator(".move")).to_have_count(0)
