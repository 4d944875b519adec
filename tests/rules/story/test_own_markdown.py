"""Tests that a player's own Markdown cannot disturb the journal around it."""

import random

import pytest
from markdown_it import MarkdownIt

from tests.rules.story.wording import write_inline, write_paragraphs

MARKDOWN = MarkdownIt("commonmark")
MARGINS = [" ", "  ", "    ", "\t", ">", "> ", "- ", "-\t", "1. ", "10) "]
BODIES = ["", "", "a", "a", "# a", "## a", "#", "===", "---", "-", "*", "1.", "***", "```", "~~~", "a\\"]


def make_line(chance):
    return "".join(chance.choices(MARGINS, k=chance.randint(0, 2))) + chance.choice(BODIES)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("# One\n## Two\n###### Six", "<h3>One</h3><h4>Two</h4><h6>Six</h6>"),
        ("One\n===\nTwo\n---\ntext", "<h3>One</h3><h4>Two</h4><p>text</p>"),
        ("> # One", "<blockquote><h3>One</h3></blockquote>"),
        ("- One\n  ===", "<ul><li><h3>One</h3></li></ul>"),
        ("- item\n---", "<ul><li>item</li></ul><hr />"),
        ("a\n\n---\n\nb", "<p>a</p><hr /><p>b</p>"),
        ("#tag and `# code`", "<p>#tag and <code># code</code></p>"),
        ("a\n\n    # code\n    ---", "<p>a</p><pre><code># code---</code></pre>"),
        ("```\n# code\n---\n```\n# One", "<p>```<br /># code<br />---<br />```</p><h3>One</h3>"),
        ("*Roses*\r\nare red\\\nand\n\nso", "<p><em>Roses</em><br />are red<br />and</p><p>so</p>"),
        ("> a\n> b", "<blockquote><p>a<br />b</p></blockquote>"),
        ("- a\n- b", "<ul><li>a</li><li>b</li></ul>"),
    ],
)
def test_headings_go_below_a_chapter_and_lines_stay_lines(typed, html):
    assert MARKDOWN.render(write_paragraphs(typed)).replace("\n", "") == html


@pytest.mark.parametrize("write", [write_inline, write_paragraphs])
def test_no_text_makes_a_heading_as_high_as_a_chapter(write):
    chance = random.Random(1)
    for _ in range(500):
        text = "\n".join(make_line(chance) for _ in range(chance.randint(0, 6)))
        assert not {token.tag for token in MARKDOWN.parse(write(text))} & {"h1", "h2"}, text
