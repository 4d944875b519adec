"""Finding quotations by their start, and the marks that say which inputs are typed words."""

from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.core.inputs import Ask, Inputs, fields_of
from domain.core.wording import capitalised, clip, stopped
from domain.journal.quotations import TextStarts
from domain.journal.typed_words import typed_inputs_of
from domain.services.erasing import Erasure
from domain.services.legal import moves_in
from schemas.games import GAME_TYPES

TEXTS = st.text("ab ıßé語….", min_size=1, max_size=90).filter(str.strip)


@given(TEXTS, st.lists(TEXTS, max_size=5), st.integers(3, 100))
def test_a_quotation_is_found_however_it_is_cut_or_capitalised(text, others, length):
    sentence = f"The job: “{stopped(clip(capitalised(text.strip()), length))}” Roll."
    assert TextStarts([*others, text]).may_be_quoted_in(sentence)


@given(st.lists(st.text("ab", min_size=1, max_size=4), max_size=6), st.lists(st.text("ab", min_size=1, max_size=5)))
def test_a_short_text_is_found_only_as_a_whole_word(texts, words):
    expected = any(text in words for text in texts)
    assert TextStarts(texts).are_found_in(" ".join(words)) == expected


def test_a_text_input_without_a_mark_cannot_be_declared():
    class Unmarked(Inputs):
        motto: Annotated[str | None, Ask(length=20)] = None

    with pytest.raises(TypeError, match="motto"):
        fields_of(Unmarked)


def test_every_text_input_is_marked_and_only_ids_options_dice_and_seeds_are_not_typed_words():
    def untyped(inputs):
        for name, each in fields_of(inputs).items():
            if each.is_nested:
                yield from untyped(each.shape)
            elif each.ask.typed is False and not each.ask.read_only:
                yield name

    games = [each.rules for each in GAME_TYPES.values()]
    moves = [Erasure, *(move for rules in games for move in (rules.start, *moves_in(rules).values()))]
    conditions = {"health", "soul", "gear", "vices", "resonance"}
    ids = {"actor", "external_id", "oracle", "slug", "to"}
    assert {name for move in moves for name in untyped(move)} == conditions | ids | {"option", "expression", "seed"}
    assert ("contacts", "medic", "name") in typed_inputs_of(moves_in(games[0])["edit-character"])
