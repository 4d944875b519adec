from playwright.sync_api import expect

from tests.browser.clicks import fill_in, joining, press, start_roll, submit
from tests.support.games import Game
from tests.support.squad import export_with_a_full_roster


def test_a_full_roster_folds_the_fallen_away_and_their_sheets_can_be_edited(api, visit):
    export = export_with_a_full_roster(Game.create(api, "campaign"))
    page = visit(joining(Game.created(api, "campaign", api.post("/campaigns/import", json=export))))
    expect(page.locator("li.soldier:visible")).to_have_count(50)
    page.get_by_text("The fallen (150)").click()
    page.get_by_role("button", name="Edit Soldier 1", exact=True).click()
    expect(page.locator("dialog [name=name]")).to_have_value("Soldier 1")
    expect(page.locator("dialog [name=id], dialog [name^=attributes]")).to_have_count(0)
    fill_in(page, Name="Old Vey")
    submit(page)
    expect(page.locator("li.soldier s").first).to_have_text("Old Vey")
    expect(page.locator("li.soldier:visible")).to_have_count(200)


def test_a_full_clocks_warning_does_not_hide_a_traumas(legion, visit):
    legion.do("/clocks/1", "PATCH", filled=6)
    legion.do("/characters/1", "PATCH", stress=5)
    page = visit(joining(legion), failing_requests=True)
    press(page, "Action roll")
    page.locator("form [name=character]").select_option(label="Vey")
    page.locator("form [name=action]").select_option("skirmish")
    page.get_by_label("Clock to tick").select_option(index=1)
    page.locator("form").get_by_label("+1 die", exact=True).check()
    start_roll(page)
    expect(page.get_by_role("dialog", name="Are you sure?")).to_contain_text("is already full")
    expect(page.get_by_role("dialog", name="Are you sure?")).to_contain_text("give Vey a trauma")
