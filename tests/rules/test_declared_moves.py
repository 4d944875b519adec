"""A move is declared once, so its role, its body and its offers cannot drift apart.

These tests are about the declarations themselves, so they use Python names and not the helpers.
"""

import asyncio
import re
from dataclasses import replace
from typing import Annotated

import pytest
from pydantic import ValidationError

from api.games import GAMES
from domain.core.access import Caller
from domain.core.errors import Forbidden
from domain.core.play.forms import get_form
from domain.core.play.inputs import Ask, Inputs, get_input_fields
from domain.core.play.moves import DeclarationError, Move, gather_phrases
from domain.journal.texts.typed_words import list_typed_inputs
from domain.services.actions import get_all_moves
from domain.services.commands import build_command
from domain.services.erasure.requesting import Erasure
from domain.services.play import play
from domain.services.preconditions import Preconditions
from schemas.requests.bodies import get_body_model, read
from schemas.short.forms import build_body
from tests.http.test_every_route import ROLES, least_role


def list_cases():
    """Returns a test case for each move of each game."""
    cases = []
    for noun, game_type in GAMES.by_noun.items():
        for move_id, move in get_all_moves(game_type.rules).items():
            cases.append(pytest.param(noun, move, id=f"{noun} {move_id}"))
    return cases


every_move = pytest.mark.parametrize(("noun", "move"), list_cases())


def read_example(move):
    """Returns the request that a move's own example makes."""
    path_input = move.get_path_input()
    if path_input is None:
        return read(move, move.example)
    return read(move, move.example, path_input.ask.in_path.example)


@every_move
def test_play_refuses_too_low_a_role_before_it_loads_the_game(noun, move):
    path = re.sub(r"\{\w+\}", "{}", move.spec.path if move.spec.path is not None else "/notes")
    role = least_role(noun, move.spec.method, path)
    command = build_command(read_example(move))
    assert command.needs == role
    with pytest.raises(Forbidden):
        asyncio.run(play(None, "game", Caller("someone", ROLES[ROLES.index(role) - 1]), command, Preconditions()))


def list_extremes(field):
    """Returns the values at the edges of what a form's field allows."""
    if field.options:
        return [option.value for option in field.options]
    if field.type == "boolean":
        return [True, False]
    if field.type == "integer":
        return [field.min, field.max]
    return ["x" * field.max_length]


@every_move
def test_a_form_allows_no_value_that_its_body_refuses(noun, move):
    """An offer is this form, narrowed. Only the field itself is judged: values may still clash with each other."""
    for name, field in get_form(move).items():
        if name == "method" or get_input_fields(move)[name.partition(".")[0]].ask.in_path:
            continue
        for value in list_extremes(field):
            body = build_body(
                [replace(field, required=False)], {name: [value] if field.multiple else value}, {}, keeps_nulls=False
            )
            try:
                get_body_model(move).model_validate(body)
            except ValidationError as error:
                assert {fault["type"] for fault in error.errors()} <= {"missing", "too_short"}, (name, value)  # noqa: PT017


@every_move
def test_an_offer_can_neither_widen_an_input_nor_invent_one(noun, move):
    with pytest.raises(KeyError, match="narrows `invented`"):
        move.offer(invented=True)
    for name, field in get_form(move).items():
        if field.type in ("choice", "integer"):
            with pytest.raises(ValueError, match="does not take"):
                move.offer(None, {name: [field.max + 1 if field.type == "integer" else "invented"]})


@every_move
def test_a_move_hands_on_the_narration_and_the_dice_that_it_takes(noun, move):
    """This fails if `Narrated` or `Rolling` comes after `Move` among a move's bases."""
    request = read_example(move)
    if "note" in get_input_fields(move):
        assert replace(request, note="Rain.").get_narration() == "Rain."
    if "dice" in get_input_fields(move):
        assert replace(request, dice={6: [4]}).get_entered_dice() == {6: [4]}


class Gesture(Move, needs="player"):
    """The base of moves that belong to no game."""

    phrases = {"shrug": ["I shrug."]}


class Wave(Gesture, id="wave", title="Wave"):
    phrases = {"wave": ["I wave to {who}.", "{Who} gets a wave. {said}"]}

    @classmethod
    def list_beats(cls):
        return ["wave", "shrug"]


def test_phrases_are_gathered_from_moves_and_from_their_bases():
    assert gather_phrases([Wave]) == {"shrug": ["I shrug."], "wave": ["I wave to {who}.", "{Who} gets a wave. {said}"]}


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({}, 'Nod needs phrases. Add "nod" to its `phrases`.'),
        ({"nod": "I nod."}, '"nod" in the `phrases` of Nod must be a list'),
        ({"nod": []}, '"nod" in the `phrases` of Nod must be a list'),
        ({"nod": ["I nod to {whom}."]}, "holds {whom}. Use only {who}, {Who}, {said}."),
        ({"nod": ["I nod."], "wave": ["I flap."]}, '"wave" in the `phrases` of Nod is already worded'),
    ],
)
def test_missing_or_unusable_phrases_are_an_error_that_says_what_to_do(declared, message):
    class Nod(Gesture, id="nod", title="Nod"):
        phrases = declared

        @classmethod
        def list_beats(cls):
            return ["nod", "wave"]

    with pytest.raises(DeclarationError, match=re.escape(message)):
        gather_phrases([Wave, Nod])


@pytest.mark.parametrize("keywords", [{}, {"needs": "gm"}])
def test_a_move_must_say_who_may_send_it(keywords):
    with pytest.raises(DeclarationError, match="Careless must say who may send it"):

        class Careless(Move, id="careless", title="Careless", **keywords):
            pass


def test_a_text_input_without_a_mark_cannot_be_declared():
    class Unmarked(Inputs):
        motto: Annotated[str | None, Ask(length=20)] = None

    with pytest.raises(TypeError, match=r"Unmarked\.motto"):
        get_input_fields(Unmarked)


def test_every_text_input_is_marked_and_only_ids_options_dice_and_seeds_are_not_typed_words():
    def list_untyped(inputs):
        for name, declared in get_input_fields(inputs).items():
            if declared.is_nested:
                yield from list_untyped(declared.shape)
            elif declared.ask.typed is False and not declared.ask.read_only:
                yield name

    games = [game_type.rules for game_type in GAMES]
    moves = [Erasure, *(move for rules in games for move in (rules.start, *get_all_moves(rules).values()))]
    conditions = {"health", "soul", "gear", "vices", "resonance"}
    ids = {"actor", "external_id", "oracle", "seat", "slug", "to"}
    assert {name for move in moves for name in list_untyped(move)} == conditions | ids | {
        "option",
        "expression",
        "seed",
    }
    assert ("contacts", "medic", "name") in list_typed_inputs(get_all_moves(games[0])["edit-character"])
