import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.games import Game
from tests.support.needs import missing

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        missing("Chromium", "install chromium, or set CHROMIUM to a Chrome or Chromium program")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=QUIET) as launched:
        yield launched


@pytest.fixture
def game(api):
    return Game.create(api, dice={"d6": [6] * 8})


@pytest.fixture
def legion(api):
    """Vey and Osk, and a clock."""
    legion = Game.create(api, "campaign")
    for name in ("Vey", "Osk"):
        legion.do("/characters", name=name, actions={"skirmish": 2}, stress=1)
    legion.do("/clocks", name="The gate")
    return legion


@pytest.fixture
def visit(browser, server):
    """Opens an address in a browser of its own. No page may log an error or reach beyond its server."""
    contexts, faults = [], []

    def open_page(address="/play", *, at=server, width=1400, height=850, has_touch=False, failing_requests=False):
        def logged(message):
            if message.type == "error" and not (
                failing_requests and message.text.startswith("Failed to load resource")
            ):
                faults.append(message.text)

        size = {"width": width, "height": height}
        contexts.append(browser.new_context(base_url=at.url, viewport=size, has_touch=has_touch))
        page = contexts[-1].new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith((at.url, "blob:", "data:")) or faults.append(sent.url))
        page.goto(address)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


class UncachedFiles(SimpleHTTPRequestHandler):
    """A test may edit a file within a second of loading it, which the browser's cache would not notice."""

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@pytest.fixture
def site(tmp_path):
    """Serves the test's own folder on loopback, and returns its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(UncachedFiles, directory=tmp_path)) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()
