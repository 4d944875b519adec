"""A person at the table: their browser, its tabs, and their hands."""

import time
from dataclasses import asdict

from playwright.sync_api import Error

from tests.browser.clicks import joining
from tests.browser.walk.screen import FORMS, READER, read_screen

PATIENCE_MS = 20_000


class Missed(Exception):
    """The page changed by itself, as when a retry gets through, and what was to be pressed is gone."""


class Seat:
    """Each seat has a browser context and a relay of its own. `game` is the API, with that seat's token."""

    def __init__(self, role, game, relay, browser):
        self.role = role
        self.game = game
        self.id = game.state["you"]["id"]
        self.relay = relay
        self.errors = []
        self.tabs = []
        self.context = browser.new_context(
            base_url=relay.url, viewport={"width": 1400, "height": 850}, reduced_motion="reduce"
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.open_tab()

    def open_tab(self):
        tab = Tab(self)
        self.tabs.append(tab)
        tab.page.goto(joining(self.game))
        tab.await_table()
        return tab


class Tab:
    def __init__(self, seat):
        self.seat = seat
        self.screen = None
        self.last_press = None
        self.requests = set()
        self.page = seat.context.new_page()
        self.page.on("console", self.note_message)
        self.page.on("pageerror", lambda error: seat.errors.append(error.stack or str(error)))
        self.page.on("request", self.note_request)
        self.page.on("requestfinished", lambda request: self.requests.discard(request))
        self.page.on("requestfailed", lambda request: self.requests.discard(request))

    def __str__(self):
        return f"{self.seat.role}, tab {self.seat.tabs.index(self) + 1}"

    def note_message(self, message):
        """Chromium itself logs each request that is lost or refused, which is no fault of the page."""
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.seat.errors.append(message.text)

    def note_request(self, request):
        if "/events" not in request.url:
            self.requests.add(request)

    def look(self):
        """Reads the screen, and says whether the page is at rest."""
        before = self.screen
        self.screen = read_screen(self.page)
        if self.screen.is_busy and not (self.seat.relay.outage and self.screen.waiting):
            return False
        return self.screen == before and self.screen.is_drawn and not self.requests

    def await_rest(self):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self.look():
            assert time.monotonic() < deadline, (
                f"The page ({self}) does not come to rest. Busy: {self.screen.is_busy}. Requests: {self.requests}"
            )

    def await_table(self):
        self.page.locator("nav").first.wait_for()

    def reload(self):
        self.page.reload(wait_until="commit")
        self.requests.clear()
        self.await_table()

    def close(self):
        self.seat.tabs.remove(self)
        self.page.close()

    def press(self, button):
        """The page may redraw a button between finding it and clicking it, and it is then found again."""
        self.fold_audience()
        for _ in range(5):
            element = self.page.evaluate_handle(READER, asdict(button)).as_element()
            if not element:
                raise Missed
            try:
                element.click()
                # A press that first asks the server something changes nothing on screen until the answer comes.
                return self.page.wait_for_timeout(30)
            except Error as error:
                if "not attached" not in error.message:
                    raise
        raise AssertionError(f"The button “{button.label}” is redrawn too often to be pressed.")

    def fold_audience(self):
        """The choices beside the narration box unfold over other things."""
        if self.screen.is_audience_unfolded and not self.screen.dialog:
            self.page.locator(".composer details > summary").click()

    def reach(self, form, field):
        """Returns a field's control, and first unfolds whatever hides it."""
        if form.zone != "composer":
            self.fold_audience()
        control = self.page.locator(FORMS).nth(form.place).locator(f'[name="{field.name}"]')
        if not control.is_visible():
            control.locator("xpath=ancestor::details[not(@open)]/summary").first.click()
        return control

    def enter(self, form, field, value):
        control = self.reach(form, field)
        if field.kind == "select":
            control.select_option(value=value)
        elif field.kind == "tick":
            control.click()
        elif field.kind == "set":
            (option,) = set(value) ^ set(field.value)
            control.locator("input").nth(field.options.index(option)).click()
        else:
            control.fill(value)

    def escape(self, form):
        self.page.locator(FORMS).nth(form.place).locator("button.primary").focus()
        self.page.keyboard.press("Escape")
