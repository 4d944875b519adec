"""The tutorial for a frontend works at each of its steps, and the page shows what the tutorial quotes."""

import re

from playwright.sync_api import expect

from tests.browser.clicks import click
from tests.support.server import ROOT
from tests.support.transcripts import list_blocks, save_block

TUTORIAL = "docs/tutorials/frontend.md"


def test_the_page_plays_a_whole_game(browser, server, site, tmp_path):
    markup, start, buttons, undo = [block for block in list_blocks(TUTORIAL, server) if block["language"] != "sh"]
    sheet, contract, hurt_sheet, refusal = re.findall(r"^> (.+)", (ROOT / TUTORIAL).read_text(), re.MULTILINE)

    with browser.new_page() as page:

        def save_and_load(block):
            assert save_block(block, tmp_path)
            page.goto(site)

        story = page.get_by_role("listitem")
        assert save_block(markup, tmp_path)
        save_and_load(start)
        expect(page.locator("#sheet")).to_have_text(sheet)

        save_and_load(buttons)
        click(page, "Sign a Contract")
        page.get_by_label("The task").fill("Find the archivist")
        click(page, "Play")
        expect(story).to_have_text([contract])
        for name in ("Get Bloody", "Play", "Take the hit (-2 Health)", "Play"):
            click(page, name)
        expect(page.locator("#sheet")).to_have_text(hurt_sheet)

        save_and_load(undo)
        for passages in (3, 2, 1, 0):
            expect(story).to_have_count(passages)
            click(page, "Undo")
        expect(page.get_by_role("alert")).to_contain_text(refusal)

        click(page, "End the story")
        page.locator("#details input").fill("She was my sister.")
        click(page, "Play")
        expect(story).to_have_count(1)
        click(page, "Face Danger")
        expect(story.last).to_contain_text("The end.")
        expect(page.locator("#actions button")).to_have_count(0)

        click(page, "New game")
        expect(story).to_have_count(0)
        expect(page.get_by_role("button", name="Sign a Contract")).to_be_visible()
