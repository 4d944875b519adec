from playwright.sync_api import expect


def click(page, name):
    """Presses a button, and does not wait for what it sends."""
    page.get_by_role("button", name=name).first.click()


def settle(page):
    expect(page.locator("body.busy")).to_have_count(0)


def press(page, name):
    click(page, name)
    settle(page)


def submit(page):
    """Submits the form on top, and waits for the server's answer."""
    save(page)
    settle(page)


def save(page):
    """Submits the form on top, and waits only until it has been taken away."""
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


def start_roll(page):
    page.locator("form button.primary").click()


def turn_to(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).click()


def latest(page):
    return page.locator("section.story > ol > li").last


def box(page):
    return page.get_by_label("Tell it in your own words")


def undo(page):
    page.get_by_role("button", name="Undo", exact=True).click()
    press(page, "Undo it")


def go_back(page):
    page.get_by_role("button", name="Back", exact=True).click()


def last_entry(game):
    return game.read("/log", order="desc", limit=1)["items"][0]


def joining(game):
    return f"/play#join/{game.noun}/{game.id}/{game.token}"
