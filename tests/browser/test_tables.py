"""Loading, correcting and removing a game's own tables."""

from playwright.sync_api import expect

from tests.browser.clicks import click, fill_in, joining, latest, press, start_roll, submit, turn_to
from tests.rules.tables.reading import FILES

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    for (const each of name) dataTransfer.items.add(new File([text], each));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def upload(page, name, content):
    turn_to(page, "Oracles")
    page.get_by_label("Drop a file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def read_rows(game):
    return {table["name"]: [row["text"] for row in table["rows"]] for table in game.read("/tables")["items"]}


def test_a_price_list_is_shown_unticked_and_loads_once_it_is_ticked(visit, game):
    page = visit(joining(game))
    turn_to(page, "Oracles")
    page.get_by_label("Drop a file").set_input_files(FILES / "doubtful/price-list.md")
    expect(page.get_by_role("dialog")).to_contain_text("“Fares” is left out unless you tick it. It may not be a random")
    expect(page.get_by_label("Keep Ferry Passengers")).to_be_checked()
    expect(page.get_by_label("Keep Fares")).not_to_be_checked()
    submit(page)
    assert [table["name"] for table in game.read("/tables")["items"]] == ["Ferry Passengers"]

    page.get_by_label("Drop a file").set_input_files(FILES / "doubtful/price-list.md")
    page.get_by_label("Keep Fares").check()
    page.locator("[name='name fares']").fill("Tolls")
    start_roll(page)
    press(page, "Replace it")
    assert {table["name"] for table in game.read("/tables")["items"]} == {"Ferry Passengers", "Tolls"}


def test_a_preview_shows_what_was_skipped_and_a_table_is_left_out_renamed_and_corrected(visit, game):
    page = visit(joining(game))
    upload(page, "sky.md", b"# Rain\n1. Wet\n2. Dmap\n\n# Fog\n1. A\n2. B\n\n# Gap\n1. A\n3. B\n")
    expect(page.get_by_role("dialog")).to_contain_text("there is a gap")
    page.get_by_label("Keep Fog").uncheck()
    page.locator("[name='name rain']").fill("Showers")
    submit(page)
    page.get_by_text("Showers: 2 rows").click()
    press(page, "Correct row 2")
    fill_in(page, Result="Damp")
    submit(page)
    assert read_rows(game) == {"Showers": ["Wet", "Damp"]}
    press(page, "Roll on Showers")
    submit(page)
    expect(latest(page)).to_contain_text("Showers (")


def test_renaming_an_upload_leaves_the_table_that_had_its_name(visit, game):
    game.do("/tables", name="Weather", rows=[{"min": 1, "max": 2, "text": "Old rain"}])
    page = visit(joining(game))
    upload(page, "new.md", b"# Weather\n1. Snow\n2. Hail\n")
    expect(page.get_by_role("dialog")).to_contain_text("this replaces your “Weather”")
    page.get_by_label("Call it").fill("Winter")
    submit(page)
    assert read_rows(game) == {"Weather": ["Old rain"], "Winter": ["Snow", "Hail"]}


def test_each_column_can_be_a_table_of_its_own(visit, game):
    page = visit(joining(game))
    upload(page, "names.csv", b"d2,First,Last\n1,Ada,Pell\n2,Bo,Voss\n")
    page.get_by_label("Make a table of each column").check()
    expect(page.get_by_label("Call it")).to_have_count(2)
    submit(page)
    assert sorted(read_rows(game).values()) == [["Ada", "Bo"], ["Pell", "Voss"]]


def test_two_dropped_files_are_shown_in_turn(visit, game):
    page = visit(joining(game))
    turn_to(page, "Oracles")
    page.evaluate(DROP, [["North.txt", "South.txt"], "1. Rain\n2. Fog\n"])
    for name in ("North", "South"):
        expect(page.get_by_label("Call it")).to_have_value(name)
        submit(page)
    assert set(read_rows(game)) == {"North", "South"}


def test_an_unclear_encoding_offers_its_two_readings(visit, game):
    page = visit(joining(game), failing_requests=True)
    upload(page, "short.txt", "1. Ещё\n2. Ad\n".encode("cp1251"))
    expect(page.get_by_role("dialog", name="Which reads right?")).not_to_contain_text("Content-Type")
    click(page, "Ещё")
    expect(page.get_by_label("Call it")).to_be_visible()
    submit(page)
    assert read_rows(game) == {"short": ["Ещё", "Ad"]}


def test_a_rows_link_can_be_changed_and_its_table_is_not_removed_unawares(visit, game):
    for name in ("Rain", "Fog"):
        game.do("/tables", name=name, rows=[{"min": 1, "max": 2, "text": name}])
    game.do("/tables", name="Sky", rows=[{"min": 1, "max": 2, "text": "Grey", "rolls": ["rain"]}])
    page = visit(joining(game))
    turn_to(page, "Oracles")
    page.get_by_text("Sky: 1 row").click()
    press(page, "Correct row 1")
    page.get_by_role("dialog").get_by_label("Rain", exact=True).uncheck()
    page.get_by_role("dialog").get_by_label("Fog", exact=True).check()
    submit(page)
    assert game.read("/tables/sky")["rows"][0]["rolls"] == ["fog"]
    expect(page.get_by_text("Then rolls Fog")).to_be_visible()
    press(page, "Remove Fog")
    expect(page.get_by_role("dialog")).to_contain_text("Rows of “Sky” roll on it")
