import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.http.examples.test_clients import run
from tests.support.server import ROOT, Server

PLAYS = {"devils-dice": ("Sign a Contract", "task"), "band-of-blades": ("Add a character", "name")}


def test_the_react_example_plays_either_game(browser, server, tmp_path):
    for part in ("api/client", "examples/react"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("node_modules", "dist"))
    app = tmp_path / "examples/react"
    run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", cwd=app)
    run("npm", "run", "build", cwd=app)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=app)) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        with browser.new_page() as page, Server(tmp_path, api_keys=f"bot:{'k' * 16}") as keyed:
            for game, (action, field) in PLAYS.items():
                page.goto(f"http://127.0.0.1:{files.server_port}/?server={server.url}")
                page.get_by_role("button", name=game).click()
                page.get_by_text(action, exact=True).click()
                page.get_by_role("form", name=action).locator(f"[name={field}]").fill("Marlowe")
                page.get_by_role("form", name=action).get_by_role("button").click()
                expect(page.get_by_role("listitem")).to_contain_text("Marlowe")
            page.goto(f"http://127.0.0.1:{files.server_port}/?server={keyed.url}")
            page.get_by_role("button", name="devils-dice").click()
            expect(page.get_by_role("alert")).to_contain_text("No game was started")
        files.shutdown()
