"""The journal as a page of HTML."""

from html.parser import HTMLParser

from tests.support.games import problem

MARKUP = (
    "*Rain* on [[Mr. Pell]] <script>x</script> ![a](https://a.example/i.png) [b](javascript:x) [c](https://c.example)"
)


def journal(game, **query):
    response = game.send("GET", "/journal", params=query)
    assert response.status_code == 200, response.text
    return response.text


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = set()
        self.links = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_a_players_markup_is_kept_only_on_request_and_never_runs(game):
    game.do("", "PATCH", title="</title><b>")
    game.do("/notes", text=f"{MARKUP}\n\n```\n<!--")
    game.do("/notes", text="*After*")
    assert "*Rain* on [[Mr. Pell]]" in journal(game, prose="markdown")
    plain = Page(journal(game, format="html", prose="text"))
    kept = Page(journal(game, format="html", prose="markdown"))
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
