"""The reference at /docs can be searched, and can play a game."""

from playwright.sync_api import expect


def test_the_groups_start_closed_and_the_filter_finds_operations(visit):
    page = visit("/")
    expect(page.locator(".opblock-tag").first).to_contain_text("A session is one game of")
    expect(page.locator(".opblock-tag-section .opblock")).to_have_count(0)

    page.get_by_placeholder("Filter").fill("Bloody")
    expect(page.locator(".opblock-tag-section .opblock")).to_have_count(1)
    page.locator(".opblock-summary-control").first.click()
    expect(page.locator('tr[data-code="200"]')).to_contain_text("Get Bloody with the cultists")
    expect(page.locator('tr[data-code="409"]')).to_contain_text("Something else comes first")

    page.get_by_placeholder("Filter").fill("")
    expect(page.locator(".opblock-tag-section .opblock")).to_have_count(0)


def test_the_filter_looks_in_descriptions_and_says_when_it_finds_nothing(visit):
    page = visit("/docs")
    found = page.locator(".opblock:visible")
    page.get_by_placeholder("Filter").fill("no-fight session edits")
    expect(found).to_contain_text(["/end-fight"])
    page.get_by_placeholder("Filter").fill("add soldier")
    expect(found.filter(has_text="addCharacter")).to_have_count(1)

    page.get_by_placeholder("Filter").fill("xylophone")
    expect(page.get_by_text("No operation has all of those words.")).to_be_visible()
    expect(found).to_have_count(0)


def test_an_optional_parameter_shows_its_type_once(visit):
    page = visit("/docs#/Log/getSessionLog")
    expect(page.locator('tr[data-param-name="cursor"] .parameter__type')).to_have_text("integer")
