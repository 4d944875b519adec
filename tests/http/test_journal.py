"""Notes, and the journal that is written from the log."""

from urllib.parse import quote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from domain.core.text.markdown import format_inline, format_paragraphs
from tests.http.kinds import whole_log

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = [
    "# One\n\n## Two", "Title\n===", "Title\n---", "- a\n+ b\n* c", "1. a\n2) b", "> quoted", "    code", "```\nx\n```",
    "*a* __b__ ~~c~~ `d`", "[a](b) ![c](d) <e:f>", "[a]: b", "<b>a</b> <!-- b", "a | b\n:-|-\nc | d",
    "&amp; &#35; &#x41;", "a\\\nb\\", "\u0661. a",
]  # fmt: skip
PIECES = st.sampled_from([*MARKUP, *"\\`*_[]()<>|~#&;!-+=:.%$1a \t\r\n\u2028\xa0", "\n\n"])
TEXT = st.lists(PIECES | st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12).map("".join)


def journal(game):
    response = game.send("GET", "/journal")
    assert response.headers["content-type"] == "text/markdown; charset=utf-8"
    return response.text


def rendered(markdown):
    """The kinds of markup in it, and the words that a reader sees."""
    tokens = [child for token in MARKDOWN.parse(markdown) for child in (token.children or [token])]
    words = "".join(token.content if token.type == "text" else " " for token in tokens).split()
    plain = {"text", "inline", "paragraph_open", "paragraph_close", "hardbreak"}
    return [token.type for token in tokens if token.type not in plain], words


def test_a_note_keeps_its_first_place_and_the_log_every_version(game):
    first, second, _ = (game.do("/notes", text=text)["seq"] for text in ("Alpha", "Bravo", "Charlie"))
    game.do(f"/notes/{first}", "PUT", text="Delta")
    edit = game.do(f"/notes/{first}", "PUT", text="Echo")
    removal = game.do(f"/notes/{second}", "DELETE")
    assert (edit["kind"], edit["amends"]) == ("edit-note", first)
    assert (removal["kind"], removal["amends"]) == ("remove-note", second)
    written = ["Alpha", "Bravo", "Charlie", "Delta", "Echo"]
    assert [word for word in journal(game).split() if word in written] == ["Echo", "Charlie"]
    assert [entry["note"] for entry in whole_log(game) if entry["note"]] == written


def test_only_a_note_or_a_play_can_be_changed_and_only_text_removed(game):
    seq = game.do("/notes", text="Draft")["seq"]
    edit = game.do(f"/notes/{seq}", "PUT", text="Final")["seq"]
    game.do(f"/notes/{seq}", "DELETE")
    game.refused(404, None, f"/notes/{seq}", "DELETE")
    for wrong in (1, edit, 999):
        game.refused(404, None, f"/notes/{wrong}", "PUT", text="Again")
        game.refused(404, None, f"/notes/{wrong}", "DELETE")


def test_a_player_changes_their_own_notes_and_an_owner_any(game):
    author = game.invite("player")
    other = game.invite("player")
    path = f"/notes/{author.do('/notes', text='Mine')['seq']}"
    other.refused(403, None, path, "PUT", text="Theirs")
    other.refused(403, None, path, "DELETE")
    author.do(path, "PUT", text="Mine again")
    assert "Mine again" in journal(other)
    game.do(path, "PUT", text="Tidied")
    author.refused(403, None, path, "PUT", text="Mine at last")
    assert "Tidied" in journal(other)


def test_the_journal_leaves_out_what_was_withdrawn(kind, game):
    kind.roll(game, note="Rain on the window")
    before = journal(game)
    kind.roll(game, note="A knock at the door")
    assert "A knock at the door" in journal(game)
    game.do("/undo")
    assert "Rain on the window" in before
    assert journal(game) == before


@pytest.mark.parametrize("place", ["title", "note", "narration", "question"])
def test_a_players_text_adds_no_markup_to_the_journal(kind, api, place):
    def read_back(text):
        game = kind.start(api, seed="same dice", title=text if place == "title" else "Plain")
        game.do("/notes", text=text if place == "note" else "Plain")
        kind.roll(game, **{"note" if place == "narration" else "question": "Plain" if place == "note" else text})
        return rendered(journal(game))

    plain_markup, _ = read_back("Plain")
    for text in ("\n\n".join(MARKUP[:9]), "\n\n".join(MARKUP[9:])):
        markup, words = read_back(text)
        assert markup == plain_markup
        assert " ".join(text.split()) in " ".join(words)


@pytest.mark.parametrize("write", [format_inline, format_paragraphs])
@settings(max_examples=500)
@given(text=TEXT)
@example(text="\n\n".join(MARKUP))
def test_any_text_stays_text(write, text):
    assert rendered(write(text)) == ([], text.split())


def test_paragraphs_and_line_breaks_are_kept():
    assert MARKDOWN.render(format_paragraphs("a\r\nb\n\n\nc")) == "<p>a<br />\nb</p>\n<p>c</p>\n"


def test_a_players_own_heading_goes_below_its_chapter(game):
    game.do("/notes", text="The docks", chapter=True)
    game.do("/notes", text="# Night\nRain.\nMore rain.")
    page = game.send("GET", "/journal", params={"prose": "markdown", "format": "html"}).text
    assert "<h2>The docks</h2>\n<h3>Night</h3>\n<p>Rain.<br />\nMore rain.</p>" in page


@pytest.mark.parametrize(
    ("title", "ascii_stem", "stem"),
    [
        ("Mgła", "mgla", "Mgła"),
        ("Туман", "devils-dice", "Туман"),
        ('../राम: "2"', "2", "राम-2"),
        ("Pell’s Long Night", "pells-long-night", "pells-long-night"),
    ],
)
def test_a_download_is_named_in_the_titles_own_letters(game, title, ascii_stem, stem):
    game.do("", "PATCH", title=title)
    for path, extension in [("/export", "json"), ("/journal", "md"), ("/journal?format=html", "html")]:
        names = game.send("GET", path).headers["content-disposition"].split("; ")[1:]
        assert names == [f'filename="{ascii_stem}.{extension}"', f"filename*=UTF-8''{quote(stem)}.{extension}"]
