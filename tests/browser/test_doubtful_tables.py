"""A table that the reader is unsure of is saved only if the owner ticks it."""

from playwright.sync_api import expect

from tests.browser.clicks import joining, submit, turn_to
from tests.rules.tables.reading import FILES


def test_a_price_list_is_shown_unticked_and_loads_once_it_is_ticked(visit, game):
    page = visit(joining(game))
    turn_to(page, "Oracles")
    page.get_by_label("Drop a file").set_input_files(FILES / "doubtful/price-list.md")
    expect(page.get_by_role("dialog")).to_contain_text("“Fares” is left out unless you tick it. It has no column of")
    expect(page.get_by_label("Keep Ferry Passengers")).to_be_checked()
    expect(page.get_by_label("Keep Fares")).not_to_be_checked()
    submit(page)
    assert [table["name"] for table in game.read("/tables")["items"]] == ["Ferry Passengers"]

    page.get_by_label("Drop a file").set_input_files(FILES / "doubtful/price-list.md")
    page.get_by_label("Keep Fares").check()
    page.locator("[name='name fares']").fill("Tolls")
    submit(page)
    assert {table["name"] for table in game.read("/tables")["items"]} == {"Ferry Passengers", "Tolls"}
