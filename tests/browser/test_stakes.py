"""What a roll may cost is said before it is made."""

from playwright.sync_api import expect

from tests.browser.clicks import joining, last_entry, press, start_roll


def test_a_push_that_would_lose_a_rookie_says_so_beside_the_button_on_a_phone(visit, legion):
    legion.do("/characters/1", "PATCH", playbook="rookie", stress=5)
    legion.do("/moves/declare", character=1, action="skirmish", goal="Hold")
    legion.do("/moves/judge", attempt=1)
    legion.do("/moves/offer-bargain", attempt=1, price="troublesome-clock", amount=2, clock=1)
    page = visit(joining(legion.invite("player", characters=[1])), width=360, height=640)
    expect(page.locator(".attempts")).to_contain_text("+1 die for 2 ticks on “The gate”")
    press(page, "Roll it")
    page.locator("[name=push] [value=die]").check()
    expect(page.locator("form .buttons").get_by_text("100% loses the soldier for good")).to_be_in_viewport(ratio=1)


def test_resisting_counts_grit_and_says_that_the_soldier_could_be_lost(visit, legion):
    legion.do("/characters/1", "PATCH", playbook="soldier", stress=5, trauma=1, trauma_boxes=2)
    legion.do("/moves/inflict", character=1, harm=2)
    page = visit(joining(legion.invite("player", characters=[1])))
    press(page, "Resist")
    page.locator("[name=attribute]").select_option("prowess")
    # With one box of stress left, only a 6 saves them: 5 in 6 with one die, and 125 in 216 with three.
    expect(page.locator("form .buttons")).to_contain_text("83% loses the soldier for good")
    page.locator("[name=specialist]").check()
    expect(page.locator("form .buttons")).to_contain_text("58% loses the soldier for good")


def test_a_choice_with_a_warning_asks_first_though_it_has_no_form(visit, game):
    game.do("/character", "PATCH", health=1)
    game.do("/moves/get-bloody", rank="troublesome", dice={"d6": [4, 1, 1, 1, 1][: pool_of(game, "get-bloody")]})
    page = visit(joining(game))
    press(page, "Take the hit")
    expect(page.get_by_role("dialog", name="Are you sure?")).to_be_visible()
    assert last_entry(game)["kind"] == "get-bloody"


def pool_of(game, move):
    return next(action["pool"] for action in game.state["next"] if action["id"] == move)


def test_the_odds_of_other_terms_are_not_shown_while_the_server_is_silent(visit, legion):
    page = visit(joining(legion), failing_requests=True)
    press(page, "Action roll")
    expect(page.locator(".preview")).to_contain_text("Risky")
    page.route("**/preview", lambda route: route.abort())
    page.locator("[name=position]").select_option("desperate")
    expect(page.locator("form .buttons")).to_contain_text("The odds are unknown")
    expect(page.locator(".preview")).not_to_contain_text("Risky")
    start_roll(page)
    expect(page.get_by_role("dialog", name="Are you sure?")).to_contain_text("what this roll may cost")
