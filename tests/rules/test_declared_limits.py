"""A field's limit is declared once, on the state. Imports are checked against it, and inputs take it from there."""

from dataclasses import dataclass, make_dataclass
from typing import Annotated, Any

import pytest

from domain.core.errors import Fault
from domain.core.invariants import find_faults, require_limits
from domain.core.limits import Limit, get_limit, up_to
from domain.core.play.inputs import Ask, Inputs, get_input_fields


@dataclass(frozen=True)
class Horse:
    name: Annotated[str, Limit(length=5, blank=False)] = "Ash"
    speed: Annotated[int, Limit(span=up_to(3))] = 0
    tricks: Annotated[tuple[str, ...], Limit(length=4, count=up_to(2), distinct=True)] = ()


@dataclass(frozen=True)
class Unlimited:
    text: str = ""


def declare(annotation, *default):
    """Returns a state class whose one field is `thing`."""
    return make_dataclass("Stable", [("thing", annotation, *default)], frozen=True)


def list_faults(annotation, value, broken_invariants=()):
    state_class = declare(annotation)
    require_limits(state_class)
    return [(fault.pointer, fault.detail) for fault in find_faults(state_class(value), broken_invariants)]


@pytest.mark.parametrize(
    ("horse", "pointer", "detail"),
    [
        (Horse(name="Thunder"), "name", "must be at most 5 characters"),
        (Horse(name=" "), "name", "must not be blank"),
        (Horse(speed=4), "speed", "must be from 0 to 3, not 4"),
        (Horse(tricks=("a", "b", "c")), "tricks", "must hold at most 2"),
        (Horse(tricks=("a", "a")), "tricks", "repeats one"),
        (Horse(tricks=("a", "prance")), "tricks/1", "must be at most 4 characters"),
    ],
)
def test_a_limit_is_checked_however_deep_its_field_is(horse, pointer, detail):
    horses = Annotated[tuple[Horse | None, ...], Limit(count=up_to(2))]
    assert list_faults(horses, (None, horse)) == [(f"/thing/1/{pointer}", detail)]


def test_the_keys_of_a_mapping_are_limited_as_its_values_are():
    mapping = Annotated[dict[str, str], Limit(length=2, count=up_to(1))]
    assert list_faults(mapping, {"ab": "cd"}) == []
    assert list_faults(mapping, {"abc": "d"}) == [("/thing", "must be at most 2 characters")]
    assert list_faults(mapping, {"a": "bcd"}) == [("/thing", "must be at most 2 characters")]


def test_a_message_replaces_every_fault_inside_its_field_and_is_given_once():
    horse = Annotated[Horse, Limit(message="is no horse")]
    faults = list_faults(horse, Horse(name="", speed=9), [Fault("/thing", "is no horse")])
    assert faults == [("/thing", "is no horse")]


def test_a_limit_that_follows_from_a_rule_is_reported_only_if_the_rule_misses_it():
    speed = Annotated[int, Limit(span=up_to(3), follows_from_rule=True)]
    assert list_faults(speed, 4, [Fault("/thing", "is too fast")]) == [("/thing", "is too fast")]
    assert list_faults(speed, 4) == [("/thing", "must be from 0 to 3, not 4")]


def test_a_shared_dataclass_can_be_limited_from_outside():
    shared = Annotated[Unlimited, Limit(inside=Limit(length=1))]
    assert list_faults(shared, Unlimited("ab")) == [("/thing/text", "must be at most 1 characters")]


@pytest.mark.parametrize(
    ("annotation", "complaint"),
    [
        (str, r"Stable\.thing .*length"),
        (str | None, r"Stable\.thing .*length"),
        (tuple[int, ...], r"Stable\.thing .*count"),
        (list[int], r"Stable\.thing .*count"),
        (Annotated[tuple[str, ...], Limit(count=up_to(1))], r"Stable\.thing .*length"),
        (Annotated[dict[str, int], Limit(count=up_to(1))], r"Stable\.thing .*length"),
        (Annotated[dict[str, int], Limit(length=1)], r"Stable\.thing .*count"),
        (Annotated[str, Limit(length=1)] | None, r"Stable\.thing .*round the whole type"),
        (Any, r"Stable\.thing cannot be checked"),
        (Annotated[tuple[Unlimited, ...], Limit(count=up_to(1))], r"Unlimited\.text .*length"),
    ],
)
def test_a_field_that_could_be_of_any_size_is_an_error_that_names_it(annotation, complaint):
    with pytest.raises(TypeError, match=complaint):
        require_limits(declare(annotation))


def test_a_default_must_keep_to_its_own_limit():
    with pytest.raises(TypeError, match=r"default of Stable\.thing .*must not be blank"):
        require_limits(declare(Annotated[str, Limit(length=1, blank=False)], ""))


def test_an_input_takes_the_limit_of_the_field_that_it_sets():
    class HorseEdit(Inputs):
        limits_from = Horse

        name: Annotated[str, Ask(typed=True)]
        tricks: Annotated[tuple[str, ...], Ask(typed=True)]
        pace: Annotated[int, Ask(limit=get_limit(Horse, "speed"))]

    name, tricks, pace = [field.ask for field in get_input_fields(HorseEdit).values()]
    assert (name.length, name.blank) == (5, False)
    assert (tricks.length, tricks.blank, tricks.count, tricks.repeats) == (4, True, up_to(2), False)
    assert pace.span == up_to(3)


def test_an_input_may_not_write_that_limit_again():
    class HorseEdit(Inputs):
        limits_from = Horse

        speed: Annotated[int, Ask(span=up_to(9))]

    with pytest.raises(TypeError, match=r"HorseEdit\.speed takes its limit from the state"):
        get_input_fields(HorseEdit)
