from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("body.busy")).to_have_count(0)


def submit(page):
    """The form on top. Each is taken away once it has gone through."""
    form = page.locator("form").last.element_handle()
    form.query_selector("button.primary").click()
    form.wait_for_element_state("hidden")


def fill_in(page, **fields):
    for label, value in fields.items():
        page.locator("form").last.get_by_label(label.replace("_", " "), exact=True).fill(str(value))


def throw(page, *d6, d100=""):
    """Answers the question that a roll with real dice asks."""
    boxes = page.get_by_role("dialog", name="Your dice").get_by_role("spinbutton")
    for place, face in enumerate([*d6, *d100]):
        boxes.nth(place).fill(str(face))
    submit(page)
    expect(page.locator("body.busy")).to_have_count(0)


def start_roll(page):
    page.locator("form button.primary").click()


def turn_to(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).click()


def latest(page):
    return page.locator(".story li").last


def joining(game):
    return f"/play#join/{game.noun}/{game.id}/{game.token}"
