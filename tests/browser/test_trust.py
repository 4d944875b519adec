"""Each kind of fault that costs a player words or trust."""

from playwright.sync_api import expect

from tests.browser.clicks import fill_in, joining, latest, press, start_roll, submit, turn_to


def test_an_answer_is_told_after_its_roll_and_filed_under_its_card(visit, game):
    game.do("/moves/gather-information", dice={"d6": [6, 1, 1], "d100": [12]})
    page = visit(joining(game))
    press(page, "Answer it")
    fill_in(page, Name="Mr. Pell", What_you_know="He lied.")
    submit(page)
    expect(latest(page)).to_contain_text("Mr. Pell")
    expect(page.locator(".story .words")).to_contain_text("He lied.")
    (after,) = game.read("/passages")["items"][0]["after"]
    assert (after["text"], after["about"]) == ("Mr. Pell: He lied.", [1])


def test_a_seat_that_changes_while_its_page_is_open(visit, legion):
    legion.do("/dossier", kind="person", name="The traitor", secret=True)
    seat = legion.send("POST", "/tokens", {"role": "owner"}).json()
    page = visit(joining(legion.through(token=seat["token"])))
    page.get_by_label("Tell it in your own words").fill("Half a thought")
    expect(page.locator("main")).to_contain_text("The traitor")
    legion.send("PATCH", f"/tokens/{seat['id']}", {"role": "player", "characters": []})
    expect(page.get_by_text("You have no soldier yet")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("The traitor")
    legion.send("PATCH", f"/tokens/{seat['id']}", {"characters": [2]})
    press(page, "Edit Osk")
    fill_in(page, **{"Items, one to a line": "Rope\nA lamp"})
    submit(page)
    assert legion.state["characters"][1]["items"] == ["Rope", "A lamp"]
    expect(page.get_by_label("Tell it in your own words")).to_have_value("Half a thought")


def test_one_press_does_one_thing(visit, game):
    game.do("/oracles/mystery")
    page = visit(joining(game))
    press(page, "Put it on the board")
    expect(page.get_by_role("button", name="Put it on the board")).to_have_count(0)
    turn_to(page, "Table")
    press(page, "Invite someone")
    page.get_by_role("button", name="Make a link").evaluate("button => { button.click(); button.click(); }")
    for _ in range(2):
        press(page, "Done")
        press(page, "Share the journal")
        expect(page.get_by_label("The link", exact=True)).to_be_visible()
    assert [each["role"] for each in game.read("/tokens")["items"]] == ["owner", "player", "reader"]


def test_nothing_is_offered_that_would_be_refused(visit, game):
    game.do("/moves/reflect", note="The owner's words.", dice={"d6": [6, 1, 1, 1]})
    page = visit(joining(game.invite("player")))
    expect(latest(page).get_by_role("button", name="Add your words")).to_be_visible()
    for name in ("Undo", "Rewrite", "Erase"):
        expect(page.get_by_role("button", name=name, exact=True)).to_have_count(0)
    game.do("/moves/pay-the-price", method="obvious", outcome="A bad fall")
    game.do("/choice", option="lose-health", amount=3)
    expect(latest(page)).to_contain_text("Health 3 → 0")
    expect(page.get_by_role("button", name="Waive")).to_be_hidden()


def test_lists_are_whole_or_say_that_they_are_not(visit, game):
    game.do("/dossier", kind="place", name="The lantern room")
    for number in range(105):
        game.do("/notes", text=f"Lantern {number}")
    page = visit(joining(game))
    press(page, "Earlier pages")
    expect(page.get_by_text("Lantern 0", exact=True)).to_be_attached()
    expect(page.get_by_text("Lantern 5", exact=True)).to_be_in_viewport()
    page.get_by_label("Search the story").fill("lantern")
    expect(page.locator(".story").get_by_role("button", name="The lantern room")).to_be_visible()
    press(page, "There are more")
    expect(page.locator(".story li:visible")).to_have_count(100)
    page.get_by_label("Search the story").fill("zebra")
    expect(page.get_by_text("Nothing in the story has “zebra”.")).to_be_visible()


def test_whispers_any_dice_erasing_and_a_setting_that_lasts(visit, game):
    page, other = visit(joining(game), failing_requests=True), visit(joining(game.invite("player")))
    page.get_by_label("Tell it in your own words").fill("He is lying.")
    page.get_by_label("In secret").check()
    press(page, "Whisper it")
    page.get_by_label("In secret").uncheck()
    expect(latest(page)).to_contain_text("secret")
    press(page, "Roll any dice")
    page.locator("[name=expression]").fill("d1+4")
    start_roll(page)
    expect(latest(other).locator(".stamp")).to_have_text("5")
    expect(other.locator("main")).not_to_contain_text("He is lying.")
    page.get_by_role("button", name="Erase", exact=True).click()
    press(page, "Erase it")
    expect(page.locator("section.story")).not_to_contain_text("He is lying.")
    page.get_by_label("Roll real dice").check()
    page.reload()
    expect(page.get_by_label("Roll real dice")).to_be_checked()
