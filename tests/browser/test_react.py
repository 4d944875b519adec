import shutil

from playwright.sync_api import expect

from tests.support.programs import run
from tests.support.server import ROOT, Server

PLAYS = {"devils-dice": ("Sign a Contract", "task"), "band-of-blades": ("Add a character", "name")}


def test_the_react_example_plays_either_game(browser, server, site, tmp_path):
    for part in ("api/client", "examples/react"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("node_modules", "dist"))
    app = tmp_path / "examples/react"
    run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", cwd=app)
    run("npm", "run", "build", cwd=app)
    with browser.new_page() as page, Server(tmp_path, api_keys=f"bot:{'k' * 16}") as keyed:
        for game, (action, field) in PLAYS.items():
            page.goto(f"{site}/examples/react/?server={server.url}")
            page.get_by_role("button", name=game).click()
            page.get_by_text(action, exact=True).click()
            page.get_by_role("form", name=action).locator(f"[name={field}]").fill("Marlowe")
            page.get_by_role("form", name=action).get_by_role("button").click()
            expect(page.get_by_role("listitem")).to_contain_text("Marlowe")
        page.goto(f"{site}/examples/react/?server={keyed.url}")
        page.get_by_role("button", name="devils-dice").click()
        expect(page.get_by_role("alert")).to_contain_text("No game was started")
