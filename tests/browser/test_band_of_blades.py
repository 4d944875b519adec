from playwright.sync_api import expect

from tests.browser.clicks import fill_in, joining, latest, press, start_roll, submit, throw, turn_to


def invitation(master, *, plays=None, role="Player"):
    turn_to(master, "Table")
    press(master, "Invite someone")
    master.get_by_label("Role").select_option(label=role)
    if plays:
        master.get_by_role("dialog").get_by_label(plays).check()
    submit(master)
    link = master.get_by_label("The link", exact=True).input_value()
    submit(master)
    return link


def test_a_mission_by_the_order_of_action(visit):
    master = visit()
    press(master, "Muster a Legion")
    master.locator(".sheet").get_by_role("button", name="Add a character").click()
    fill_in(master, Name="Vey", Skirmish=2, Threat=2)
    submit(master)
    press(master, "Add a clock")
    fill_in(master, Name="The gate")
    submit(master)
    player = visit(invitation(master, plays="Vey"), failing_requests=True)
    spectator = visit(invitation(master, role="Spectator"))
    press(master, "Engagement")
    master.locator("[name=goal]").fill("Hold the pass")
    master.locator("[name=pool]").fill("1")
    master.locator("form").get_by_label("Vey").check()
    submit(master)
    expect(player.locator(".sheet")).to_contain_text("Hold the pass")

    press(player, "Declare")
    player.locator("[name=action]").select_option("skirmish")
    player.locator("[name=goal]").fill("Hold the line")
    submit(player)
    expect(spectator.locator(".attempts")).to_contain_text("The game master's turn")
    press(master, "Judge it")
    master.locator("[name=position]").select_option("risky")
    master.locator("[name=effect]").select_option("standard")
    master.get_by_label("Clock to tick").select_option(index=1)
    master.get_by_label("Their threat").fill("3")
    submit(master)
    press(master, "Offer a bargain")
    submit(master)
    expect(player.locator(".attempts")).to_contain_text("Your turn")
    expect(player.locator(".attempts")).to_contain_text("Offered: +1 die")
    expect(player.locator(".attempts")).to_contain_text("69% brings harm")
    press(player, "Roll it")
    player.get_by_label("Roll real dice").check()
    start_roll(player)
    throw(player, 4, 2)

    for page in (master, player, spectator):
        expect(page.get_by_role("img", name="The gate: 1 of 6")).to_be_visible()
        expect(page.locator(".looming")).to_contain_text("harm 3")
    expect(latest(spectator)).to_contain_text("Hold the line")
    expect(latest(spectator)).to_contain_text("entered by hand")
    press(player, "Suffer")
    submit(player)
    expect(master.locator(".soldier")).to_contain_text("Harm 3")
    master.get_by_role("button", name="Heal", exact=True).click()
    expect(spectator.locator(".soldier")).not_to_contain_text("Harm 3")
    expect(player.get_by_role("button", name="Pass time")).to_have_count(0)
    expect(spectator.locator(".move")).to_have_count(0)


def test_an_open_form_keeps_its_text_and_never_points_at_another_soldier(visit, legion):
    page = visit(joining(legion))
    press(page, "Flashback")
    page.locator("[name=text]").fill("I hid a knife")
    page.locator("[name=stress]").select_option(label="1")
    turn_to(page, "Board")
    legion.do("/characters/1", "PATCH", status="dead")
    expect(page.locator("[name=character] :checked")).to_have_text("Choose again")
    expect(page.locator("[name=text]")).to_have_value("I hid a knife")
    start_roll(page)
    expect(page.locator("[name=character]")).to_be_focused()


def test_what_is_set_under_more_is_named_while_it_is_folded(visit, legion):
    page = visit(joining(legion), failing_requests=True)
    press(page, "Teamwork")
    page.locator("[name='members.character']").get_by_label("Osk").check()
    page.get_by_text("More").click()
    page.locator("[name=bonus_dice]").fill("1")
    page.locator("form summary").click()
    expect(page.locator("form summary")).to_contain_text("dice", ignore_case=True)
    submit(page)
    assert legion.read("/log", kind="teamwork")["items"][0]["request"]["bonus_dice"] == 1


def test_a_setup_has_a_preview_by_action_or_by_fortune(visit, legion):
    page = visit(joining(legion))
    press(page, "Set someone up")
    page.locator("[name=action]").select_option("skirmish")
    expect(page.locator(".preview")).to_contain_text("2 dice (skirmish 2)")
    page.locator("[name=action]").select_option("fortune")
    expect(page.locator(".preview").get_by_role("img", name="50% failure")).to_be_visible()


def test_a_bad_field_under_more_is_shown_and_a_blank_number_is_never_0(visit, legion):
    page = visit(joining(legion))
    press(page, "Edit Vey")
    page.locator("dialog summary").click()
    fill_in(page, Stress="")
    page.locator("dialog summary").click()
    start_roll(page)
    expect(page.get_by_label("Stress", exact=True)).to_be_focused()
    fill_in(page, Stress=3)
    submit(page)
    assert legion.read("/log", order="desc")["items"][0]["request"] == {"character": 1, "stress": 3}


def test_harm_that_kills_warns_first(visit, legion):
    legion.do("/moves/inflict", character=1, harm=4)
    page = visit(joining(legion))
    press(page, "Suffer")
    start_roll(page)
    expect(page.get_by_role("dialog")).to_contain_text("kill Vey")
    assert legion.state["characters"][0]["status"] == "active"
    press(page, "Go ahead")
    expect(page.locator(".soldier").first).to_contain_text("dead")


def test_removing_a_clock_and_revoking_a_seat(visit, legion):
    master = visit(joining(legion))
    press(master, "Remove The gate")
    submit(master)
    assert legion.state["clocks"] == []
    player = visit(invitation(master, plays="Osk"), failing_requests=True)
    expect(player.locator(".move").first).to_be_visible()
    press(master, "Revoke Osk")
    press(master, "Revoke it")
    expect(player.get_by_text("This seat has been revoked")).to_be_visible()
    expect(player.get_by_role("button")).to_have_count(0)


def test_counting_stores_and_erasing_the_game(visit, legion):
    page = visit(joining(legion), failing_requests=True)
    press(page, "Count the stores")
    page.locator("[name=name]").fill("Food")
    page.locator("[name=count]").fill("3")
    submit(page)
    assert legion.state["stores"] == {"food": 3}
    turn_to(page, "Table")
    press(page, "Erase this game")
    press(page, "Erase it")
    expect(page.get_by_role("button", name="Muster a Legion")).to_be_visible()
    assert legion.send("GET").status_code == 401
