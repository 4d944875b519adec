"""Tests finding a quotation by its first characters."""

from hypothesis import given
from hypothesis import strategies as st

from tests.rules.story.wording import holds_any, may_quote, quote

TEXTS = st.text("ab ıßé語….", min_size=1, max_size=90).filter(str.strip)


@given(TEXTS, st.lists(TEXTS, max_size=5), st.integers(3, 100))
def test_a_quotation_is_found_however_it_is_cut_or_capitalised(text, others, length):
    sentence = f"The job: “{quote(text, length)}” Roll."
    assert may_quote(sentence, [*others, text])


@given(st.lists(st.text("ab", min_size=1, max_size=4), max_size=6), st.lists(st.text("ab", min_size=1, max_size=5)))
def test_a_short_text_is_found_only_as_a_whole_word(texts, words):
    expected = any(text in words for text in texts)
    assert holds_any(" ".join(words), texts) == expected
