from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("body.busy")).to_have_count(0)


def submit(page):
    page.locator("form button.primary").click()
    expect(page.locator("form")).to_have_count(0)


def enter_dice(page, d6, d100=""):
    if not page.get_by_label("Your d6s").is_visible():
        page.get_by_text("Roll real dice").click()
    page.get_by_label("Your d6s").fill(d6)
    page.get_by_label("Your d100s").fill(d100)


def latest(page):
    return page.locator(".story li").last


def joining(game):
    return f"/play#join/{game.noun}/{game.id}/{game.token}"
