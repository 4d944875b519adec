"""The page says who sees a secret, and gives each invitation a link that works."""

from playwright.sync_api import expect

from tests.browser.clicks import box, fill_in, joining, last_entry, latest, press, submit, turn_to


def test_a_whisper_says_whom_it_is_from_and_to_and_who_will_read_a_reply(visit, legion):
    ann = legion.invite("player", label="Ann")
    bo = legion.invite("player", label="Bo")
    sender = visit(joining(ann))
    reader = visit(joining(bo), width=360, height=640)
    turn_to(reader, "Board")
    box(sender).fill("The captain is lying.")
    sender.get_by_label("In secret").check()
    sender.get_by_label("Bo", exact=True).check()
    press(sender, "Whisper it")
    expect(latest(sender)).to_contain_text("from you to Bo and the game master")

    expect(reader.get_by_text("A secret from Ann.")).to_be_in_viewport()
    press(reader, "Show me")
    expect(latest(reader)).to_contain_text("from Ann to you and the game master")
    press(reader, "Reply")
    expect(reader.get_by_role("dialog")).to_contain_text("Only you, Ann and the game master can see this.")
    fill_in(reader, In_your_own_words="I know.")
    submit(reader)
    assert last_entry(legion)["secret"]["to"] == [ann.seat]


def test_an_invitation_can_be_copied_and_a_readers_opens_the_journal(visit, game):
    game.do("/notes", text="Rain on the glass.")
    page = visit(joining(game))
    page.context.grant_permissions(["clipboard-read"])
    turn_to(page, "Table")
    press(page, "Invite someone")
    page.get_by_label("Role").select_option("reader")
    submit(page)
    expect(page.get_by_role("dialog")).to_contain_text("shown only once")
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(visit(page.evaluate("navigator.clipboard.readText()")).get_by_text("Rain on the glass.")).to_be_visible()
    by_seat_link = visit(joining(game.invite("reader")), failing_requests=True)
    expect(by_seat_link.get_by_text("Rain on the glass.")).to_be_visible()


def test_a_revealed_clock_becomes_one_that_a_roll_can_tick(visit, legion):
    legion.do("/dossier", kind="thread", name="The ambush", clock={"segments": 4, "filled": 3})
    page = visit(joining(legion))
    turn_to(page, "Board")
    press(page, "Make it one of the table's clocks")
    press(page, "Move the clock")
    expect(page.locator(".card figure")).to_have_count(0)
    assert legion.state["clocks"][-1] == {"id": 2, "name": "The ambush", "segments": 4, "filled": 3}


def test_each_whisper_has_a_notice_until_it_is_seen_even_if_it_came_while_away(visit, legion):
    ann = legion.invite("player", label="Ann")
    bo = legion.invite("player", label="Bo")
    ann.do("/notes", text="The captain is lying.", secret=True, to=[bo.seat])
    legion.do("/notes", text="Ann is lying.", secret=True, to=[bo.seat])
    for number in range(6):
        legion.do("/notes", text=f"Day {number} of the march.")
    page = visit(joining(bo), width=360, height=640)
    expect(page.locator(".news")).to_contain_text("A secret from Ann, and 1 more.")
    press(page, "Show me")
    expect(page.locator(".story").get_by_text("The captain is lying.")).to_be_in_viewport()
    page.reload()
    expect(page.locator(".news")).to_contain_text("A secret from the game master.")


def test_drawing_a_card_asks_first_when_the_next_thing_was_to_be_secret(visit, game):
    game.do("/dossier", kind="person", name="Mr. Pell")
    page = visit(joining(game))
    page.get_by_label("In secret").check()
    turn_to(page, "Board")
    press(page, "Who turns up?")
    expect(page.get_by_role("dialog", name="Play it in the open?")).to_be_visible()
    assert last_entry(game)["kind"] == "add-card"
