"""Checks the inputs that a move declares, so that a slip in one is an error at import and not in play."""

from dataclasses import fields
from typing import Any, cast

from domain.core.play.inputs import InputField, Inputs, get_input_fields
from domain.core.play.moves import DeclarationError, Move

_NOT_INPUTS = {field.name for field in fields(cast(Any, Move))}
"""The fields that every move has for its own use."""


def require_sound_inputs(inputs: type[Inputs]) -> None:
    """Raises `DeclarationError` if a field has no `Ask`, could be of any size, or has a default out of its range."""
    declared = get_input_fields(inputs)
    for field in fields(cast(Any, inputs)):
        if field.name in _NOT_INPUTS:
            continue
        where = f"{inputs.__name__}.{field.name}"
        if field.name not in declared:
            raise DeclarationError(f"{where} is not an input. Annotate it as `Annotated[<its type>, Ask(…)]`.")
        _require_sound_input(where, declared[field.name])


def _require_sound_input(where: str, declared: InputField) -> None:
    ask = declared.ask
    if declared.is_nested:
        require_sound_inputs(declared.shape)
    elif declared.shape is str:
        is_limited_otherwise = ask.reads_as == "seed" or ask.in_path is not None
        if ask.length is None and not is_limited_otherwise:
            raise DeclarationError(f"{where} takes text of any length. Add `length=` to its `Ask`.")
    elif declared.shape is int:
        if ask.span is None:
            raise DeclarationError(f"{where} takes a number of any size. Add `span=range(…)` to its `Ask`.")
        if isinstance(declared.default, int) and declared.default not in ask.span:
            raise DeclarationError(f"The default of {where} is outside its `span`. Change one of them.")
