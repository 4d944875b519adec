import re
from collections import Counter
from html.parser import HTMLParser

import pytest

from domain.devils_dice.phrases import PHRASES
from tests.rules.band_of_blades.squad import Squad
from tests.rules.devils_dice.table import Session
from tests.support.games import problem


def journal(game, **query):
    response = game.send("GET", "/journal", params=query)
    assert response.status_code == 200, response.text
    return response.text


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_a_chapter_is_a_heading_and_stays_one_when_it_is_reworded(game):
    seq = game.do("/notes", text="The\nfall", chapter=True)["seq"]
    assert "\n## The fall\n" in journal(game)
    game.do(f"/notes/{seq}", "PUT", text="The rise")
    assert "\n## The rise\n" in journal(game, style="story")


def test_the_story_has_no_bookkeeping_and_no_spoiler_and_closes_with_the_cast(api):
    game = Session.create(api, dice={"d6": [6] * 8}, seed="one")
    game.do("/dossier", kind="person", name="Mr. Pell", text="Night clerk")
    game.do("/notes", text="It began to rain.")
    game.lose("medic")
    game.roll("get-bloody", "mixed", foe="Mr. Pell")
    game.choose("lose-gear")
    story, full = journal(game, style="story"), journal(game)
    assert "**Get Bloody with Mr. Pell:** a mixed success (5, 4, 1, 1)" in full
    assert ("Gear 3 → 1" in full, "lost" in full) == (True, True)
    above, below = story.split("It began to rain.")
    assert ("lost" in above, re.findall(r"\d|→|Gear", below)) == (False, [])
    assert below.index("Mr. Pell") < below.index("## The cast") < below.index("Night clerk")


@pytest.mark.parametrize("style", ["full", "story"])
def test_every_style_owns_up_to_an_empty_pool_and_to_entered_dice(api, style):
    squad = Squad.muster(api)
    squad.roll(character=2)
    assert not re.search("lower|entered", journal(squad, style=style))
    squad.roll(6, 2, action="sway")
    assert re.search("the lower die counted.*entered by hand", journal(squad, style=style))


@pytest.mark.parametrize("style", ["full", "story"])
def test_the_same_result_is_told_in_other_words(api, style):
    game = Session.at_full_strength(api)
    for _ in range(5):
        game.roll("gather-information", "mixed")
    told = Counter(
        re.findall(r"[A-Z][a-z’']* [a-z][^.*()]{15,}\.", journal(game, style=style).split("Where I sleep")[1])
    )
    assert len(told) >= 5
    assert [sentence for sentence, times in told.items() if times > 1 and "by hand" not in sentence] == []


def test_a_roll_and_what_it_cost_are_one_passage(api):
    squad = Squad.muster(api)
    squad.roll(4, 1, goal="Hold the gate")
    squad.roll(6, character=2, goal="Ring the bell")
    squad.move("suffer", consequence=1, option="harm", text="Arrow in the thigh")
    (passage,) = [block for block in journal(squad, style="story").split("\n\n") if "Hold the gate" in block]
    assert "Arrow in the thigh" in passage


MARKUP = (
    "*Rain* on [[Mr. Pell]] <script>x</script> ![a](https://a.example/i.png) [b](javascript:x) [c](https://c.example)"
)


def test_a_players_markup_is_kept_only_on_request_and_never_runs(game):
    game.do("", "PATCH", title="</title><b>")
    game.do("/notes", text=f"{MARKUP}\n\n```\n<!--")
    game.do("/notes", text="*After*")
    assert "*Rain* on [[Mr. Pell]]" in journal(game, prose="markdown")
    plain, kept = (Page(journal(game, format="html", prose=prose)) for prose in ("text", "markdown"))
    assert (MARKUP in plain.text, plain.links) == (True, [])
    assert ("Rain on [[Mr. Pell]] <script>x</script> ![a]" in kept.text, kept.links) == (True, ["https://c.example"])
    assert "*After*" not in kept.text
    assert not (plain.tags | kept.tags) & {"script", "img", "b", "link", "pre"}


def test_the_page_is_shared_by_a_spectators_link(game, api):
    def fetch(token, **query):
        return api.get(f"{game.path}/journal", params={"token": token, **query})

    spectator = game.invite("spectator").token
    page = fetch(spectator, format="html")
    assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert spectator not in page.text
    problem(fetch(game.token, format="html"), 401)
    problem(fetch(spectator), 401)


def test_the_story_is_all_in_her_own_voice(api):
    game = Session.at_full_strength(api)
    game.do("/opening")
    game.roll("face-danger", "failure")
    game.pay(4)
    game.choose("lose-health", amount=1)
    game.do("/ending", reason="It was my sister.")
    game.roll("face-danger", "success")
    story = journal(game, style="story").split("\n---\n")[1]
    assert (re.findall(r"\b[Yy]our?\b", story), "I meet" in story, "with my soul" in story) == ([], True, True)


def test_no_line_of_hers_says_you():
    assert [way for ways in PHRASES.values() for way in ways if re.search(r"\b[Yy]our?\b", way)] == []


def test_a_stock_line_gives_way_to_whoever_told_what_came_after(api):
    game = Session.at_full_strength(api)
    game.roll("get-bloody", "failure", note="I swing.")
    game.pay(25)
    game.do("/notes", text="My gun is in the river.", follows=game.choose("lose-gear")["seq"])
    asked = game.move("ask-the-devil", question="Is he dead?", dice={"d100": [98]})
    game.do("/notes", text="Very.", follows=asked["seq"])
    story = journal(game, style="story").split("\n---\n")[1].strip().split("\n\n")
    assert story == ["I swing.", "My gun is in the river.", "“Is he dead?” Yes.", "Very."]
